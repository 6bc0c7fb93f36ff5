package layout

import "github.com/tenet/tenet/internal/tree"

// A Purpose is what a command is for.
type Purpose string

// The purposes, in the order in which commands are listed.
const (
	Setup     Purpose = "setup"
	Format    Purpose = "format"
	Lint      Purpose = "lint"
	Typecheck Purpose = "typecheck"
	Test      Purpose = "test"
	Build     Purpose = "build"
	Run       Purpose = "run"
)

// A Command is a line to type.
type Command struct {
	Run     string  `json:"run"`
	Dir     string  `json:"dir"` // "." for the root
	Purpose Purpose `json:"purpose"`
	// Sources say where it was found: FILE:LINE, or "default for FILE".
	Sources []string `json:"sources"`
}

// String returns the command as typed at the root.
func (c Command) String() string {
	if c.Dir == "." {
		return c.Run
	}
	return "cd " + c.Dir + " && " + c.Run
}

// Commands returns the commands that set up, check, build and run a tree.
func Commands(*tree.Tree) []Command { return []Command{} }

// Checks returns the few commands that validate a change to paths, or with no
// paths to anything, in the order format, lint, typecheck, test.
func Checks(commands []Command, _ ...string) []Command { return commands }
