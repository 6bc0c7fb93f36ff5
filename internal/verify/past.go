package verify

import (
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/git"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/syntax"
	"github.com/tenet/tenet/internal/tree"
)

// maxVersions bounds how many old versions of one file are parsed.
const maxVersions = 300

// past is what has been read of history. History only explains a finding: it
// never decides a claim's freshness.
type past struct {
	// touches holds, for each path given to recall, the commits that changed it
	// or what is below it, newest first.
	touches map[string][]touch
	blobs   memo[[2]string, *source]
	trees   memo[string, *tree.Tree]
	renames memo[string, map[string]string]
}

// A touch is one commit's change to one file.
type touch struct {
	commit *git.Commit
	git.Change
}

// recall reads the history of these files and folders in one pass. It must not
// run at the same time as anything that reads the past.
func (v *Verifier) recall(paths []string) {
	if v.past.touches == nil {
		v.past.touches = map[string][]touch{}
	}
	wanted := map[string]bool{}
	paths = keep(paths, func(name string) bool {
		_, known := v.past.touches[name]
		if !known {
			wanted[name], v.past.touches[name] = true, nil
		}
		return !known
	})
	if len(paths) == 0 || v.p.Head() == "" {
		return
	}
	for commit, err := range v.p.Git.Log(git.LogOptions{Revisions: []string{v.p.Head()}, Paths: paths}) {
		if err != nil {
			return // what was read still explains something
		}
		for _, change := range commit.Changes {
			for name := change.Path; name != ""; name = name[:max(0, strings.LastIndexByte(name, '/'))] {
				if wanted[name] {
					v.past.touches[name] = append(v.past.touches[name], touch{&commit, change})
				}
			}
		}
	}
}

// blob returns an old version of a file. object is a hash or COMMIT:PATH.
func (v *Verifier) blob(name, object string) *source {
	return v.past.blobs.get([2]string{name, object}, func() *source {
		if object == "" {
			return &source{err: git.ErrMissing}
		}
		data, err := v.p.Objects.Read(object)
		if err != nil {
			return &source{err: err}
		}
		return newSource(name, data)
	})
}

// treeAt returns the files of a commit, or nil.
func (v *Verifier) treeAt(commit string) *tree.Tree {
	return v.past.trees.get(commit, func() *tree.Tree {
		t, _ := tree.Commit(v.p.Git, v.p.Objects, commit)
		return t
	})
}

// A stampedVersion is the code as it was stamped, found again in history.
type stampedVersion struct {
	target syntax.Target
	// at is a commit that holds it, or "" if it was only staged.
	at string
	// breaker is the commit that changed it; nil if the change is not committed.
	breaker *git.Commit
}

// stampedVersion looks for the latest version of an anchor's target that one of
// the rows vouches for. The anchor's path must have been recalled.
func (v *Verifier) stampedVersion(a claim.Anchor, rows []memory.Row) (stampedVersion, bool) {
	if v.p.Head() == "" {
		return stampedVersion{}, false
	}
	in := func(object string) (syntax.Target, bool) {
		target, ok := v.blob(a.Path, object).find(a)
		return target, ok && (len(rows) == 0 || vouched(rows, target.Fingerprint))
	}
	if target, ok := in(v.p.Head() + ":" + a.Path); ok {
		return stampedVersion{target: target, at: v.p.Head()}, true
	}
	if entry, listed := v.p.Tree.Entry(a.Path); listed {
		if target, ok := in(entry.Blob); ok {
			return stampedVersion{target: target}, true
		}
	}
	touches := v.past.touches[a.Path]
	for _, t := range touches[:min(len(touches), maxVersions)] {
		if t.Path != a.Path {
			continue
		}
		if target, ok := in(t.After); ok {
			return stampedVersion{target: target, at: t.commit.Hash}, true // a merge changed it
		}
		if target, ok := in(t.Before); ok {
			return stampedVersion{target, t.commit.Parents[0], t.commit}, true
		}
	}
	return stampedVersion{}, false
}

func vouched(rows []memory.Row, fingerprint string) bool {
	return slices.ContainsFunc(rows, func(r memory.Row) bool { return r.Fingerprint == fingerprint })
}

// shallow reports whether this clone lacks some of its history.
func (v *Verifier) shallow() bool { return v.p.Git != nil && len(v.p.Git.Shallow()) > 0 }

const fetchHistory = "git fetch --unshallow"
