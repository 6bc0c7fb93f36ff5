// Package record changes the store. Every change goes through Write, so that
// generated files and cached tables never fall behind the notes.
package record

import (
	"slices"

	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
)

// Write is project.Write for a step that may touch the store. The first such
// write creates the store.
func Write(p *project.Project, dryRun bool, step func(*project.Project, *safefile.Plan) error) (*safefile.Plan, error) {
	return p.Write(dryRun, func(now *project.Project, plan *safefile.Plan) error {
		if err := step(now, plan); err != nil {
			return err
		}
		if !slices.ContainsFunc(plan.Changes(), func(c safefile.Change) bool { return memory.InStore(c.Path) }) {
			return nil
		}
		return memory.Create(plan)
	})
}
