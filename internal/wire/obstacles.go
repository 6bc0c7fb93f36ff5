package wire

import "github.com/tenet/tenet/internal/project"

// Approvals says what the user must do in the tool before it runs tenet's hooks.
func (t Tool) Approvals() []string { return t.approve }

// Obstacles says what in a repository keeps tenet's files for a tool from working.
func Obstacles(p *project.Project, t Tool) []string {
	if t.warn == nil {
		return nil
	}
	return t.warn(p.Tree)
}
