package cli

import (
	"github.com/spf13/cobra"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
	"github.com/tenet/tenet/internal/wire"
)

func (a *app) uninstallCommand() *cobra.Command {
	var yes, purge bool
	cmd := a.writes(&cobra.Command{
		Use:   "uninstall",
		Short: "Take out what init and sync added",
		Long: `Gives your files back the bytes that they had, and removes the files that tenet made.
The notes stay unless you give --purge. At a terminal it asks before writing.`,
		Example: `  tenet uninstall
  tenet uninstall --dry-run
  tenet uninstall --purge --yes`,
		Args: takes(0, 0),
		RunE: a.inProject(func(p *project.Project, _ []string) error { return a.runUninstall(p, purge, yes) }),
	})
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask before writing")
	cmd.Flags().BoolVar(&purge, "purge", false, "delete "+memory.Dir+" too, with every note in it")
	return cmd
}

func (a *app) runUninstall(p *project.Project, purge, yes bool) error {
	var removal *wire.Removal
	step := func(now *project.Project, plan *safefile.Plan) (err error) {
		removal, err = wire.Uninstall(now, plan, purge)
		return err
	}
	if !yes && !a.dryRun && a.interactive() {
		if err := a.confirm(p, step, false); err != nil {
			return err
		}
	}
	plan, err := p.Write(a.dryRun, step)
	if err != nil {
		return err
	}
	result := struct {
		generated
		Kept int `json:"kept"`
	}{a.generated(p, plan, removal.Skipped), removal.Kept}
	result.rerun = "tenet uninstall"
	return result.verdict(a.emit(result, func() {
		a.printGenerated(result.generated, "Nothing to remove.")
		if removal.Kept > 0 && !purge {
			a.out.line("The notes and settings stay: %s in %s, which `tenet uninstall --purge` deletes.", finding.Plural(removal.Kept, "file"), memory.Dir)
		}
		a.printCommit(p, result.generated)
	}))
}
