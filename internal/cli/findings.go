package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tenet/tenet/internal/finding"
)

// printFindings shows findings under their files, each with its evidence.
func (a *app) printFindings(found []finding.Finding) {
	numberWidth := 0
	for _, f := range found {
		numberWidth = max(numberWidth, len(strconv.Itoa(f.Line)))
	}
	margin := strings.Repeat(" ", numberWidth+4)
	for i, f := range found {
		if i == 0 || f.File != found[i-1].File {
			a.out.line("%s", a.out.paint(bold, f.File))
		}
		a.out.line("  %*d  %s %s  %s", numberWidth, f.Line, a.severity(f.Severity), a.out.paint(dim, "["+string(f.Reason)+"]"), f.Message)
		a.printEvidence(margin, f)
		a.out.line("")
	}
}

func (a *app) printEvidence(margin string, f finding.Finding) {
	bar := a.out.paint(dim, "│")
	if f.Rule != "" && f.Reason != finding.Violated {
		a.out.line("%s%s %s", margin, bar, f.Rule)
	} else if source := strings.TrimSpace(f.Source); source != "" {
		before, after, found := strings.Cut(source, f.Reference)
		if !found {
			f.Reference = ""
		}
		a.out.line("%s%s %s%s%s", margin, bar, before, a.out.paint(cyan, f.Reference), after)
	}
	a.out.diff(margin, f.Change)
	if f.Reason == finding.Violated {
		a.out.line("%s%s %s", margin, a.out.paint(dim, "rule:"), f.Rule)
	}
	for _, place := range f.Related {
		a.out.line("%s%s %s  %s", margin, a.out.paint(dim, "see:"), finding.Where(place.File, place.Line), a.out.paint(dim, place.Message))
		if place.Source != "" {
			a.out.line("%s     %s %s", margin, bar, place.Source)
		}
	}
	if f.Commit != "" {
		a.out.line("%s%s %s", margin, a.out.paint(dim, "since:"), f.Commit)
	}
	if f.Remedy != "" && !f.Fixable {
		a.out.line("%s%s %s", margin, a.out.paint(dim, "fix:"), f.Remedy)
	}
}

func (a *app) severity(s finding.Severity) styled {
	switch s {
	case finding.Error:
		return a.out.paint(red, "✘ error")
	case finding.Warning:
		return a.out.paint(yellow, "▲ warning")
	default:
		return a.out.paint(cyan, "● info")
	}
}

// printVerdict sums up in one line, which never calls the unchecked fine.
func (a *app) printVerdict(found []finding.Finding, checked string) {
	var counts []string
	worst, unchecked := finding.Severity(""), 0
	for _, f := range found {
		if f.Reason == finding.Unchecked {
			unchecked++
		}
	}
	for _, s := range []finding.Severity{finding.Error, finding.Warning} {
		if n := finding.Count(found, s); n > 0 {
			if counts = append(counts, finding.Plural(n, string(s))); worst == "" {
				worst = s
			}
		}
	}
	verdict := a.out.paint(green, "✔ No problems")
	switch {
	case worst == finding.Error:
		verdict = a.out.paint(red, "✘ "+strings.Join(counts, ", "))
	case worst == finding.Warning:
		verdict = a.out.paint(yellow, "▲ "+strings.Join(counts, ", "))
	case unchecked > 0:
		verdict = a.out.paint(cyan, "● No problems found")
	}
	rest := ""
	if n := finding.Count(found, finding.Info) - unchecked; n > 0 {
		rest += fmt.Sprintf("; %d for information", n)
	}
	if unchecked > 0 {
		rest += fmt.Sprintf("; %d unchecked", unchecked)
	}
	a.out.line("%s (%s)%s.", verdict, checked, rest)
}

// printRemedy names the command that does the most good, if there is one.
func (a *app) printRemedy(found []finding.Finding) bool {
	best := finding.Finding{}
	for _, f := range found {
		isCommand := strings.HasPrefix(f.Remedy, "tenet ") || strings.HasPrefix(f.Remedy, "git ")
		if isCommand && !best.Fixable && (f.Fixable || !best.Severity.AtLeast(f.Severity)) {
			best = f
		}
	}
	if best.Remedy != "" {
		a.out.next(best.Remedy)
	}
	return best.Remedy != ""
}
