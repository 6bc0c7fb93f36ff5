// Package mine proposes decisions from what was merged. It trusts what a diff
// shows over how a commit is worded, and never invents a reason.
package mine

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/cache"
	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
)

const gitAlone = "read git alone, with no pull request descriptions"

// A Request says what to mine.
type Request struct {
	// Commits is how many first-parent commits to read; 0 leaves it to the settings.
	Commits int
	// All keeps the hidden candidates too. Those already decided stay out.
	All      bool
	NoGitHub bool
}

// A Result is what history suggests, best first.
type Result struct {
	Candidates []Candidate `json:"candidates"`
	Branch     string      `json:"branch"`
	// Commits is how many were read.
	Commits int `json:"commits"`
	// Hidden counts the candidates that only All lists.
	Hidden int `json:"hidden"`
	// Notices say what could not be read.
	Notices []string `json:"notices"`
}

// Suggest mines the default branch, and leaves what it found in the cache for Lookup.
func Suggest(p *project.Project, req Request) (*Result, error) {
	if err := p.NeedGit(); err != nil {
		return nil, err
	}
	settings, err := p.Config()
	if err != nil {
		return nil, err
	}
	result := &Result{Candidates: []Candidate{}, Notices: []string{}}
	var tip string
	if result.Branch, tip = defaultTip(p); tip == "" {
		return result, nil
	}
	changes, err := readChanges(p, tip, max(cmp.Or(req.Commits, settings.Mine.Commits), 1))
	if err != nil {
		return nil, err
	}
	result.Commits = len(changes)
	notice := gitAlone
	if !req.NoGitHub {
		notice = addPulls(p, changes)
	}
	if notice != "" {
		result.Notices = append(result.Notices, notice)
	}
	all, notices, err := propose(p, tip, changes, settings.Mine)
	if err != nil {
		return nil, err
	}
	result.Notices = append(result.Notices, notices...)
	saveLast(p, all)
	for _, c := range all {
		if c.Hidden != "" {
			result.Hidden++
		}
		if c.Hidden == "" || req.All {
			result.Candidates = append(result.Candidates, c)
		}
	}
	return result, nil
}

// defaultTip returns the default branch and its newest commit in this clone.
func defaultTip(p *project.Project) (branch, tip string) {
	branch = p.Git.DefaultBranch()
	if branch == "" {
		return cmp.Or(p.Git.Branch(), "HEAD"), p.Head()
	}
	// Either may be absent.
	local, _ := p.Git.Resolve("refs/heads/" + branch)
	remote, _ := p.Git.Resolve("refs/remotes/origin/" + branch)
	if local != "" && remote != "" && local != remote {
		if base, _ := p.Git.MergeBase(local, remote); base == local {
			return branch, remote
		}
	}
	return branch, cmp.Or(local, remote, p.Head())
}

// Lookup returns the undecided mined candidate that a user means by name: its id,
// or a unique prefix of the id's last part. It returns nil if there is none.
func Lookup(p *project.Project, name string) (*memory.Draft, error) {
	if p.Git == nil {
		return nil, nil
	}
	store, err := p.Store()
	if err != nil {
		return nil, err
	}
	decided := func(c Candidate) bool { return store.Get(c.ID) != nil }
	if draft, err := pick(slices.DeleteFunc(loadLast(p), decided), name); draft != nil || err != nil {
		return draft, err
	}
	result, err := Suggest(p, Request{All: true, NoGitHub: true})
	if err != nil {
		return nil, err
	}
	return pick(result.Candidates, name)
}

func pick(candidates []Candidate, name string) (*memory.Draft, error) {
	prefix := memory.Decisions + strings.TrimPrefix(name, memory.Decisions)
	var ids []string
	var draft *memory.Draft
	for _, c := range candidates {
		if c.ID == prefix {
			return new(c.Draft()), nil
		}
		if prefix != memory.Decisions && strings.HasPrefix(c.ID, prefix) {
			ids, draft = append(ids, c.ID), new(c.Draft())
		}
	}
	if len(ids) > 1 {
		return nil, finding.Fail("ambiguous", "%q could be any of %s", name, strings.Join(ids, ", ")).WithHint("type more of the id")
	}
	return draft, nil
}

func lastRun(p *project.Project, candidates []Candidate) *cache.Table {
	return cache.Worktree(p.Root, p.Git.Dir).Table("candidates", cache.Build(), func() (cache.Rows, error) {
		data, err := json.Marshal(candidates)
		return cache.Rows{"all": data}, err
	})
}

func saveLast(p *project.Project, candidates []Candidate) {
	table := lastRun(p, candidates)
	defer table.Close()
	_ = table.Rebuild() // Lookup mines again without it
}

func loadLast(p *project.Project) []Candidate {
	table := lastRun(p, nil)
	defer table.Close()
	var candidates []Candidate
	if data, err := table.Get("all"); err != nil || json.Unmarshal(data, &candidates) != nil {
		return nil
	}
	return candidates
}
