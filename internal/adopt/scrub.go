package adopt

import (
	"path"
	"strings"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/screen"
)

// scrub returns a Markdown file without its credentials and planted text.
func scrub(file string, data []byte) ([]byte, []Dropped) {
	var dropped []Dropped
	for path.Ext(file) == ".md" {
		n := memory.ParseNote(file, data)
		if len(n.Hazards()) == 0 {
			break
		}
		span, d := hazardous(n, n.Hazards()[0])
		data, dropped = n.Doc.Apply(claim.Edit{Span: span}), append(dropped, d)
	}
	return data, dropped
}

// hazardous returns the lines that must go with a hazard: its own in code and front
// matter, else its block's, since half a sentence may say the opposite.
func hazardous(n *memory.Note, h memory.Hazard) (claim.Span, Dropped) {
	doc := n.Doc
	span := claim.Span{Start: h.Start, End: h.End}
	if b := doc.BlockAt(h.Start); b != nil && b.Kind != claim.Code {
		span = claim.Span{Start: min(b.Start, h.Start), End: max(b.End, h.End)}
	}
	span = wholeLines(doc, span)
	d := Dropped{File: n.File, Line: h.Line, Why: string(h.Reason) + ": " + h.What, Tokens: claim.Tokens(doc.Slice(span))}
	// Planted text is not quoted, as an agent may be reading the report.
	if h.Reason == finding.Secret {
		d.Text = h.Masked(doc.Text)
	}
	return span, d
}

// wholeLines widens a span to the lines that it touches, with their endings.
func wholeLines(doc *claim.Document, s claim.Span) claim.Span {
	last := max(s.Start, s.End-1)
	s.Start, s.End = strings.LastIndexByte(doc.Text[:s.Start], '\n')+1, len(doc.Text)
	if i := strings.IndexByte(doc.Text[last:], '\n'); i >= 0 {
		s.End = last + i + 1
	}
	return s
}

// excerpt returns as much of a text as a reader needs to recognise it.
func excerpt(text string) string {
	if len(screen.Planted(text)) > 0 {
		return ""
	}
	return finding.Clip(claim.Fold(screen.Mask(text)), 60)
}
