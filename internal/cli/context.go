package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
	"github.com/tenet/tenet/internal/screen"
)

func (a *app) contextCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "context",
		Short:   "Print what a new agent gets",
		Example: "  tenet context",
		Args:    takes(0, 0),
		RunE:    a.inProject(func(p *project.Project, _ []string) error { return a.handOver(p) }),
	}
}

func (a *app) handOver(p *project.Project) error {
	h, err := recall.HandOver(p)
	if err != nil {
		return err
	}
	none := []string{}
	return a.emit(struct {
		*recall.Handover
		Files    []string `json:"files"`
		Tests    []string `json:"tests"`
		Commands []string `json:"commands"`
	}{h, none, none, none}, func() {
		a.out.line("%s\n\n%s", h.Text, a.out.paint(dim, "---"))
		for _, line := range h.LeftOut {
			a.out.line("%s %s", a.out.paint(dim, "left out:"), screen.Clip(line, excerptWidth))
		}
		parts := []string{"About " + finding.Plural(h.Tokens, "token"), finding.Plural(len(h.LeftOut), "line") + " left out"}
		add := func(count int, noun, fate string) {
			if count > 0 {
				parts = append(parts, finding.Plural(count, noun)+" "+fate)
			}
		}
		add(h.Scoped, "scoped note", "for when files are touched")
		add(h.Unscoped, "note", "found only by search")
		add(h.Candidates, "candidate", "held until approved")
		a.out.line("%s.", strings.Join(parts, "; "))
		if !h.Installed {
			a.out.line("No agent gets this yet.")
			a.out.next("tenet init")
		}
	})
}
