package project

import "github.com/tenet/tenet/internal/safefile"

// Write runs one writing command. Under the repository's lock, step reads from a
// new view and adds to a plan, which is then applied unless dryRun is set. If
// step fails, nothing is written. Write must not be called from inside a step.
func (p *Project) Write(dryRun bool, step func(now *Project, plan *safefile.Plan) error) (*safefile.Plan, error) {
	unlock, err := safefile.Lock(p.Root)
	if err != nil {
		return nil, err
	}
	defer unlock()
	now := p.Reopen()
	if _, err := now.Config(); err != nil {
		return nil, err
	}
	plan := safefile.NewPlan(p.Root)
	if err := step(now, plan); err != nil {
		return nil, err
	}
	if err := now.spareLeftOut(plan); err != nil {
		return nil, err
	}
	if p.Abandoned != nil && p.Abandoned() != nil {
		return nil, p.Abandoned()
	}
	if dryRun {
		return plan, nil
	}
	return plan, plan.Apply()
}
