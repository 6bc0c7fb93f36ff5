package adopt

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
)

func exportImporter() importer {
	return importer{
		name:      "tenet",
		recognise: func(_ *project.Project, in input) bool { return declares(in.data, exportFormat) },
		read:      readArchive,
	}
}

func readArchive(p *project.Project, in input) (*harvest, error) {
	var archive Archive
	err := decodeJSON(in.name, in.data, &archive)
	if archive.Version > exportVersion { // whatever else is wrong follows from this
		return nil, fmt.Errorf("has version %d, and this tenet reads up to %d", archive.Version, exportVersion)
	} else if err != nil {
		return nil, err
	}
	if err := archive.validate(); err != nil {
		return nil, err
	}
	store, err := p.Tree.Resolve(memory.Dir)
	if err != nil {
		return nil, err
	}
	h := &harvest{}
	for _, f := range archive.Files {
		if dir, err := p.Tree.Resolve(path.Dir(f.name())); err != nil || !strings.HasPrefix(dir+"/", store+"/") {
			return nil, fmt.Errorf("a link takes %s out of %s", f.name(), memory.Dir)
		}
		h.keep(in.name, f.name(), f.content(), f.Executable)
	}
	return h, nil
}

// validate holds an archive to the rules in docs/format.md.
func (a *Archive) validate() error {
	if a.Version < 1 || a.Files == nil {
		return errors.New(`lacks "version" or "files"`)
	}
	paths := map[string]bool{}
	for i, f := range a.Files {
		err := f.validate()
		if err == nil && paths[strings.ToLower(f.Path)] {
			err = errors.New("is there twice, or twice but for case")
		}
		if err != nil {
			return fmt.Errorf("file %d, %q, %w", i+1, f.Path, err)
		}
		paths[strings.ToLower(f.Path)] = true
	}
	for i, f := range a.Files {
		for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
			if paths[strings.ToLower(dir)] {
				return fmt.Errorf("file %d, %q, lies below another file", i+1, f.Path)
			}
		}
	}
	return nil
}

func (f ArchivedFile) validate() error {
	clean, err := safefile.Clean(f.Path)
	odd := !utf8.ValidString(f.Path) || strings.ContainsFunc(f.Path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
	switch {
	case err != nil || clean != f.Path || clean == "." || odd || strings.Contains(strings.ToLower("/"+f.Path+"/"), "/.git/"):
		return fmt.Errorf("is not a path in %s", memory.Dir)
	case (f.Text == nil) == (f.Base64 == nil):
		return errors.New(`needs either "text" or "base64"`)
	case checksum(f.content()) != f.SHA256:
		return errors.New("does not match its checksum")
	case f.name() == config.File:
		if _, err := config.Load(f.content()); err != nil {
			return fmt.Errorf("cannot be used: %w", err)
		}
	}
	return nil
}

// keep adds a file as it is. Markdown is scrubbed as it is written; any other file
// with a hazard is left out whole, as a script less a line is another script.
func (h *harvest) keep(from, name string, data []byte, executable bool) {
	if hazards := hazardsIn(name, data); path.Ext(name) != ".md" && len(hazards) > 0 {
		why := fmt.Sprintf("%s: %s, so all of %s", hazards[0].Reason, hazards[0].What, name)
		h.dropped = append(h.dropped, Dropped{File: from, Why: why, Tokens: claim.Tokens(string(data))})
		return
	}
	h.files = append(h.files, rawFile{name, data})
	if executable {
		h.executables = append(h.executables, name)
	}
}

// hazardsIn screens a file of the store. Of a stamp it reads what people and code
// wrote, since a hash beside a symbol called Token would pass for a credential.
func hazardsIn(name string, data []byte) []memory.Hazard {
	if path.Dir(name) == memory.StampsDir {
		if rows, _ := memory.ParseStamp(name, data); len(rows) > 0 {
			words := []string{rows[0].Stamp.Who, rows[0].Stamp.Reason}
			for _, row := range rows {
				words = append(words, row.Value)
			}
			data = []byte(strings.Join(words, "\n\n"))
		}
	}
	return memory.ParseNote(name, data).Hazards()
}

func executable(p *project.Project, name string) bool {
	info, err := os.Stat(absolute(p, name))
	return err == nil && info.Mode()&0o100 != 0
}
