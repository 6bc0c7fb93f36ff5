package host

// A RulePlace is a folder of path-scoped rule files, and how their names end.
type RulePlace struct{ Dir, Ext string }

// RulePlaces returns where a tool reads path-scoped rule files, its own folder first.
func RulePlaces(tool string) []RulePlace {
	switch claude := (RulePlace{".claude/rules", ".md"}); tool {
	case "claude":
		return []RulePlace{claude}
	case "copilot":
		return []RulePlace{{".github/instructions", ".instructions.md"}, claude}
	case "cursor":
		return []RulePlace{{".cursor/rules", ".mdc"}}
	case "windsurf":
		return []RulePlace{{".devin/rules", ".md"}, {".windsurf/rules", ".md"}}
	case "cline":
		return []RulePlace{{".clinerules", ".md"}}
	}
	return nil
}
