package review

import (
	"context"
	"fmt"
	"strings"

	"github.com/tenet/tenet/internal/screen"
)

// commentMarker starts the gate's comment. GitHub does not show it.
const commentMarker = "<!-- tenet:gate -->"

// A PullComment is a reviewer's comment on a line or a file. Anyone may have written it.
type PullComment struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Author is empty if the account was deleted.
	Author   string `json:"author,omitempty"`
	Body     string `json:"body"`
	URL      string `json:"url"`
	Resolved bool   `json:"resolved"`
	// Outdated says that the line has changed since.
	Outdated bool `json:"outdated"`
}

func (p *Pull) readComments() {
	threads, err := p.threads()
	if err != nil {
		p.Unread = withRemedy(err)
	}
	for _, t := range threads {
		for _, c := range t.Comments.Nodes {
			p.Comments = append(p.Comments, PullComment{
				File: t.Path, Line: t.Line, Author: c.Author.Login, URL: c.URL, Resolved: t.IsResolved, Outdated: t.IsOutdated,
				Body: screen.Mask(strings.ReplaceAll(c.Body, "\r\n", "\n")),
			})
		}
	}
}

// Comment keeps tenet's one comment on the pull request up to date, and says what it did.
// An error is for a warning: a fork's workflow may only read, and the verdict stands
// without the comment.
func Comment(c *Change, markdown string) (string, error) {
	if c == nil || c.Pull == nil || c.Pull.proposal == nil && c.Pull.err == nil {
		return "no pull request to comment on", nil
	}
	p := c.Pull
	did, err := "", p.err
	if err == nil {
		did, err = ask(p, func(ctx context.Context) (string, error) {
			return p.client.KeepComment(ctx, p.Number, commentMarker, markdown)
		})
	}
	if err != nil {
		return "", fmt.Errorf("no comment was written: %s", withRemedy(err))
	}
	return fmt.Sprintf("comment on pull request %d: %s", p.Number, did), nil
}
