package verify

import (
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
)

// Loading is the part of Check that weighs the instruction files. It needs no history.
func Loading(p *project.Project) (*Report, error) {
	v, err := New(p)
	if err != nil {
		return nil, err
	}
	all, err := loaded(p, nil)
	if err != nil {
		return nil, err
	}
	isGenerated := generatedIn(p.Tree)
	instructions := keep(all, func(n *memory.Note) bool { return !isGenerated(n) })
	report := &Report{}
	v.settle(report, v.cost(report, instructions, keep(all, isGenerated)), instructions, nil)
	return report, nil
}
