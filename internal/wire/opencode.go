package wire

import (
	"github.com/tenet/tenet/packages"
)

// opencode loads a project's plugins without asking.
func opencode() Tool {
	return Tool{
		Name: "opencode", Title: "OpenCode",
		Skills:   []string{agentsSkills, claudeSkills},
		programs: []string{"opencode"},
		signs:    []string{".opencode", "opencode.json", "opencode.jsonc"},
		hooks:    hookFiles{"opencode", []hookFile{shim(".opencode/plugins/tenet.js", packages.OpenCode)}},
	}
}
