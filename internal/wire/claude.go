package wire

import (
	"encoding/json"

	"github.com/tenet/tenet/internal/safefile"
)

const claudeSettings = ".claude/settings.json"

// claude reads AGENTS.md only where there is no CLAUDE.md. Having none is best:
// started in a subfolder, it leaves an import unexpanded.
func claude() Tool {
	hooks := hookSet{host: "claude", events: []hookEvent{
		{name: "SessionStart"},
		{name: "SubagentStart"},
		{name: "PostToolUse", matcher: "Read|Edit|Write|MultiEdit|NotebookEdit|Bash"},
		{name: "PostToolUseFailure", matcher: "Bash"},
		{name: "Stop"},
	}}
	return Tool{
		Name:    "claude",
		Title:   "Claude Code",
		program: "claude",
		signs:   []string{".claude", "CLAUDE.md"},
		pieces: func(src source) []piece {
			return append(importPieces(src, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"), hooks.piece(claudeSettings))
		},
		advice: claudeAdvice,
	}
}

func claudeAdvice(src source) []string {
	advice := []string{"Start Claude Code at the repository's root: in a subfolder it runs no project hooks."}
	if data, err := src.Read(claudeSettings); err == nil && !json.Valid([]byte(safefile.Plain(data))) {
		advice = append(advice, "Claude Code loads "+claudeSettings+" only if it is plain JSON: with a comment or a trailing comma in it, no hook runs.")
	}
	return advice
}
