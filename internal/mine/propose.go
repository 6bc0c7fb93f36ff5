package mine

import (
	"strings"

	"github.com/tenet/tenet/internal/cache"
	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/screen"
)

// propose turns changes into the candidates that nobody has decided on.
func propose(p *project.Project, _ string, changes []*change, limits config.Mine) (all []Candidate, notices []string, err error) {
	store, err := p.Store()
	if err != nil {
		return nil, nil, err
	}
	for _, c := range changes {
		verb, _, _ := strings.Cut(strings.ToLower(c.Subject), " ")
		title := screen.Mask(c.Subject)
		id := memory.NewID(memory.Decisions, title, cache.Digest(title)[:4])
		if (verb == "use" || verb == "replace" || verb == "switch") && store.Get(id) == nil {
			all = append(all, Candidate{
				ID: id, Title: title, Tier: Maybe, Score: limits.Maybe, Reasons: []string{"the title names a choice"},
				Paths: []string{}, Guards: []string{}, Source: memory.Source{Commit: c.Hash, PR: c.PR},
			})
		}
	}
	return all, nil, nil
}
