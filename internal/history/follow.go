package history

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/git"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/tree"
)

// A Fate is what became of a file or folder that is no longer there.
type Fate struct {
	// Now is its path today, or "" if it was deleted or split up.
	Now string
	// By is the commit that removed it; nil if that is not committed or not known.
	By *git.Commit
}

// Follow traces a missing path through renames, committed or not.
func (h *History) Follow(name string) Fate {
	var fate Fate
	head := h.TreeAt(h.Head)
	if head == nil {
		return fate
	}
	const maxHops = 8
	for hop := 0; hop < maxHops && name != ""; hop++ {
		switch {
		case hop > 0 && h.now.Lists(name):
			fate.Now = name
			return fate
		case head.Lists(name):
			files, _ := head.Files()
			removed := tree.At(files, name)
			name = Destination(name, removed, h.uncommittedRenames(head, removed))
		default:
			step := Remember(h, []string{"fate", h.Head, name}, func() (Fate, bool) { return h.committedRename(name), true })
			if name = step.Now; hop == 0 {
				fate.By = step.By
			}
		}
	}
	return fate
}

// committedRename returns the commit that removed a path, and where it put it.
func (h *History) committedRename(name string) Fate {
	var by *git.Commit
	for t := range h.Touches(name) {
		if t.Status == 'D' {
			by = t.Commit
			break
		}
	}
	if by == nil {
		return Fate{}
	}
	var removed []string
	for _, c := range h.Changes(by) {
		if c.Status == 'D' && strings.HasPrefix(c.Path+"/", name+"/") {
			removed = append(removed, c.Path)
		}
	}
	renames := h.renames.Get(by.Hash, func() map[string]string {
		renames, _ := h.repo.Renames(by.Parents[0], by.Hash) // with none, the path is just gone
		return renames
	})
	return Fate{Destination(name, removed, renames), by}
}

// additions holds the files that HEAD lacks: by the hash of their content, and by
// their name and their folder with a final slash.
type additions struct{ byHash, near map[string][]string }

func (h *History) findAdditions() additions {
	added, head := additions{map[string][]string{}, map[string][]string{}}, h.TreeAt(h.Head)
	files, _ := h.now.Files() // with no listing, nothing is known to be renamed
	for _, file := range files {
		if head.Lists(file) {
			continue
		}
		if data, err := h.now.Read(file); err == nil {
			hash := memory.FileHash(data)
			added.byHash[hash] = append(added.byHash[hash], file)
			for _, key := range []string{path.Base(file), path.Dir(file) + "/"} {
				added.near[key] = append(added.near[key], file)
			}
		}
	}
	return added
}

// uncommittedRenames pairs files of HEAD with new files that have their content,
// or else their name or folder and most of their lines.
func (h *History) uncommittedRenames(head *tree.Tree, removed []string) map[string]string {
	added, renames := h.additions(), map[string]string{}
	for _, old := range removed {
		data, err := head.Read(old)
		if err != nil {
			continue
		}
		matches := added.byHash[memory.FileHash(data)]
		if len(matches) != 1 {
			matches = slices.DeleteFunc(slices.Concat(added.near[path.Base(old)], added.near[path.Dir(old)+"/"]), func(file string) bool {
				now, _ := h.now.Read(file)
				return overlap(strings.Split(string(data), "\n"), strings.Split(string(now), "\n")) <= 0.5
			})
		}
		if len(matches) == 1 {
			renames[old] = matches[0]
		}
	}
	return renames
}

// Destination returns the one path that took more than half of the files removed
// from name, with their layout kept, or "".
func Destination(name string, removed []string, renames map[string]string) string {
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

// overlap returns the share of their items that two lists have in common, from 0
// to 1. Blank items and the white space around an item do not count.
func overlap(a, b []string) float64 {
	unmatched := map[string]int{}
	total, shared := 0, 0
	for i, item := range slices.Concat(a, b) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		total++
		if i < len(a) {
			unmatched[item]++
		} else if unmatched[item] > 0 {
			unmatched[item]--
			shared += 2
		}
	}
	return float64(shared) / float64(max(total, 1))
}
