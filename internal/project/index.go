package project

import (
	"sync"

	"github.com/tenet/tenet/internal/history"
	"github.com/tenet/tenet/internal/index"
)

// openIndex indexes the view's tree. The index's files stay open until the view is
// garbage.
func (p *Project) openIndex() (*index.Index, error) {
	return index.Open(p.Tree, index.Options{Worktree: p.WorktreeCache(), Shared: p.SharedCache(), Progress: p.Progress})
}

func (p *Project) completeIndex() (*index.Index, error) {
	x, err := p.Words()
	if err == nil {
		x.Complete()
	}
	return x, err
}

func (p *Project) loadRecent() *history.Recent {
	mark := ""
	if p.Git != nil && p.Tree.OnDisk() {
		mark = p.Git.HeadMark()
	} else {
		mark = p.Head()
	}
	reader := sync.OnceValue(index.NewReader)
	return history.LoadRecent(p.Git, mark, p.Head, func(message string) (terms []uint32) {
		reader().Text([]byte(message))
		for _, c := range reader().Take() {
			terms = append(terms, uint32(c.Term))
		}
		return terms
	})
}
