package hook

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/host"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/recall"
	"github.com/tenet/tenet/internal/usage"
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
	case host.Other:
		return "", nil
	case host.Tool:
		calls := open.calls(e)
		return open.ask(func(p *project.Project) (string, error) { return recall.AfterCall(p, agent, calls[p]) })
	case host.Stop:
		return open.atStop(e, agent)
	default:
	}

	// The agent's state is one, however many projects lie below its folder.
	var err error
	switch e.Kind {
	case host.Delegate:
		return "", recall.Delegate(agent)
	case host.Return:
		return "", recall.Return(agent)
	case host.Restart:
		err = recall.Forget(agent, e.Source)
	case host.Reopen:
		err = recall.ForgetStart(agent)
	default:
	}
	if err != nil {
		return "", err
	}
	open.holding(e.Dir)
	return open.ask(func(p *project.Project) (string, error) {
		if e.Kind == host.Prompt {
			return recall.AtPrompt(p, agent, e.Prompt)
		}
		return recall.AtStart(p, agent)
	})
}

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

// projects are those that one event concerns and that have a store.
type projects []*project.Project

// holding returns the project of an absolute path, which need not exist, and the
// path from its root. It returns nil if that project has no store.
func (open *projects) holding(path string) (*project.Project, string) {
	dir := path
	p, err := project.Open(dir)
	for err != nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		p, err = project.Open(dir)
	}
	if err != nil {
		return nil, ""
	}
	name := filepath.ToSlash(filepath.Join(p.Dir, strings.TrimPrefix(path, dir)))
	if i := slices.IndexFunc(*open, func(q *project.Project) bool { return q.Root == p.Root }); i >= 0 {
		return (*open)[i], name
	}
	if !p.HasStore() {
		return nil, ""
	}
	// answer knows the name and the time, and adds them.
	p.Usage = usage.Begin(usage.Hook, "", time.Time{})
	*open = append(*open, p)
	return p, name
}

// calls shares a tool call out among the projects that it touched.
func (open *projects) calls(e host.Event) map[*project.Project]recall.Call {
	read, written := map[*project.Project][]string{}, map[*project.Project][]string{}
	for _, path := range e.Written {
		p, name := open.holding(path)
		written[p] = append(written[p], name)
	}
	for _, path := range e.Read {
		p, name := open.holding(path)
		read[p] = append(read[p], name)
	}
	if e.Opaque {
		for _, dir := range append(e.Entered, e.Dir) {
			open.holding(dir)
		}
	}
	calls := map[*project.Project]recall.Call{}
	for _, p := range *open {
		calls[p] = recall.Call{Read: read[p], Written: written[p], Opaque: e.Opaque, Ended: time.Now(), Duration: e.Duration}
	}
	return calls
}

// ask joins the texts of all the projects.
func (open *projects) ask(text func(*project.Project) (string, error)) (string, error) {
	var texts []string
	var faults []error
	for _, p := range *open {
		t, err := text(p)
		if err != nil {
			faults = append(faults, err)
		} else if t != "" {
			texts = append(texts, t)
			p.Usage.Count(claim.Tokens(t))
		}
	}
	return strings.Join(texts, "\n\n"), errors.Join(faults...)
}

func (open *projects) close() {
	for _, p := range *open {
		p.Close()
	}
}
