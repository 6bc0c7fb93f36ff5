package syntax

import "bytes"

// parseText reads a file in no known language: words count, white space does not.
func parseText(src []byte) outline {
	return outline{tokens: func(d *digest) {
		for word := range bytes.FieldsSeq(src) {
			d.token(string(word))
		}
	}}
}
