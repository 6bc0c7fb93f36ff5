package recall

import (
	"slices"

	"github.com/tenet/tenet/internal/cache"
	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/verify"
)

// AtStart returns what the AGENTS.md block lacks: which of its lines are not
// fresh, the open conflicts, and the rules that it has no room for. For a main
// agent it also rebuilds the cached tables, and notes what is stale already, so
// that AtStop does not blame the session for it.
func AtStart(p *project.Project, a Agent) (string, error) {
	cfg, err := p.Config()
	if err != nil {
		return "", err
	}
	store, err := p.Store()
	if err != nil {
		return "", err
	}
	x := OpenIndex(p)
	defer x.Close()
	notes, err := claimHolders(p, store)
	if err != nil {
		return "", err
	}
	if a.ID == "" {
		cache.ExpireSessions()
		if err := x.refresh(); err != nil {
			return "", err
		}
	} else {
		notes = slices.DeleteFunc(notes, func(n *memory.Note) bool { return !n.RepoWide() })
	}
	lapses, err := x.lapses(notes)
	if err != nil {
		return "", err
	}

	text := startText(store, cfg, lapses)
	err = cache.WithSession(a.Session, func(s cache.Session) error {
		if err := excuse(s, p.Root, lapses); err != nil || text == "" {
			return err
		}
		// A resumed session still holds the text.
		key := cache.Digest(p.Root, text)
		shown, err := s.Members(a.shownSet())
		if err != nil || shown[key] {
			text = ""
			return err
		}
		return s.Add(a.shownSet(), key)
	})
	return text, err
}

func startText(store *memory.Store, cfg *config.Config, lapses []lapse) string {
	block := Block(store, cfg)
	doubtful := section{heading: "Rules in AGENTS.md that the code may no longer support:", urgent: true}
	for _, r := range block.Rules {
		if _, ok := worstLapse(r.Rule.Blocks, lapses); ok {
			doubtful.lines = append(doubtful.lines, ruleLine(r.Rule, lapses))
		}
	}
	conflicts := section{heading: "Open conflicts (`tenet show ID`):", urgent: true}
	for _, n := range store.Notes {
		if n.Kind == memory.KindConflict && store.InForce(n) {
			conflicts.lines = append(conflicts.lines, "- "+printable(n.ID)+": "+n.Summary())
		}
	}

	pinned := section{heading: "Pinned rules:", urgent: true}
	rules := section{heading: "Rules for the whole repository:"}
	decisions := section{heading: "Decisions:"}
	for _, r := range block.Overflow {
		into := &rules
		if r.Note.Pin {
			into = &pinned
		} else if r.Note.Kind == memory.KindDecision {
			into = &decisions
		}
		into.lines = append(into.lines, ruleLine(r.Rule, lapses))
	}
	if over := len(decisions.lines) - cfg.Budget.Decisions; over > 0 {
		decisions.lines, decisions.withheld = decisions.lines[:cfg.Budget.Decisions], over
	}

	sections := []section{pinned, doubtful, conflicts, rules, decisions}
	return pack(cfg.Budget.Session, "Project memory (tenet):", sections, func(count int) string {
		return finding.Plural(count, "more rule") + " left out: tenet why ."
	}).text
}

// claimHolders returns the notes in force and the instruction files. It runs git.
func claimHolders(p *project.Project, store *memory.Store) ([]*memory.Note, error) {
	instructions, err := verify.Instructions(p)
	return slices.DeleteFunc(slices.Concat(store.Notes, instructions), func(n *memory.Note) bool { return !store.InForce(n) }), err
}
