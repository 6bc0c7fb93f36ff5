package wire

import (
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
)

// An InitRequest says which agent tools to set up.
type InitRequest struct {
	// Tools holds names, or "all" or "none". Nil means the saved choice, and
	// the tools that are detected if there is none.
	Tools []string
	// Prune takes out what tenet added for every tool that is not chosen.
	Prune bool
	// CI adds a GitHub Actions workflow that runs the gate.
	CI bool
}

// A Setup is what Init planned, besides the changes.
type Setup struct {
	Tools   []Tool `json:"tools"`
	Skipped []Skip `json:"skipped"`
	// Leftover lists the files that Prune would change.
	Leftover []string `json:"leftover"`
	// Advice says what the user must still do for the tools to work.
	Advice []string `json:"advice"`
}

// Init adds to a plan the store, the choice of tools, and all that Sync generates.
func Init(p *project.Project, plan *safefile.Plan, req InitRequest) (*Setup, error) {
	cfg, err := saveChoice(p, plan, req.Tools)
	if err != nil {
		return nil, err
	}
	setup := &Setup{Tools: toolsNamed(cfg.Tools), Skipped: []Skip{}, Leftover: []string{}, Advice: []string{}}
	// Cutting comes first, so that a piece which a chosen tool shares is put back.
	for _, tool := range toolsWhere(func(t Tool) bool { return !slices.Contains(cfg.Tools, t.Name) }) {
		for _, pc := range tool.pieces(plan, cfg) {
			switch o := try(plan, pc.file, pc.cut); {
			case !req.Prune && o.differs():
				setup.Leftover = append(setup.Leftover, pc.file)
			case req.Prune && o.skip != nil:
				setup.Skipped = append(setup.Skipped, *o.skip)
			case req.Prune:
				if err := o.plan(plan, pc.file); err != nil {
					return nil, err
				}
			}
		}
	}
	skipped, err := generate(p, plan, cfg)
	setup.Skipped = append(setup.Skipped, skipped...)
	for _, tool := range setup.Tools {
		setup.Advice = append(setup.Advice, tool.advice(plan)...)
	}
	if req.CI && err == nil {
		err = addWorkflow(p, plan, setup)
	}
	return setup, err
}

// saveChoice plans the store and its tools setting, and returns the settings
// with that choice.
func saveChoice(p *project.Project, plan *safefile.Plan, typed []string) (*config.Config, error) {
	if err := memory.Create(plan); err != nil {
		return nil, err
	}
	cfg, data, err := plannedConfig(plan)
	if err != nil {
		return nil, err
	}
	names := cfg.Tools
	switch {
	case typed != nil:
		if names, err = parseTools(typed); err != nil {
			return nil, err
		}
	case cfg.Origin("tools") == config.FromDefault:
		names = namesOf(toolsWhere(func(t Tool) bool { return t.detected(p.Tree) }))
	}
	if Initialized(cfg) && slices.Equal(names, cfg.Tools) {
		return cfg, nil
	}
	setting, err := cfg.Find("tools")
	if err == nil {
		err = setting.Set(strings.Join(names, ","))
	}
	if err == nil {
		data, err = config.Put(config.File, data, setting.Key, setting.TOML())
	}
	if err != nil {
		return nil, err
	}
	return cfg, plan.Write(config.File, data)
}
