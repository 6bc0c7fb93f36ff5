package recall

import (
	"slices"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/tree"
)

// Dependent is the relation of a note with claims that rest on a file which uses a changed one.
const Dependent Relation = "dependent"

// WhyChange is Why for a change: the notes that govern a changed file, those with
// a claim anchored in one, or in a file that uses one, and then the repo-wide
// notes. Both lists of files are sorted.
func WhyChange(p *project.Project, changed, users []string) (*Explanation, error) {
	store, notes, v, err := loadClaims(p)
	if err != nil {
		return nil, err
	}
	in := func(files []string) func(claim.Anchor) bool {
		return func(a claim.Anchor) bool { return len(tree.At(files, a.Path)) > 0 }
	}
	related := map[Relation][]RelatedNote{}
	for _, n := range notes {
		var relation Relation
		switch stored := n.Kind != memory.KindInstructions; {
		case stored && slices.ContainsFunc(changed, n.Scope.Covers):
			relation = Governs
		case stored && n.RepoWide():
			relation = RepoWide
		case hasAnchor(n, in(changed)):
			relation = Anchored
		case hasAnchor(n, in(users)):
			note := relate(v.State(n), Anchored, in(users))
			note.Relation = Dependent
			related[Dependent] = append(related[Dependent], note)
			continue
		default:
			continue
		}
		related[relation] = append(related[relation], relate(v.State(n), relation, in(changed)))
	}
	out := &Explanation{Notes: []RelatedNote{}, Unreadable: []string{}}
	out.Notes = append(out.Notes, slices.Concat(related[Governs], related[Anchored], related[Dependent], related[RepoWide])...)
	for _, n := range store.Notes {
		if n.Unreadable && (n.Scope.Path == "" || slices.ContainsFunc(changed, n.Scope.Covers)) {
			out.Unreadable = append(out.Unreadable, n.File)
		}
	}
	return out, nil
}
