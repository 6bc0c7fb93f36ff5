package wire

import (
	"os/exec"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/tree"
)

// A Tool is an agent tool that tenet can set up.
type Tool struct {
	// Name is the word for the tool in --tools and in the settings.
	Name  string `json:"name"`
	Title string `json:"title"`

	// program on PATH, or one of signs in the repository, shows that the tool is in use.
	program string
	signs   []string
	pieces  func(source) []piece
	// advice says what the user must still do once the pieces are in.
	advice func(source) []string
}

// Tools lists every agent tool.
func Tools() []Tool {
	return []Tool{
		claude(),
	}
}

func (t Tool) detected(files *tree.Tree) bool {
	if slices.ContainsFunc(t.signs, func(name string) bool { return files.Kind(name) != tree.Missing }) {
		return true
	}
	_, err := exec.LookPath(t.program)
	return err == nil
}

func toolsWhere(keep func(Tool) bool) []Tool {
	return slices.DeleteFunc(Tools(), func(t Tool) bool { return !keep(t) })
}

// toolsNamed passes over names that it does not know, which a teammate's newer
// tenet may have saved.
func toolsNamed(names []string) []Tool {
	return toolsWhere(func(t Tool) bool { return slices.Contains(names, t.Name) })
}

func namesOf(tools []Tool) []string {
	names := []string{}
	for _, t := range tools {
		names = append(names, t.Name)
	}
	return names
}

// parseTools reads the names that a user typed, or the one word all or none.
func parseTools(typed []string) ([]string, error) {
	known := namesOf(Tools())
	usage := func(format string, args ...any) error {
		return finding.Fail("usage", format, args...).WithHint("give --tools all, none, or any of: %s", strings.Join(known, ", "))
	}
	if len(typed) == 0 {
		return nil, usage("no agent tool is named")
	}
	var names []string
	for _, word := range typed {
		switch name := strings.ToLower(word); {
		case slices.Contains(known, name):
			names = append(names, name)
		case name != "all" && name != "none":
			return nil, usage("there is no agent tool %q", word)
		case len(typed) > 1:
			return nil, usage("%q cannot stand beside other tools", word)
		case name == "all":
			names = known
		}
	}
	return namesOf(toolsNamed(names)), nil
}
