package verify

import "github.com/tenet/tenet/internal/project"

// Loading is the part of Check that weighs the instruction files. It needs no history.
func Loading(p *project.Project) (*Report, error) {
	v, err := New(p)
	if err != nil {
		return nil, err
	}
	instructions, err := Instructions(p)
	if err != nil {
		return nil, err
	}
	store, err := p.Store()
	if err != nil {
		return nil, err
	}
	report := &Report{}
	v.settle(report, v.cost(report, instructions, keep(store.Notes, store.InForce)), instructions, nil)
	return report, nil
}
