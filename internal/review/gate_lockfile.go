package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/layout"
	"github.com/tenet/tenet/internal/manifest"
	"github.com/tenet/tenet/internal/tree"
)

// checkLockfile finds dependencies that changed while the project's lockfile stayed behind.
func checkLockfile(c *Change) Check {
	check := Check{Verdict: Pass, Detail: "no lockfile needs a change"}
	for _, f := range c.Files {
		if f.Status == Deleted || tree.IsFixture(f.Path) || manifest.Lockers(f.Path) == nil {
			continue
		}
		before, after := &manifest.Manifest{}, manifest.Read(f.Path, c.After(f))
		if f.Status != Added {
			before = manifest.Read(f.OldPath(), c.Before(f))
		}
		locks := c.locksOf(after)
		if before.Err != nil || len(locks) == 0 {
			continue
		}
		if after.Err != nil {
			check = check.lacking("a manifest does not parse", []finding.Place{{File: f.Path, Message: after.Err.Error()}}, "mend "+f.Path)
			continue
		}
		lock, behind, err := c.behind(before, after, locks)
		if err != nil {
			check = check.lacking("a lockfile could not be read", []finding.Place{unreadable(lock.path, err)}, fetchBlobs)
		}
		for _, edit := range behind {
			check.Evidence = append(check.Evidence, finding.Place{File: f.Path, Line: edit.Line, Message: describeEdit(edit) + ", but " + lock.path + " does not follow"})
		}
		if len(behind) > 0 && check.Verdict != Fail {
			run := layout.Command{Run: lock.Command, Dir: path.Dir(lock.path)}
			check.Verdict, check.Detail, check.Remedy = Fail, "dependencies changed in "+f.Path+" without "+lock.path, run.String()
		}
	}
	return check
}

type lockfile struct {
	manifest.Locker
	path string
}

// locksOf returns the lockfiles beside a manifest, or else those of its workspace.
func (c *Change) locksOf(m *manifest.Manifest) []lockfile {
	in := func(dir string) (found []lockfile) {
		for _, l := range manifest.Lockers(m.Path) {
			if name := path.Join(dir, l.File); c.Head.Tree.Lists(name) {
				found = append(found, lockfile{l, name})
			}
		}
		return found
	}
	found := in(path.Dir(m.Path))
	if found == nil && m.Ecosystem != manifest.Go { // each Go module has its own
		if w := c.workspaceOf(m); w != nil {
			return in(path.Dir(w.File))
		}
	}
	return found
}

// workspaceOf returns the workspace of the manifest's ecosystem that it belongs to or declares.
func (c *Change) workspaceOf(m *manifest.Manifest) *layout.Workspace {
	l, err := c.Head.Layout()
	if err != nil {
		return nil
	}
	for _, w := range slices.Backward(l.Workspaces) {
		declares := manifest.Read(w.File, nil).Ecosystem
		if path.Base(w.File) == "go.work" {
			declares = manifest.Go
		}
		if dir := path.Dir(m.Path); declares == m.Ecosystem && (slices.Contains(w.Members, dir) || path.Dir(w.File) == dir) {
			return &w
		}
	}
	return nil
}

// behind returns the edits that a lockfile has not followed. Of several lockfiles
// one may be a leftover, so it is enough that any follows.
func (c *Change) behind(before, after *manifest.Manifest, locks []lockfile) (first lockfile, behind []manifest.Edit, _ error) {
	edits := manifest.Edits(before, after)
	if len(edits) == 0 {
		return first, nil, nil
	}
	local := map[string]bool{}
	w := c.workspaceOf(after)
	for _, dir := range cmp.Or(w, &layout.Workspace{}).Members {
		name := path.Join(dir, path.Base(after.Path))
		data, _ := c.Head.Tree.Read(name) // without it, the member has no name
		local[manifest.Read(name, data).Name] = true
	}
	for _, lock := range locks {
		if _, edited := c.File(lock.path); edited && !lock.Exact() {
			return lock, nil, nil
		}
		data, err := c.Head.Tree.Read(lock.path)
		if err != nil {
			return lock, nil, err
		}
		if w != nil && after.Ecosystem == manifest.Go {
			shared, _ := c.Head.Tree.Read(w.File + ".sum") // a workspace need not have one
			data = slices.Concat(data, []byte("\n"), shared)
		}
		left := lock.Behind(after, edits, lock.path, data, func(name string) bool { return local[name] })
		if len(left) == 0 {
			return lock, nil, nil
		}
		if behind == nil {
			first, behind = lock, left
		}
	}
	return first, behind, nil
}

func describeEdit(edit manifest.Edit) string {
	switch {
	case edit.Added:
		return edit.Name + " was added"
	case edit.Removed:
		return edit.Name + " was removed"
	}
	return fmt.Sprintf("%s is now %s", edit.Name, cmp.Or(edit.Version, "at any version"))
}
