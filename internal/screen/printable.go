package screen

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable masks credentials, and spells out control characters and those that
// reorder or hide text.
func Printable(text string) string {
	text = Mask(text)
	hidden := func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) ||
			r == '\u200b' || r == '\u2060' || r == '\ufeff' || 0xE0000 <= r && r <= 0xE007F
	}
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			fmt.Fprintf(&out, "<%U>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
