package verify

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/git"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/tree"
)

// A fate is what became of a file or folder that is no longer there.
type fate struct {
	// now is its path today, or "" if it was deleted or split up.
	now string
	// by is the commit that removed it; nil if that is not committed or not known.
	by *git.Commit
}

// follow traces a missing path through renames, committed or not. It may recall
// more history, so it must not run in parallel.
func (v *Verifier) follow(name string) fate {
	var f fate
	if v.p.Head() == "" || v.treeAt(v.p.Head()) == nil {
		return f
	}
	head := v.treeAt(v.p.Head())
	const maxHops = 8
	for hop := 0; hop < maxHops && name != ""; hop++ {
		switch {
		case hop > 0 && v.p.Tree.Kind(name) != tree.Missing:
			f.now = name
			return f
		case head.Kind(name) != tree.Missing:
			files, _ := head.Files()
			name = destination(name, filesOf(files, name), v.uncommittedRenames(head, filesOf(files, name)))
		default:
			var by *git.Commit
			if name, by = v.committedRename(name); hop == 0 {
				f.by = by
			}
		}
	}
	return f
}

// committedRename returns the commit that removed a path, and where it put it.
func (v *Verifier) committedRename(name string) (string, *git.Commit) {
	v.recall([]string{name})
	var (
		by      *git.Commit
		removed []string
	)
	for _, t := range v.past.touches[name] {
		if t.Status == 'D' && (by == nil || t.commit == by) {
			by, removed = t.commit, append(removed, t.Path)
		}
	}
	if by == nil {
		return "", nil
	}
	renames := v.past.renames.get(by.Hash, func() map[string]string {
		renames, _ := v.p.Git.Renames(by.Parents[0], by.Hash) // with none, the path is just gone
		return renames
	})
	return destination(name, removed, renames), by
}

// uncommittedRenames pairs files of HEAD with new files that have their content,
// or else their name and most of their lines.
func (v *Verifier) uncommittedRenames(head *tree.Tree, removed []string) map[string]string {
	files, _ := v.p.Tree.Files()
	added := keep(files, func(file string) bool { return head.Kind(file) == tree.Missing })
	byHash := v.byHash(added)
	renames := map[string]string{}
	for _, old := range removed {
		data, err := head.Read(old)
		if err != nil {
			continue
		}
		matches := byHash[memory.FileHash(data)]
		if len(matches) != 1 {
			matches = keep(added, func(file string) bool {
				if path.Base(file) != path.Base(old) {
					return false
				}
				now, _ := v.read(file)
				return mostlySameLines(data, now)
			})
		}
		if len(matches) == 1 {
			renames[old] = matches[0]
		}
	}
	return renames
}

// stampedRenames pairs the files that a note's scope rows name with the files
// that now have their content. It serves where there is no history.
func (v *Verifier) stampedRenames(n *memory.Note) (removed []string, renames map[string]string) {
	files, _ := v.p.Tree.Files()
	renames = map[string]string{}
	for file, rows := range v.scopeRows(n) {
		if !n.Scope.Covers(file) {
			continue
		}
		removed = append(removed, file)
		byHash := v.byHash(keep(files, func(f string) bool {
			return path.Base(f) == path.Base(file) || file == n.Scope.Path && path.Ext(f) == path.Ext(file)
		}))
		for _, r := range rows {
			if matches := byHash[r.FileHash]; len(matches) == 1 {
				renames[file] = matches[0]
			}
		}
	}
	return removed, renames
}

func (v *Verifier) byHash(files []string) map[string][]string {
	byHash := map[string][]string{}
	for i, hash := range tree.Map(files, v.fileHash) {
		byHash[hash] = append(byHash[hash], files[i])
	}
	return byHash
}

// destination returns the one path that took more than half of what was removed
// from name, with its layout kept, or "".
func destination(name string, removed []string, renames map[string]string) string {
	votes := map[string]int{}
	for _, old := range removed {
		if to, kept := strings.CutSuffix(renames[old], strings.TrimPrefix(old, name)); kept && to != "" {
			votes[to]++
		}
	}
	for _, to := range slices.Sorted(maps.Keys(votes)) {
		if 2*votes[to] > len(removed) {
			return to
		}
	}
	return ""
}

// filesOf returns name if it is among the sorted files, else those below it.
func filesOf(files []string, name string) []string {
	if _, isFile := slices.BinarySearch(files, name); isFile {
		return []string{name}
	}
	return tree.Below(files, name)
}

func mostlySameLines(a, b []byte) bool {
	lines := map[string]int{}
	total, shared := 0, 0
	for line := range strings.Lines(string(a)) {
		lines[strings.TrimSpace(line)]++
		total++
	}
	for line := range strings.Lines(string(b)) {
		if total++; lines[strings.TrimSpace(line)] > 0 {
			lines[strings.TrimSpace(line)]--
			shared += 2
		}
	}
	return 2*shared > total
}
