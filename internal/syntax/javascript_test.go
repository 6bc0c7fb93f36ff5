package syntax

import "testing"

func TestAnAmpersandInJSXTextIsNoParseError(t *testing.T) {
	for src, partial := range map[string]bool{
		"const A = () => <p>Apps & Extensions</p>\n":                  false,
		"const A = () => (\n<p>\n  Terms & Conditions, too.\n</p>)\n": false,
		"const A = () => <p>Apps & Extensions</p>\nfunction (((\n":    true,
		"const A = () => <p>{a & }</p>\n":                             true,
	} {
		if got := Parse("a.tsx", []byte(src)).Partial; got != partial {
			t.Errorf("Partial is %t for %q", got, src)
		}
	}
}
