package hook

import (
	"errors"
	"time"

	"github.com/tenet/tenet/internal/host"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
)

// answer returns the text for an event, which may be empty. A text that the
// event has no way to deliver waits for the next one that has.
func answer(e host.Event, began time.Time) (string, error) {
	agent := recall.Agent{Session: e.Session, ID: e.Agent, Host: e.Host}
	var open projects
	defer open.close()
	text, fault := open.text(e, agent)
	var err error
	switch {
	case e.Mute && text != "":
		text, err = "", recall.Hold(agent, text)
	case e.Collects && len(open) > 0:
		text, err = recall.Collect(agent, text)
	}
	err = errors.Join(fault, err)
	for _, p := range open {
		if p.Usage != nil {
			p.Usage.At, p.Usage.Name = began, eventName(e.Kind)
			p.Usage.End(p.UsageLog(), err != nil)
		}
	}
	return text, err
}

// eventName is the usage log's word for an event that opened a project.
func eventName(kind host.Kind) string {
	switch kind {
	case host.Tool:
		return "tool call"
	case host.Prompt:
		return "prompt"
	case host.Stop:
		return "stop"
	default:
		return "session start"
	}
}

func (open *projects) text(e host.Event, agent recall.Agent) (string, error) {
	switch e.Kind {
	case host.Start, host.AgentStart, host.Restart, host.Reopen:
		return open.atStart(e, agent)
	case host.Prompt:
		open.holding(e.Dir)
		return open.ask(func(p *project.Project) (string, error) { return recall.AtPrompt(p, agent, e.Prompt) })
	case host.Tool:
		calls := open.calls(e)
		return open.ask(func(p *project.Project) (string, error) { return recall.AfterCall(p, agent, calls[p]) })
	case host.Delegate:
		return "", recall.Delegate(agent)
	case host.Return:
		return "", recall.Return(agent)
	case host.Stop:
		return open.atStop(e, agent)
	default:
		return "", nil
	}
}

func (open *projects) atStart(e host.Event, agent recall.Agent) (string, error) {
	var unsaved error
	switch e.Kind {
	case host.Restart:
		unsaved = recall.Forget(agent, e.Source)
	case host.Reopen:
		unsaved = recall.ForgetStart(agent)
	default:
	}
	open.holding(e.Dir)
	text, err := open.ask(func(p *project.Project) (string, error) { return recall.AtStart(p, agent) })
	return text, errors.Join(unsaved, err)
}

// atStop says nothing if the session's state cannot be saved, since a reminder that
// is repeated would never let the agent stop.
func (open *projects) atStop(e host.Event, agent recall.Agent) (string, error) {
	if sentBack, err := recall.WasSentBack(agent); err != nil || sentBack || e.Continuing {
		return "", err
	}
	roots, err := recall.EditedRoots(e.Session)
	if err != nil {
		return "", err
	}
	for _, root := range roots {
		open.holding(root)
	}
	text, err := open.ask(func(p *project.Project) (string, error) { return recall.AtStop(p, agent) })
	if text != "" && !e.Mute {
		err = errors.Join(err, recall.SendBack(agent))
	}
	return text, err
}
