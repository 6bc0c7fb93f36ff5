package wire

// claude reads AGENTS.md only where there is no CLAUDE.md. Having none is best:
// started in a subfolder, it leaves an import unexpanded.
func claude() Tool {
	hooks := hookSet{host: "claude", events: []hookEvent{
		{name: "SessionStart"},
		{name: "SubagentStart"},
		{name: "PostToolUse", matcher: "Read|Edit|Write|MultiEdit|NotebookEdit|Bash"},
		{name: "Stop"},
	}}
	return Tool{
		Name:    "claude",
		Title:   "Claude Code",
		Advice:  "Start Claude Code at the repository's root: in a subfolder it runs no project hooks.",
		program: "claude",
		signs:   []string{".claude", "CLAUDE.md"},
		pieces: func(src source) []piece {
			return append(importPieces(src, "CLAUDE.md", ".claude/CLAUDE.md"), hooks.piece(".claude/settings.json"))
		},
	}
}
