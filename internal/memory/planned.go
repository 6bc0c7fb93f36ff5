package memory

import (
	"cmp"
	"slices"

	"github.com/tenet/tenet/internal/safefile"
)

// After returns the store as it will be once the plan is applied.
func (s *Store) After(plan *safefile.Plan) *Store {
	after := &Store{Notes: slices.Clone(s.Notes), supersededBy: map[string][]string{}}
	for _, change := range plan.Changes() {
		if _, isNote := IDOf(change.Path); !isNote {
			continue
		}
		after.Notes = slices.DeleteFunc(after.Notes, func(n *Note) bool { return n.File == change.Path })
		if data, err := plan.Read(change.Path); err == nil {
			after.Notes = append(after.Notes, ParseNote(change.Path, data))
		}
	}
	slices.SortFunc(after.Notes, func(a, b *Note) int { return cmp.Compare(a.ID, b.ID) })
	for _, n := range after.Notes {
		if n.Kind == KindDecision && n.Status == Active && !n.Unreadable {
			for _, old := range n.Supersedes {
				after.supersededBy[old] = append(after.supersededBy[old], n.ID)
			}
		}
	}
	return after
}
