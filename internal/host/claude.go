package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"time"
)

type claudePayload struct {
	Event          string          `json:"hook_event_name"`
	Session        string          `json:"session_id"`
	Agent          string          `json:"agent_id"`
	Dir            string          `json:"cwd"`
	Source         string          `json:"source"`
	Tool           string          `json:"tool_name"`
	Input          json.RawMessage `json:"tool_input"`
	Milliseconds   float64         `json:"duration_ms"`
	StopHookActive bool            `json:"stop_hook_active"`
}

type claudeInput struct {
	File     string `json:"file_path"`
	Notebook string `json:"notebook_path"`
	Command  string `json:"command"`
}

func decodeClaude(payload []byte, event string) (Event, error) {
	var p claudePayload
	if err := json.Unmarshal(payload, &p); err != nil {
		return Event{}, fmt.Errorf("read Claude Code's payload: %w", err)
	}
	e := Event{
		Name:       cmp.Or(p.Event, event),
		Session:    p.Session,
		Agent:      p.Agent,
		Dir:        workDir(p.Dir),
		Duration:   time.Duration(p.Milliseconds * float64(time.Millisecond)),
		Continuing: p.StopHookActive,
	}
	switch e.Name {
	case "SessionStart":
		e.Kind = Start
		if p.Source == "compact" || p.Source == "clear" {
			e.Kind = Restart
		}
	case "SubagentStart":
		e.Kind = AgentStart
	case "Stop":
		e.Kind = Stop
	case "PostToolUse":
		return e, claudeTool(&e, p)
	case "PostToolUseFailure":
		// A command that fails may have edited files first. Any other tool
		// that fails has touched nothing.
		if p.Tool == "Bash" {
			return e, claudeTool(&e, p)
		}
	}
	return e, nil
}

func claudeTool(e *Event, p claudePayload) error {
	var touch func(claudeInput)
	switch p.Tool {
	case "Read":
		touch = func(in claudeInput) { e.read(e.Dir, in.File) }
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		touch = func(in claudeInput) { e.write(e.Dir, cmp.Or(in.File, in.Notebook)) }
	case "Bash":
		touch = func(in claudeInput) { e.shell(e.Dir, in.Command) }
	default:
		return nil
	}
	var in claudeInput
	if err := json.Unmarshal(p.Input, &in); err != nil {
		return fmt.Errorf("read the input of Claude Code's %s tool: %w", p.Tool, err)
	}
	e.Kind = Tool
	touch(in)
	return nil
}

func encodeClaude(e Event, text string) ([]byte, error) {
	var reply any = map[string]any{
		"hookSpecificOutput": map[string]any{"hookEventName": e.Name, "additionalContext": text},
	}
	if e.Kind == Stop {
		reply = map[string]any{"decision": "block", "reason": text}
	}
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	err := enc.Encode(reply)
	return buf.Bytes(), err
}
