package verify

import (
	"path"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/tree"
)

// IsInstructions reports whether an agent tool would load the file at this path.
func IsInstructions(file string) bool {
	if isEntryFile(file) {
		return true
	}
	switch path.Base(file) {
	case ".cursorrules", ".windsurfrules", ".clinerules", "copilot-instructions.md":
		return true
	case "SKILL.md":
		return strings.Contains(file, "skills/") && file[0] == '.' || strings.Contains(file, "/.")
	}
	if !isMarkdown(file) {
		return false
	}
	return strings.HasPrefix(file, "memory-bank/") || slices.ContainsFunc([]string{
		"/.claude/rules/", "/.cursor/rules/", "/.github/instructions/", "/.windsurf/rules/", "/.devin/rules/", "/.clinerules/",
	}, func(folder string) bool { return strings.Contains("/"+file, folder) })
}

// isEntryFile reports whether the file speaks for the folder that it is in.
func isEntryFile(file string) bool {
	switch path.Base(file) {
	case "AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md":
		return true
	}
	return false
}

func isMarkdown(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".mdc", ".mdx", ".markdown":
		return true
	}
	return false
}

// Instructions reads the project's instruction files, and the Markdown at or
// below the extra paths. A file that links lead to is read once.
func Instructions(p *project.Project, extra ...string) ([]*memory.Note, error) {
	cfg, err := p.Config()
	if err != nil {
		return nil, err
	}
	files, err := p.Tree.Files()
	if err != nil {
		return nil, err
	}
	names := keep(files, func(file string) bool {
		return IsInstructions(file) && !isFixture(file) && !tree.MatchAny(cfg.Drift.Exclude, file)
	})
	for _, name := range extra {
		names = append(names, keep(append([]string{name}, tree.Below(files, name)...), func(file string) bool {
			_, isNote := memory.IDOf(file)
			return isMarkdown(file) && !isNote && (file == name || !isFixture(file) && !tree.MatchAny(cfg.Drift.Exclude, file))
		})...)
	}
	var notes []*memory.Note
	seen := map[string]bool{}
	for _, name := range names {
		file, err := p.Tree.Resolve(name)
		if err != nil {
			file = name // reading it will say what is wrong
		}
		if _, isNote := memory.IDOf(file); seen[file] || isNote || p.Tree.Kind(file) == tree.Dir {
			continue
		}
		seen[file] = true
		if n := memory.ReadNote(p.Tree, file); n != nil {
			n.Scope = instructionScope(n)
			notes = append(notes, n)
		}
	}
	slices.SortFunc(notes, func(a, b *memory.Note) int { return strings.Compare(a.File, b.File) })
	return notes, nil
}

// isFixture reports whether a file describes some other project than this one.
func isFixture(file string) bool {
	return tree.RoleOf(file) == tree.Vendored || slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool {
		switch strings.ToLower(strings.Trim(dir, "_")) {
		case "testdata", "fixtures", "fixture", "test-fixtures", "test_fixtures", "snapshots", "templates", "template":
			return true
		}
		return false
	})
}

// instructionScope returns the code that a nested entry file or a rule file is for.
func instructionScope(n *memory.Note) memory.Scope {
	if dir := path.Dir(n.File); isEntryFile(n.File) && dir != "." && !strings.HasPrefix(path.Base(dir), ".") {
		return memory.Scope{Path: dir}
	}
	var scope memory.Scope
	for _, key := range []string{"paths", "globs", "applyTo"} {
		for _, glob := range n.Doc.Front.Get(key).Strings() {
			if !strings.Contains(glob, "/") {
				glob = "**/" + glob // these tools match a bare pattern at any depth
			}
			scope.Globs = append(scope.Globs, glob)
		}
	}
	scope.Always, _ = n.Doc.Front.Get("alwaysApply").Bool()
	return scope
}
