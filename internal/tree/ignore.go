package tree

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tenet/tenet/internal/safefile"
)

// ignoreFiles reads .gitignore files for a folder where git cannot.
type ignoreFiles struct {
	disk  disk
	rules map[string][]ignoreRule
}

type ignoreRule struct {
	glob    string
	negated bool
	dirOnly bool
}

// skip reports whether a path is ignored. A folder's path ends in a slash. As in
// git, the last rule that matches in the nearest file decides.
func (f *ignoreFiles) skip(name string) bool {
	name, isDir := strings.CutSuffix(name, "/")
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		rules := f.load(dir)
		for i := len(rules) - 1; i >= 0; i-- {
			r := rules[i]
			if (isDir || !r.dirOnly) && doublestar.MatchUnvalidated(r.glob, strings.TrimPrefix(name, dir+"/")) {
				return !r.negated
			}
		}
		if dir == "." {
			return isDir && path.Base(name) == "node_modules"
		}
	}
}

func (f *ignoreFiles) load(dir string) []ignoreRule {
	rules, ok := f.rules[dir]
	if ok {
		return rules
	}
	var data []byte
	if _, isLink := f.disk.readlink(path.Join(dir, ".gitignore")); !isLink {
		data, _ = f.disk.read(path.Join(dir, ".gitignore"))
	}
	for line := range strings.Lines(safefile.Plain(data)) {
		line = strings.TrimRight(line, " \n")
		if line == "" || line[0] == '#' {
			continue
		}
		var r ignoreRule
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.dirOnly = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		r.glob = strings.TrimPrefix(line, "/")
		rules = append(rules, r)
	}
	if f.rules == nil {
		f.rules = map[string][]ignoreRule{}
	}
	f.rules[dir] = rules
	return rules
}
