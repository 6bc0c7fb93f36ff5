package project

import "github.com/tenet/tenet/internal/layout"

// Layout returns the stack, workspaces and modules of Tree.
func (p *Project) Layout() (*layout.Layout, error) {
	cfg, err := p.Config()
	if err != nil {
		return nil, err
	}
	return layout.Read(p.Tree, cfg)
}
