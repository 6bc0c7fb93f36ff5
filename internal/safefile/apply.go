package safefile

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/tenet/tenet/internal/finding"
)

// Apply makes the changes. Every new content is on disk before the first file is
// replaced, so a full disk or a read-only folder changes nothing. The caller holds
// the lock.
func (p *Plan) Apply() (err error) {
	p.sweep()
	changes := p.Changes()
	temps := make([]string, len(changes))
	defer func() {
		for i, temp := range temps {
			if err != nil && temp != "" {
				_ = os.Remove(temp) // it is gone if it was put in place
			}
			if err != nil && changes[i].Action == Create {
				p.prune(changes[i].Path)
			}
		}
	}()
	for i, c := range changes {
		if c.Action == Create || c.Action == Update {
			if temps[i], err = p.stage(c); err != nil {
				return unwritable(c, err).WithHint("nothing was changed; check the folder's permissions and the free space on the disk")
			}
		}
	}
	for i, c := range changes {
		if err := p.commit(c, temps[i]); err != nil {
			return unwritable(c, err).WithHint("check the folder's permissions and the free space on the disk, then run the command again")
		}
	}
	return nil
}

func unwritable(c Change, err error) *finding.Failure {
	return finding.Fail("unwritable", "cannot %s %s: %w", c.Action, c.Path, Cause(err))
}

func (p *Plan) stage(c Change) (temp string, err error) {
	perm := fs.FileMode(0o666)
	if c.executable {
		perm = 0o777
	}
	// A file that is created may take the place of one that has yet to move away.
	return stage(filepath.Join(p.root, c.Path), c.after, staging{perm: perm, keepMode: c.Action == Update, durable: true})
}

func (p *Plan) commit(c Change, temp string) error {
	file := filepath.Join(p.root, c.Path)
	switch c.Action {
	case Move:
		return p.move(c)
	case Remove:
		if err := os.Remove(file); err != nil {
			return err
		}
		p.prune(c.Path)
	default:
		if err := atomic.ReplaceFile(temp, file); err != nil {
			return err
		}
		syncDir(filepath.Dir(file))
	}
	return nil
}

// prune removes the empty folders above a file.
func (p *Plan) prune(name string) {
	for dir := path.Dir(name); dir != "." && path.Base(dir) != ".."; dir = path.Dir(dir) {
		abs := filepath.Join(p.root, dir)
		if info, err := os.Lstat(abs); err != nil || !info.IsDir() || os.Remove(abs) != nil {
			return
		}
	}
}

// sweep removes the temporary files that a killed command left in the folders that
// the plan has looked at.
func (p *Plan) sweep() {
	swept := map[string]bool{}
	for _, c := range p.changes {
		dir := filepath.Join(p.root, path.Dir(c.Path))
		if swept[dir] {
			continue
		}
		swept[dir] = true
		entries, _ := os.ReadDir(dir) // a new folder has none
		for _, e := range entries {
			if IsTemp(e.Name()) {
				_ = os.Remove(filepath.Join(dir, e.Name())) // the next command tries again
			}
		}
	}
}
