package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/screen"
)

// GitHub refuses a comment of more than 65,536 characters.
const (
	markdownRoom     = 50_000
	markdownEvidence = 20
	markdownText     = 300
)

// Markdown returns the result as a page for a job summary or a comment. Text from
// the repository can open no link, tag, cell or block there, and mentions nobody.
func (r *GateResult) Markdown() string {
	safe := func(text string) string { return finding.Inert(finding.Clip(screen.Mask(text), markdownText)) }
	var page strings.Builder
	fmt.Fprintf(&page, "## tenet gate: %s\n\n", r.Verdict.badge())
	if r.Change != nil {
		fmt.Fprintf(&page, "%s changed since %s (`%.7s`).\n\n", finding.Plural(len(r.Change.Files), "file"), safe(r.Base), r.MergeBase)
	}
	page.WriteString("| check | verdict | detail |\n| --- | --- | --- |\n")
	for _, check := range r.Checks {
		// Renderers differ on whether a bar after a backslash ends a cell.
		detail := strings.NewReplacer(`\|`, `\ \|`, "|", `\|`).Replace(safe(check.Detail))
		fmt.Fprintf(&page, "| %s | %s | %s |\n", check.Name, check.Verdict.badge(), detail)
	}
	for _, check := range r.gravestFirst() {
		if len(check.Evidence) == 0 && check.Remedy == "" {
			continue
		}
		fmt.Fprintf(&page, "\n### %s: %s\n\n", check.Name, check.Verdict)
		for i, place := range check.Evidence {
			if i == markdownEvidence || page.Len() > markdownRoom {
				fmt.Fprintf(&page, "- and %d more, which `tenet gate --all` lists\n", len(check.Evidence)-i)
				break
			}
			where := finding.CodeSpan(finding.Clip(screen.Mask(finding.Where(place.File, place.Line)), markdownText))
			fmt.Fprintf(&page, "- %s\n", strings.TrimSpace(where+" "+safe(place.Message)))
		}
		if check.Remedy != "" {
			if len(check.Evidence) > 0 {
				page.WriteString("\n")
			}
			fmt.Fprintf(&page, "Fix: %s\n", safe(check.Remedy))
		}
	}
	return page.String()
}

// Comment puts the result in the pull request's one comment, and says what it did.
// Where no pull request was judged, it looks for that of the workflow or the branch.
func (r *GateResult) Comment(p *project.Project) (string, error) {
	c := r.Change
	if c == nil || c.Pull == nil {
		pull, err := openPull(p.Git, "auto")
		if err != nil {
			return "", err
		}
		c = &Change{Pull: pull}
	}
	return Comment(c, r.Markdown())
}

func (v Verdict) badge() string {
	return map[Verdict]string{Pass: "✅", Warn: "⚠️", Fail: "❌", Skipped: "❔"}[v] + " " + string(v)
}

// gravestFirst returns the checks that did not pass. GitHub shows only the first few annotations.
func (r *GateResult) gravestFirst() (checks []Check) {
	for _, verdict := range []Verdict{Fail, Skipped, Warn} {
		for _, check := range r.Checks {
			if check.Verdict == verdict {
				checks = append(checks, check)
			}
		}
	}
	return checks
}

// Annotations returns a finding for each piece of evidence of a check that did not
// pass, or one with no file if it has none. None is graver than its check.
func (r *GateResult) Annotations() []finding.Finding {
	var all []finding.Finding
	for _, check := range r.gravestFirst() {
		severity := finding.Warning
		if check.Verdict == Fail || check.Verdict == Skipped && r.Change == nil {
			severity = finding.Error
		}
		places := check.Evidence
		if len(places) == 0 {
			places = []finding.Place{{Message: check.Detail}}
		}
		var found []finding.Finding
		for _, place := range places {
			f := finding.Finding{File: place.File, Line: place.Line, Reason: finding.Reason(check.Name), Severity: severity, Message: place.Message, Remedy: check.Remedy}
			if i := slices.IndexFunc(check.Findings, func(full finding.Finding) bool {
				return full.File == f.File && full.Line == f.Line && screen.Mask(full.Message) == f.Message
			}); i >= 0 {
				if f = check.Findings[i]; f.Severity.AtLeast(severity) {
					f.Severity = severity
				}
			}
			found = append(found, f)
		}
		all = append(all, finding.Settle(found)...)
	}
	return all
}
