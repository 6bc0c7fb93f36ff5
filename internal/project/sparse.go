package project

import (
	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/safefile"
)

// LeftOut reports whether git tracks a file that a sparse checkout keeps off the disk.
// It runs git only in such a checkout.
func (p *Project) LeftOut(name string) bool {
	if p.Git == nil || !p.Tree.OnDisk() || !p.Git.MayBeSparse() {
		return false
	}
	entry, _ := p.Tree.Entry(name)
	return entry.Sparse
}

func storeLeftOut(name string) error {
	return finding.Fail("sparse", "this sparse checkout leaves out %s", name).WithHint("git sparse-checkout add %s", memory.Dir)
}

// spareLeftOut keeps a plan from creating a file that only seems to be missing,
// since git would take the new one for an edit of the old.
func (p *Project) spareLeftOut(plan *safefile.Plan) error {
	for _, c := range plan.Changes() {
		if c.Action != safefile.Create || !p.LeftOut(c.Path) {
			continue
		}
		if memory.InStore(c.Path) {
			return storeLeftOut(c.Path)
		}
		plan.Warn("%s was not written, since this sparse checkout leaves it out", c.Path)
		if err := plan.Remove(c.Path); err != nil {
			return err
		}
	}
	return nil
}
