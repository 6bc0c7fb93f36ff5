package recall

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/cache"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/tree"
	"github.com/tenet/tenet/internal/verify"
)

// An Index finds the notes and stamps that concern a path without reading the
// whole store, and starts no git. It is not safe for concurrent use.
type Index struct {
	p *project.Project
	// store is what a table is built from, when one must be.
	store         func() (*memory.Store, error)
	scopes, terms *cache.Table
	stamps        *stampIndex
	// notes holds each file that was read; nil stands for one not in force.
	notes map[string]*memory.Note
}

// OpenIndex returns the index of a work tree. The caller must close it.
func OpenIndex(p *project.Project) *Index {
	gitDir := ""
	if p.Git != nil {
		gitDir = p.Git.Dir
	}
	c := cache.Worktree(p.Root, gitDir)
	x := &Index{
		p:      p,
		store:  func() (*memory.Store, error) { return storeWithoutGit(p) },
		stamps: &stampIndex{p: p, cache: c},
		notes:  map[string]*memory.Note{},
	}
	from := func(build func(*memory.Store) cache.Rows) func() (cache.Rows, error) {
		return func() (cache.Rows, error) {
			store, err := x.store()
			if err != nil {
				return nil, err
			}
			return build(store), nil
		}
	}
	tag := scopesTag(p)
	x.scopes = c.Table("scopes", tag, from(func(store *memory.Store) cache.Rows { return buildScopes(p, store) }))
	x.terms = c.Table("terms", termsVersion+" "+tag, from(buildTerms))
	return x
}

// Close releases the index's files.
func (x *Index) Close() {
	x.scopes.Close()
	x.terms.Close()
	if x.stamps.table != nil {
		x.stamps.table.Close()
	}
}

// Refresh rebuilds the cached tables from the files now on disk. Whatever writes
// a note or a stamp calls it afterwards, so that the hook need not.
func Refresh(p *project.Project) error {
	if p = p.Reopen(); !p.HasStore() {
		return nil
	}
	x := OpenIndex(p)
	defer x.Close()
	return x.refresh()
}

// refresh, unlike the rest of an Index, may start git.
func (x *Index) refresh() error {
	x.store = x.p.Store
	store, err := x.store()
	if err != nil {
		return err
	}
	if err := errors.Join(saveModules(x.p, store), x.scopes.Rebuild()); err != nil {
		return err
	}
	if cfg, _ := x.p.Config(); cfg.PromptNotes == "on" { // the store could not be read without them
		if err := x.terms.Rebuild(); err != nil {
			return err
		}
	}
	table, err := x.stamps.open()
	if err != nil {
		return err
	}
	return table.Rebuild()
}

// Governing returns the notes in force whose scope holds any of the paths,
// nearest first. Repo-wide notes are not among them.
func (x *Index) Governing(names ...string) ([]*memory.Note, error) {
	var notes []*memory.Note
	for _, name := range names {
		files, err := hinted(x.scopes.Get, scopeRows, name)
		if err != nil {
			return nil, err
		}
		for _, above := range ancestors(name) {
			files = append(files, memory.FileOf(memory.PathID(above)))
		}
		found, err := x.read(files)
		if err != nil {
			return nil, err
		}
		for _, n := range found {
			if n.Scope.Covers(name) && !slices.Contains(notes, n) {
				notes = append(notes, n)
			}
		}
	}
	sortNearest(notes, names)
	return notes, nil
}

// guarding returns the notes in force that may have a guard over a file.
func (x *Index) guarding(name string) ([]*memory.Note, error) {
	files, err := hinted(x.scopes.Get, guardRows, name)
	if err != nil {
		return nil, err
	}
	return x.read(files)
}

// read returns those of the files that hold a note in force.
func (x *Index) read(files []string) ([]*memory.Note, error) {
	var notes []*memory.Note
	for _, file := range files {
		n, seen := x.notes[file]
		if !seen {
			n = memory.ReadNote(x.p.Tree, file)
			if n != nil && !new(memory.Store).InForce(n) {
				n = nil
			}
			if n != nil && n.Scope.Module != "" {
				if row, err := x.scopes.Get(moduleRows + sep + n.Scope.Module); err != nil {
					return nil, err
				} else if row != nil {
					n.Scope.Roots = strings.Split(string(row), sep)
				}
			}
			if n != nil && n.Kind == memory.KindDecision {
				if row, err := x.scopes.Get(supersededRows + sep + n.ID); err != nil {
					return nil, err
				} else if row != nil {
					n = nil
				}
			}
			x.notes[file] = n
		}
		if n != nil {
			notes = append(notes, n)
		}
	}
	return notes, nil
}

// sortNearest orders notes by how few folders lie between their scope and one of
// the paths. A path note goes before a glob that starts in the same folder.
func sortNearest(notes []*memory.Note, names []string) {
	ranks := make(map[*memory.Note]int, len(notes))
	for _, n := range notes {
		var candidates []int
		for _, name := range names {
			steps := func(base string) int { return len(ancestors(name)) - len(ancestors(base)) }
			if n.Scope.Path != "" && n.Scope.Covers(name) {
				candidates = append(candidates, 2*steps(n.Scope.Path))
			}
			for _, glob := range n.Scope.Patterns() {
				if tree.Match(glob, name) {
					candidates = append(candidates, 2*steps(tree.GlobBase(glob))+1)
				}
			}
		}
		if len(candidates) > 0 {
			ranks[n] = slices.Min(candidates)
		}
	}
	slices.SortFunc(notes, func(a, b *memory.Note) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(a.ID, b.ID))
	})
}

// rootInstructions returns the instruction files at the root, which unlike the
// others can be found without git.
func rootInstructions(p *project.Project) []*memory.Note {
	entries, _ := os.ReadDir(p.Root) // What cannot be listed holds no rules to enforce.
	var notes []*memory.Note
	for _, e := range entries {
		if e.Type().IsRegular() && verify.IsInstructions(e.Name()) {
			if n := memory.ReadNote(p.Tree, e.Name()); n != nil && !n.Unreadable {
				notes = append(notes, n)
			}
		}
	}
	return notes
}
