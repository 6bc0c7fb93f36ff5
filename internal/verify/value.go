package verify

import (
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/memory"
)

// A quote is a constant's old value as prose states it, and what it is now.
type quote struct{ old, now string }

// outdatedQuote returns the stamped value that text states, if the code has
// another and text does not state that one too.
func outdatedQuote(text string, rows []memory.Row, value string) *quote {
	for _, r := range slices.Backward(rows) {
		q, ok := valueChange(r.Value, value)
		if ok && len(claim.FindValue(text, q.old)) > 0 && len(claim.FindValue(text, q.now)) == 0 {
			return &q
		}
	}
	return nil
}

// valueChange reduces two values from the code to what prose would say of them.
// From "5 * time.Second" to "9 * time.Second", that is 5 and 9.
func valueChange(before, after string) (quote, bool) {
	q := quote{claim.PlainValue(before), claim.PlainValue(after)}
	a, b := strings.Fields(q.old), strings.Fields(q.now)
	if len(a) > 1 && len(a) == len(b) && q.old == before {
		var differ []int
		for i := range a {
			if a[i] != b[i] {
				differ = append(differ, i)
			}
		}
		if len(differ) == 1 && claim.IsNumber(claim.PlainValue(a[differ[0]])) {
			q = quote{claim.PlainValue(a[differ[0]]), claim.PlainValue(b[differ[0]])}
		}
	}
	return q, q.old != "" && q.now != "" && q.old != q.now
}
