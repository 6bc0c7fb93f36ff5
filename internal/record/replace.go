package record

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/safefile"
	"github.com/tenet/tenet/internal/screen"
)

var binding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(must(?: not)?|never|always|do not|don['’]t)\b`)
})

// replaceRule returns the note with the one rule that holds the words old either
// reworded or, with no text, removed. A reworded rule keeps its guards, and its
// anchors unless marker has others. The marker that is still to be added is returned.
func replaceRule(plan *safefile.Plan, n *memory.Note, old, text string, marker claim.Marker) (*memory.Note, claim.Marker, error) {
	if n.Kind != memory.KindNote && n.Status != memory.Candidate {
		return nil, marker, finding.Refuse("transition", "%s is %s, so its words stay as they were agreed", n.ID, n.Status).
			WithHint("propose a decision that supersedes it")
	}
	b, err := findRule(n, old)
	if err != nil {
		return nil, marker, err
	}
	for _, word := range binding().FindAllString(b.Text, -1) {
		if !slices.ContainsFunc(binding().FindAllString(text, -1), func(kept string) bool { return strings.EqualFold(kept, word) }) {
			plan.Warn("this removes a %q rule, which a reviewer should see: %q", strings.ToLower(word), screen.Clip(b.Text, 200))
			break
		}
	}
	if claim.Fold(text) == "" {
		removed := withNested(n.Doc, b)
		for _, block := range removed {
			for _, guard := range block.Marker.Guards {
				plan.Warn("this removes the guard %s, which a reviewer should see", guard.Word())
			}
		}
		return memory.ParseNote(n.File, n.Doc.Remove(removed)), claim.Marker{}, nil
	}
	// What was accepted as harmless is the old words, not any that take their place.
	kept := b.Marker.Less(claim.Marker{Allows: []claim.Allow{{Reason: string(finding.Secret)}, {Reason: string(finding.Planted)}}})
	if len(marker.Anchors) > 0 {
		kept.Anchors = nil
	}
	if marker.Concept != "" {
		kept.Concept = ""
	}
	line := strings.TrimSpace(ruleLine(text) + " " + kept.String())
	return memory.ParseNote(n.File, n.Doc.Reword(b, line)), marker, nil
}

func findRule(n *memory.Note, words string) (*claim.Block, error) {
	words = strings.TrimPrefix(claim.Fold(words), "- ")
	var found []*claim.Block
	for _, b := range n.Doc.Blocks {
		if b.Kind != claim.Item && b.Kind != claim.Paragraph || words == "" || !strings.Contains(b.Text, words) {
			continue
		}
		if b.Text == words {
			return b, nil
		}
		found = append(found, b)
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return nil, finding.Refuse("not-found", "no rule of %s has the words %q", n.ID, screen.Clip(words, 80)).
			WithHint("name the note that holds it, and copy its words")
	default:
		return nil, finding.Refuse("ambiguous", "%d rules of %s have the words %q", len(found), n.ID, screen.Clip(words, 80)).WithHint("give more of the rule")
	}
}

// withNested returns a block and, if it starts a rule, all that is nested under it.
func withNested(doc *claim.Document, b *claim.Block) []*claim.Block {
	for _, rule := range doc.Rules() {
		if rule.Blocks[0] == b {
			return rule.Blocks
		}
	}
	return []*claim.Block{b}
}
