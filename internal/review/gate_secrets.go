package review

import (
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/screen"
	"github.com/tenet/tenet/internal/tree"
)

// checkSecrets looks for credentials that the change adds. No marker accepts one,
// since the change could bring the marker too.
func checkSecrets(c *Change) Check {
	found := slices.Concat(tree.Map(c.Files, c.secretsIn)...)
	check := judge(found)
	check.Detail = "no credential in the added lines, and no secret file"
	if len(found) > 0 {
		check.Detail = "the change adds " + finding.Plural(len(found), "credential")
	}
	return c.unlessUnread(check)
}

func (c *Change) secretsIn(f FileChange) (found []finding.Finding) {
	ignored := c.Settings.Gate.SecretsIgnore
	if f.Status == Deleted || tree.MatchAny(ignored, f.Path) {
		return nil
	}
	report := func(line int, reference, message string, madeForTests bool) {
		severity := finding.Error
		if madeForTests && (tree.RoleOf(f.Path) == tree.Test || tree.IsFixture(f.Path) && tree.RoleOf(f.Path) != tree.Vendored) {
			severity = finding.Warning
		}
		found = append(found, finding.Finding{
			File: f.Path, Line: line, Reason: finding.Secret, Severity: severity, Reference: reference, Message: message,
			Remedy: "revoke it and take it out of every commit; if it is harmless, first merge a gate.secrets_ignore setting that names the file",
		})
	}
	before := textOf(f.OldPath(), c.Before(f))
	if tree.MatchAny(ignored, f.OldPath()) {
		before = "" // it has left the place where it was accepted
	}
	if screen.SecretFile(f.Path) && len(c.After(f)) > 0 && (!screen.SecretFile(f.OldPath()) || len(c.Before(f)) == 0 || tree.MatchAny(ignored, f.OldPath())) {
		report(1, f.Path, "is a file that exists to hold credentials", true)
	}
	// The whole text is read, since a key spans lines and only some of them may be new.
	text := textOf(f.Path, c.After(f))
	known := map[string]int{}
	line, at := 1, 0
	for _, hit := range screen.Secrets(text) {
		line, at = line+strings.Count(text[at:hit.Start], "\n"), hit.Start
		secret := text[hit.Start:hit.End]
		if known[secret]++; known[secret] > strings.Count(before, secret) {
			report(line, hit.Masked(text), "holds "+hit.What, strings.Contains(hit.What, "private key"))
		}
	}
	return found
}
