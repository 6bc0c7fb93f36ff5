package mine

import (
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
)

// Describe returns a mined candidate as it would be shown from the store, or nil.
func Describe(p *project.Project, name string) (*recall.Detail, error) {
	draft, err := Lookup(p, name)
	if draft == nil {
		return nil, err
	}
	store, _ := p.Store() // Lookup has loaded it
	detail, err := recall.Describe(p, store, memory.ParseNote(memory.FileOf(draft.ID), draft.Encode()))
	if err == nil {
		detail.File = "" // it has none until it is approved or rejected
	}
	return detail, err
}
