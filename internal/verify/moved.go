package verify

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/claim"
	"github.com/tenet/tenet/internal/memory"
	"github.com/tenet/tenet/internal/syntax"
	"github.com/tenet/tenet/internal/tree"
)

// movedAnchor returns where a target that is gone now stands, unchanged. There
// must be exactly one such place, and it must not have been there before.
func (v *Verifier) movedAnchor(a AnchorState, old stampedVersion) (claim.Anchor, bool) {
	rows := a.Rows
	if len(rows) == 0 && old.target.Fingerprint != "" {
		rows = []memory.Row{{Fingerprint: old.target.Fingerprint}} // never stamped: go by its last version
	}
	if len(rows) == 0 {
		return claim.Anchor{}, false
	}
	places := append(v.renamedInFile(a.Anchor, rows, old), v.movedToOtherFile(a.Anchor, rows, old)...)
	if len(places) != 1 {
		return claim.Anchor{}, false
	}
	return places[0], true
}

func (v *Verifier) renamedInFile(a claim.Anchor, rows []memory.Row, old stampedVersion) []claim.Anchor {
	src := v.source(a.Path)
	if src.err != nil || src.dir {
		return nil
	}
	var places []claim.Anchor
	for _, target := range src.parsed().Targets() {
		to := claim.Anchor{Path: a.Path, Selector: target.Name, Test: a.Test}
		if now, ok := src.find(to); !ok || !vouched(rows, now.Fingerprint) {
			continue
		}
		isNew := false
		if old.at == "" {
			isNew = onlyRenamed(src.data, a.Selector, target.Name, rows)
		} else {
			// A symbol that came long after the other went is a coincidence.
			isNew = !v.existedAt(old.at, to) && (old.breaker == nil || v.existedAt(old.breaker.Hash, to))
		}
		if isNew {
			places = append(places, to)
		}
	}
	return places
}

// onlyRenamed proves a rename with no history: putting the old name back gives
// the very file that was stamped.
func onlyRenamed(data []byte, oldName, newName string, rows []memory.Row) bool {
	if oldParts, newParts := strings.Split(oldName, "."), strings.Split(newName, "."); len(oldParts) <= len(newParts) {
		for i, part := range newParts[len(newParts)-len(oldParts):] {
			data = regexp.MustCompile(`\b`+regexp.QuoteMeta(part)+`\b`).ReplaceAllLiteral(data, []byte(oldParts[i]))
		}
	}
	hash := memory.FileHash(data)
	return slices.ContainsFunc(rows, func(r memory.Row) bool { return r.FileHash == hash })
}

func (v *Verifier) movedToOtherFile(a claim.Anchor, rows []memory.Row, old stampedVersion) []claim.Anchor {
	candidates := keep(v.changedSince(old.at), func(file string) bool {
		return file != a.Path && !memory.InStore(file) && sameLanguage(file, a.Path)
	})
	name := []byte(lastName(a.Selector))
	if syntax.Detect(a.Path) == syntax.Markdown {
		name = nil // a heading's slug is not in its text
	}
	return slices.Concat(tree.Map(candidates, func(file string) []claim.Anchor {
		to := claim.Anchor{Path: file, Selector: a.Selector, Test: a.Test}
		data, err := v.read(file)
		if err != nil || !bytes.Contains(data, name) {
			return nil
		}
		if target, ok := v.newSource(file, data).find(to); !ok || !vouched(rows, target.Fingerprint) {
			return nil
		}
		if old.at != "" && v.existedAt(old.at, to) || old.at == "" && len(v.stamps.Rows(to.Target())) > 0 {
			return nil
		}
		return []claim.Anchor{to}
	})...)
}

func sameLanguage(a, b string) bool {
	language := syntax.Detect(a)
	return language == syntax.Detect(b) && (language != syntax.Text || path.Ext(a) == path.Ext(b))
}

func (v *Verifier) existedAt(commit string, a claim.Anchor) bool {
	_, ok := v.blob(a.Path, commit+":"+a.Path).find(a)
	return ok
}

// changedSince lists the files that differ from a commit's; all of them if the
// commit is "".
func (v *Verifier) changedSince(commit string) []string {
	files, _ := v.p.Tree.Files()
	if commit == "" || v.p.History().TreeAt(commit) == nil {
		return files
	}
	return keep(files, func(file string) bool {
		now := v.p.Tree.Blob(file)
		return now == "" || now != v.p.History().TreeAt(commit).Blob(file)
	})
}

// stampedRenames pairs the files that a note's scope rows name with the files
// that now have their content. It serves where there is no history.
func (v *Verifier) stampedRenames(n *memory.Note) (removed []string, renames map[string]string) {
	files, _ := v.p.Tree.Files()
	renames = map[string]string{}
	for old, rows := range v.scopeRows(n) {
		if !n.Scope.Covers(old) {
			continue
		}
		removed = append(removed, old)
		matches := keep(files, func(file string) bool {
			alike := path.Base(file) == path.Base(old) || old == n.Scope.Path && path.Ext(file) == path.Ext(old)
			return alike && slices.ContainsFunc(rows, func(r memory.Row) bool { return r.FileHash == v.fileHash(file) })
		})
		if len(matches) == 1 {
			renames[old] = matches[0]
		}
	}
	return removed, renames
}
