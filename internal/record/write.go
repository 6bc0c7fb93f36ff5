// Package record changes the store. Every change goes through Write, so that
// generated files and cached tables never fall behind the notes.
package record

import (
	"log/slog"
	"slices"

	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
	"github.com/tenet/tenet/internal/wire"
)

// Write is project.Write for a step that may touch the store. The first such
// write creates the store. The plan that it returns also lists the generated
// files that followed.
func Write(p *project.Project, dryRun bool, step func(*project.Project, *safefile.Plan) error) (*safefile.Plan, error) {
	touched := false
	plan, err := p.Write(dryRun, func(now *project.Project, plan *safefile.Plan) error {
		if err := step(now, plan); err != nil {
			return err
		}
		if touched = slices.ContainsFunc(plan.Changes(), func(c safefile.Change) bool { return memory.InStore(c.Path) }); !touched {
			return nil
		}
		return memory.Create(plan)
	})
	if err != nil || dryRun || !touched {
		return plan, err
	}
	synced, err := p.Write(false, func(now *project.Project, plan *safefile.Plan) error {
		_, err := wire.Sync(now, plan)
		return err
	})
	if err != nil {
		// The write itself stands, and `tenet check` reports what is behind.
		slog.Warn("the generated files were not brought up to date; run tenet sync", "cause", err)
		return plan, nil
	}
	plan.Include(synced)
	return plan, nil
}
