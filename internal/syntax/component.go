package syntax

import (
	"path"
	"strings"
)

// IsComponent reports whether a file is a Vue, Svelte or Astro component: markup
// with scripts in it. Parse reads such a file as Text.
func IsComponent(name string) bool {
	ext := path.Ext(name)
	return ext == ".vue" || ext == ".svelte" || ext == ".astro"
}

// ParseScripts parses each script of a component, and Astro's front matter. Their
// lines are those of the component.
func ParseScripts(text string) (scripts []*File) {
	parse := func(tag string, start, length int) {
		name := "script.ts"
		if strings.Contains(tag, "sx") { // lang="tsx" or "jsx"
			name = "script.tsx"
		}
		scripts = append(scripts, Parse(name, []byte(strings.Repeat("\n", strings.Count(text[:start], "\n"))+text[start:start+length])))
	}
	const fence = "---"
	if rest, fenced := strings.CutPrefix(text, fence); fenced && strings.Contains(rest, "\n"+fence) {
		parse("", len(fence), strings.Index(rest, "\n"+fence))
	}
	for rest := text; ; {
		_, tag, _ := strings.Cut(rest, "<script")
		end := tagEnd(tag)
		body, after, closed := strings.Cut(tag[end:], "</script")
		if !closed {
			return scripts
		}
		parse(tag[:end], len(text)-len(tag)+end, len(body))
		rest = after
	}
}

// tagEnd returns the offset after the > that ends a tag, whose attributes may hold others.
func tagEnd(tag string) int {
	inQuotes := false
	for i := range len(tag) {
		if tag[i] == '"' {
			inQuotes = !inQuotes
		} else if tag[i] == '>' && !inQuotes {
			return i + 1
		}
	}
	return len(tag)
}
