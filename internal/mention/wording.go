package mention

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tenet/tenet/internal/claim"
)

var (
	goneWording = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:(?:was|were|been|got|will be|is being|are being|is now|are now) (?:\w+ly |since |now )?` +
			`(?:deleted|removed|dropped|renamed|replaced|retired|moved)|we (?:have )?(?:deleted|removed|dropped|renamed)|` +
			`(?:is|are) (?:now |long )?gone|no longer (?:exists?|ha(?:s|ve)|present|there)|(?:does|do)(?: not|n't) exist|there is no|` +
			`formerly|used to (?:be|live)|re-?(?:create|introduce|add))\b|\((?:now )?(?:deleted|removed)\b`)
	})
	pastWording = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:deleted|removed|dropped|renamed|replace[ds]|retired|moved|deprecated|obsolete|legacy|` +
			`former|previous(?:ly)?|old|was|were|no longer|any ?more|instead of|rather than|migrated|superseded|historical(?:ly)?|` +
			`not|never|no|don't|avoid)\b`)
	})
)

// saysItIsGone reports whether a mention's sentence says that the thing is no
// longer there, in which case its absence is no news.
func saysItIsGone(m Mention) bool { return goneWording().MatchString(sentence(m)) }

// speaksOfThePast reports whether a mention's sentence could be read as history
// or as a prohibition. It is too wide a net to drop a line for on its own.
func speaksOfThePast(m Mention) bool { return pastWording().MatchString(sentence(m)) }

// sentence returns the words around a mention, less the mention: its sentence in
// prose, and its line in code or front matter.
func sentence(m Mention) string {
	doc := m.Note.Doc
	span := doc.LineSpan(m.Line())
	if m.Block != nil && m.Block.Kind != claim.Code {
		span = m.Block.Span
	}
	before, after := claim.Fold(doc.Text[span.Start:m.Start]), claim.Fold(doc.Text[m.End:max(m.End, span.End)])
	for _, end := range []string{". ", "; ", "! ", "? ", "。"} {
		if i := strings.LastIndex(before, end); i >= 0 {
			before = before[i+len(end):]
		}
		after, _, _ = strings.Cut(after, end)
	}
	return before + " " + after
}
