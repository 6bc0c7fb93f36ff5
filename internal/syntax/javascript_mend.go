package syntax

import (
	"bytes"
	"regexp"
	"sync"
)

// The groups of this pattern are what the grammar cannot read in
// f<typeof import("a")>() and in export type * from "a".
var unreadableTypes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<\s*(typeof\s+import\()\s*["'][^"'\n]*["']\s*(\))\s*>\(|\bexport\s+(type)\s*\*`)
})

func mendScript(root *node, src []byte) bool {
	changed := endCallSignatures(root, src)
	for _, match := range unreadableTypes().FindAllSubmatchIndex(src, -1) {
		for i := 2; i < len(match); i += 2 {
			for at := match[i]; at < match[i+1]; at++ {
				src[at], changed = ' ', true
			}
		}
	}
	return changed
}

// endCallSignatures puts a semicolon before each indented line that starts with
// "<" after a complete type. Without one, the grammar reads the type parameters
// of a call signature as arguments to the type on the line before.
func endCallSignatures(root *node, src []byte) (changed bool) {
	var last *node
	root.holds(func(n *node) bool {
		if n.first != nil || n.text == "" {
			return false
		}
		if n.text == "<" && last != nil && src[n.start-1] != '\n' && bytes.ContainsRune(src[last.end:n.start], '\n') &&
			(last.spells(">", "]", ")", "}") || isWordRune(rune(src[last.end-1]))) && !n.parent.is("jsx_opening_element", "jsx_self_closing_element") {
			src[n.start-1], changed = ';', true
		}
		last = n
		return false
	})
	return changed
}
