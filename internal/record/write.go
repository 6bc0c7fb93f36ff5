// Package record changes the store. Every change goes through Write, so that
// generated files and cached tables never fall behind the notes.
package record

import (
	"log/slog"
	"slices"

	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
	"github.com/tenet/tenet/internal/safefile"
	"github.com/tenet/tenet/internal/wire"
)

// Write is project.Write for a step that may touch the store. The first such
// write creates the store, and each brings the generated files along.
func Write(p *project.Project, dryRun bool, step func(*project.Project, *safefile.Plan) error) (*safefile.Plan, error) {
	touched := false
	plan, err := p.Write(dryRun, func(now *project.Project, plan *safefile.Plan) error {
		if err := step(now, plan); err != nil {
			return err
		}
		if touched = slices.ContainsFunc(plan.Changes(), func(c safefile.Change) bool { return memory.InStore(c.Path) }); !touched {
			return nil
		}
		if err := refuseHazards(plan); err != nil {
			return err
		}
		if err := memory.Create(plan); err != nil {
			return err
		}
		skipped, err := wire.Sync(now, plan)
		for _, s := range skipped {
			if s.Fault {
				plan.Warn("%s; mend it, then run `tenet sync`", s.Error())
			}
		}
		return err
	})
	if err == nil && touched && !dryRun {
		if err := recall.Refresh(p.Reopen()); err != nil {
			slog.Debug("the hook will rebuild its tables", "cause", err)
		}
	}
	return plan, err
}
