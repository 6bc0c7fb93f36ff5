package tree

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tenet/tenet/internal/config"
)

// Match reports whether a glob from the root covers name: it matches name or a
// folder above it. "*" stays within a folder and "**" crosses folders. A glob
// also stands for itself, so "app/[id]" covers the folder of that name.
func Match(glob, name string) bool {
	glob = cleanGlob(glob)
	if glob == "." {
		return true
	}
	if !strings.Contains(name, longestLiteral(glob)) || config.TooManyChoices(glob) {
		return false
	}
	// "src/*" means the files of src, not all that lies below its folders.
	if strings.HasSuffix(glob, "/*") || glob == "*" {
		return matchOne(glob, name)
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if matchOne(glob, name) {
			return true
		}
	}
	return false
}

// longestLiteral returns text that every match holds, which refuses most names quickly.
func longestLiteral(glob string) (longest string) {
	start := 0
	for i := range len(glob) {
		switch glob[i] {
		case '[', '{', '\\':
			return longest
		case '*', '?', '/': // a slash beside ** need not be there
			start = i + 1
		default:
			if i+1-start > len(longest) {
				longest = glob[start : i+1]
			}
		}
	}
	return longest
}

func matchOne(glob, name string) bool {
	if doublestar.MatchUnvalidated(glob, name) {
		return true
	}
	return strings.Contains(glob, "[") &&
		doublestar.MatchUnvalidated(strings.NewReplacer("[", `\[`, "]", `\]`).Replace(glob), name)
}

// MatchAny reports whether any of the globs covers name.
func MatchAny(globs []string, name string) bool {
	for _, glob := range globs {
		if Match(glob, name) {
			return true
		}
	}
	return false
}

// ValidGlob reports whether Match can read glob.
func ValidGlob(glob string) bool { return config.ValidGlob(glob) }

// QuoteGlob returns a glob that covers just this file or folder.
func QuoteGlob(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(name)
}

// GlobBase returns the longest leading path of glob that holds no wildcard, or
// ".". All that the glob covers is that path or lies below it.
func GlobBase(glob string) string {
	glob = cleanGlob(glob)
	if i := strings.IndexAny(glob, `*?[{\`); i >= 0 {
		return path.Dir(glob[:i] + "x")
	}
	return glob
}

func cleanGlob(glob string) string { return path.Clean(strings.TrimLeft(glob, "/")) }
