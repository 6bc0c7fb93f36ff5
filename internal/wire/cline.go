package wire

// cline runs one program an event, named after it.
func cline() Tool {
	hooks := hookFiles{host: "cline"}
	for _, event := range []string{"TaskStart", "PostToolUse"} {
		hooks.files = append(hooks.files, hookFile{
			name: ".clinerules/hooks/" + event, event: event, comment: "#", script: true,
			text: "#!/bin/sh\n" + hookCall(hooks.host) + neverFailing + "\n",
		})
	}
	return Tool{
		Name: "cline", Title: "Cline",
		Rules: "cline", Skills: []string{agentsSkills, claudeSkills},
		programs: []string{"cline"},
		signs:    []string{".clinerules", ".cline"},
		hooks:    hooks,
		approve:  []string{"In Cline's editor extension, see that hooks are turned on; its CLI needs nothing."},
	}
}
