package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show ID",
		Short:             "Show one note in full",
		Long:              "ID is a note's id, the path that it governs, or a unique prefix of the id's last part.",
		Example:           "  tenet show paths/billing\n  tenet show conv",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeNotes,
		RunE: a.inProject(func(p *project.Project, args []string) error {
			detail, err := recall.Show(p, args[0])
			if err != nil {
				return err
			}
			return a.emit(detail, func() { a.printDetail(detail) })
		}),
	}
}

func (a *app) printDetail(d *recall.Detail) {
	field := func(name, value string) {
		if value != "" {
			a.out.line("%s%s %s", a.out.paint(dim, name+":"), strings.Repeat(" ", max(0, 13-len(name))), value)
		}
	}
	a.out.line("%s  %s %s  %s", a.out.paint(bold, d.ID), d.Status, d.Kind, a.freshness(d.Freshness))
	field("file", d.File)
	field("summary", d.Summary)
	field("scope", d.Scope)
	field("tags", strings.Join(d.Tags, ", "))
	if d.Vouched != nil {
		field("vouched by", strings.TrimSuffix(vouched(d.Vouched)+": "+d.Vouched.Reason, ": "))
	}
	a.out.line("\n%s", strings.TrimSpace(d.Text))
	if len(d.Claims) > 0 {
		a.out.line("")
		a.printClaims(d.NoteView)
	}
}
