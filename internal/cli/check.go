package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/record"
	"github.com/tenet/tenet/internal/safefile"
	"github.com/tenet/tenet/internal/verify"
	"github.com/tenet/tenet/internal/wire"
)

// checkResult is the JSON of check.
type checkResult struct {
	*verify.Report
	// Fixed and written are present under --fix.
	Fixed []finding.Finding `json:"fixed,omitzero"`
	*written
}

func (a *app) checkCommand() *cobra.Command {
	cmd := a.writes(&cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find what notes and instruction files say that is no longer true",
		Long: `Reads the notes and the instruction files (AGENTS.md and its cousins) against the
code. It needs no set-up, and writes nothing without --fix. A PATH that is Markdown
is checked too; any other keeps only the findings that concern it.`,
		Example: `  tenet check
  tenet check --fix --dry-run
  tenet check README.md docs/
  tenet check --fail-on warning --json`,
	})
	fix := cmd.Flags().Bool("fix", false, "follow renames and update values where there is exactly one answer")
	failOn := choice(cmd, "fail-on", "the least severity that gives exit code 1 (default error)", "error", "warning", "info", "never")
	cmd.RunE = a.inProject(func(p *project.Project, args []string) error {
		req, err := checkRequest(p, args)
		if err != nil {
			return err
		}
		var result checkResult
		if *fix {
			plan, err := record.Write(p, a.dryRun, func(p *project.Project, plan *safefile.Plan) (err error) {
				result.Fixed, err = verify.Fix(p, plan, req)
				return err
			})
			if err != nil {
				return err
			}
			result.written, p = new(a.written(plan)), p.Reopen()
		}
		if result.Report, err = verify.Check(p, req); err != nil {
			return err
		}
		if err := a.emit(result, func() { a.printCheck(p, result) }); err != nil {
			return err
		}
		cfg, _ := p.Config() // Check has read it
		if result.Fails(finding.Severity(cmp.Or(*failOn, cfg.FailOn))) {
			return errFound
		}
		return nil
	})
	return cmd
}

func checkRequest(p *project.Project, args []string) (verify.Request, error) {
	req := verify.Request{Generated: wire.Outdated}
	for _, typed := range args {
		name, err := p.Path(typed)
		if err != nil {
			return req, err
		}
		req.Paths = append(req.Paths, name)
	}
	return req, nil
}

func (a *app) printCheck(p *project.Project, r checkResult) {
	if r.written != nil && len(r.Fixed) > 0 {
		if r.DryRun {
			a.printChanges(*r.written)
			return
		}
		for _, f := range r.Fixed {
			a.out.line("%s %s  %s → %s", a.out.paint(green, "✔ fixed"), finding.Where(f.File, f.Line), f.Reference, f.Now)
		}
		a.printChanges(*r.written)
		a.out.line("")
	}
	a.printFindings(r.Findings)
	checked := fmt.Sprintf("%s in %s", finding.Plural(r.Checked.Claims, "claim"), finding.Plural(r.Checked.Files, "file"))
	if r.Checked.Files == 0 && len(r.Findings) == 0 {
		a.out.line("Nothing to check: no notes, and no AGENTS.md or other instruction file.")
		a.out.next(`tenet note PATH "a rule" --anchor FILE#SYMBOL`)
		return
	}
	a.printVerdict(r.Findings, checked)
	if !a.printRemedy(r.Findings) && r.written != nil {
		a.printGitAdd(p, *r.written)
	}
}
