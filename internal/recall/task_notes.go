package recall

import (
	"slices"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/tree"
	"github.com/tenet/tenet/internal/verify"
)

// taskNotes returns the notes in force that concern a task and its files: open
// conflicts and pinned notes, then by relation. Only screened text is kept.
func taskNotes(p *project.Project, task string, files []string) ([]RelatedNote, error) {
	store, err := p.Store()
	if err != nil || len(store.Notes) == 0 {
		return nil, err
	}
	v, err := verify.New(p)
	if err != nil {
		return nil, err
	}
	within := func(a claim.Anchor) bool { return slices.Contains(files, a.Path) }
	asked := claim.GistOf(task[:min(len(task), maxMatched)])
	related := map[Relation][]*memory.Note{}
	for _, n := range store.Notes {
		switch {
		case !store.InForce(n):
		case slices.ContainsFunc(files, n.Scope.Covers):
			related[Governs] = append(related[Governs], n)
		case hasAnchor(n, within) && !n.RepoWide():
			related[Anchored] = append(related[Anchored], n)
		case n.RepoWide():
			related[RepoWide] = append(related[RepoWide], n)
		case MatchesTask(n, asked):
			related[Matches] = append(related[Matches], n)
		}
	}
	sortNearest(related[Governs], files)
	var urgent, notes []RelatedNote
	for _, relation := range []Relation{Governs, Anchored, RepoWide, Matches} {
		for _, r := range tree.Map(related[relation], func(n *memory.Note) RelatedNote { return relate(v.State(n), relation, within) }) {
			if r = r.Screened(); r.Pin || r.Kind == memory.KindConflict {
				urgent = append(urgent, r)
			} else {
				notes = append(notes, r)
			}
		}
	}
	return append(urgent, notes...), nil
}

// maxMatched is how many bytes of a task are compared with notes.
const maxMatched = 2000

// MatchesTask reports whether one of a note's rules is clearly about a task.
func MatchesTask(n *memory.Note, task claim.Gist) bool {
	return slices.ContainsFunc(phrases(n), func(text string) bool { return task.Compare(claim.GistOf(text)).About() })
}

// phrases returns the texts of a note that a task is compared with.
func phrases(n *memory.Note) []string {
	texts := []string{n.Summary()}
	for _, r := range n.Rules() {
		if text := r.Blocks[0].Text; text != texts[0] {
			texts = append(texts, text)
		}
	}
	return texts
}

// Screened returns the note less the rules that may not be given to an agent.
func (n RelatedNote) Screened() RelatedNote {
	n.Rules = slices.DeleteFunc(n.Rules, func(r RelatedRule) bool { return r.hazardous })
	return n
}
