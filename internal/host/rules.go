package host

import (
	"slices"
	"strings"
)

// InRuleFolder reports whether a file lies in a folder of rules, or in a memory
// bank, that some agent tool reads.
func InRuleFolder(file string) bool {
	file = "/" + file
	return slices.ContainsFunc([]string{
		"/.agent/rules/", "/.agents/rules/", "/.amazonq/rules/", "/.augment/rules/", "/.claude/rules/",
		"/.clinerules/", "/.continue/rules/", "/.cursor/rules/", "/.devin/rules/", "/.github/instructions/",
		"/.junie/guidelines", "/.kilocode/rules", "/.kiro/steering/", "/.roo/rules", "/.trae/rules/",
		"/.windsurf/rules/", "/cline_docs/", "/memory-bank/", "/.memory-bank/",
	}, func(folder string) bool { return strings.Contains(file, folder) })
}
