package recall

import (
	"strings"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/verify"
)

// A Relation says why a note concerns a path.
type Relation string

// The relations, in the order that Why lists them.
const (
	Governs  Relation = "governs"   // the note's scope holds the path
	RepoWide Relation = "repo-wide" // the note holds everywhere
	Anchored Relation = "anchored"  // some claims of the note rest on the path
	Matches  Relation = "matches"   // the note has the words of a task
)

// An Explanation is all that the project's memory says of one path.
type Explanation struct {
	Path  string        `json:"path"`
	Notes []RelatedNote `json:"notes"`
	// Unreadable lists the notes that cannot be read, and may concern the path.
	Unreadable []string `json:"unreadable"`
}

// A RelatedNote is a note that concerns a path.
type RelatedNote struct {
	ID        string           `json:"id"`
	File      string           `json:"file"`
	Kind      memory.Kind      `json:"kind"`
	Relation  Relation         `json:"relation"`
	Scope     string           `json:"scope,omitempty"`
	Pin       bool             `json:"pin,omitempty"`
	Freshness verify.Freshness `json:"freshness"`
	Summary   string           `json:"summary"`
	// Rules of an Anchored note are only those that rest on the path.
	Rules []RelatedRule `json:"rules"`

	// remark follows the freshness in a heading.
	remark string
}

// A RelatedRule is one rule of a RelatedNote.
type RelatedRule struct {
	Line int    `json:"line"`
	Text string `json:"text"`
	// Freshness is absent for a rule that is no claim and is not stamped for its text.
	Freshness verify.Freshness `json:"freshness,omitempty"`
	Anchors   []string         `json:"anchors"`
	Guards    []string         `json:"guards"`

	// hazardous says that no agent may be given it.
	hazardous bool
}

// Why returns the notes in force that concern a file or folder, which need not
// exist: those that govern it, nearest first, then the repo-wide ones, then any
// other with a claim anchored at or below it. It uses no cached table.
func Why(p *project.Project, name string) (*Explanation, error) {
	store, notes, v, err := loadClaims(p)
	if err != nil {
		return nil, err
	}
	within := func(a claim.Anchor) bool { return a.Path == name || strings.HasPrefix(a.Path, name+"/") }
	related := map[Relation][]*memory.Note{}
	for _, n := range notes {
		stored := n.Kind != memory.KindInstructions
		switch {
		case stored && n.Scope.Covers(name):
			related[Governs] = append(related[Governs], n)
		case stored && n.RepoWide():
			related[RepoWide] = append(related[RepoWide], n)
		case hasAnchor(n, within):
			related[Anchored] = append(related[Anchored], n)
		}
	}
	sortNearest(related[Governs], []string{name})

	out := &Explanation{Path: name, Notes: []RelatedNote{}, Unreadable: []string{}}
	for _, relation := range []Relation{Governs, RepoWide, Anchored} {
		for _, n := range related[relation] {
			out.Notes = append(out.Notes, relate(v.State(n), relation, within))
		}
	}
	for _, n := range store.Notes {
		if n.Unreadable && (n.Scope.Path == "" || n.Scope.Covers(name)) {
			out.Unreadable = append(out.Unreadable, n.File)
		}
	}
	return out, nil
}

// loadClaims returns the store, all that may hold a claim in force, and a verifier for those.
func loadClaims(p *project.Project) (*memory.Store, []*memory.Note, *verify.Verifier, error) {
	store, err := p.Store()
	if err != nil {
		return nil, nil, nil, err
	}
	notes, err := claimHolders(p, store)
	if err != nil {
		return nil, nil, nil, err
	}
	v, err := verify.New(p)
	return store, notes, v, err
}

func relate(state verify.NoteState, relation Relation, within func(claim.Anchor) bool) RelatedNote {
	n := state.Note
	out := RelatedNote{
		ID: n.ID, File: n.File, Kind: n.Kind, Relation: relation, Scope: n.Scope.String(), Pin: n.Pin,
		Freshness: state.Freshness, Summary: n.Summary(), Rules: []RelatedRule{},
	}
	for _, rule := range n.Doc.Rules() {
		r := RelatedRule{Line: rule.Blocks[0].Line, Text: rule.Text, Anchors: []string{}, Guards: []string{}, hazardous: !n.Safe(rule.Blocks...)}
		wanted := relation != Anchored
		for _, b := range rule.Blocks {
			for _, a := range b.Marker.Anchors {
				r.Anchors, wanted = append(r.Anchors, a.Target()), wanted || within(a)
			}
			for _, g := range b.Marker.Guards {
				r.Guards = append(r.Guards, g.Word())
			}
		}
		if len(state.ClaimsOf(rule)) > 0 {
			r.Freshness = state.Of(rule)
		}
		if wanted {
			out.Rules = append(out.Rules, r)
		}
	}
	return out
}
