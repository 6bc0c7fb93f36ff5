package cli

import (
	"bytes"
	"path/filepath"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/safefile"
)

// into runs print with its output going to a file, which is written whole or not
// at all. With no file, output goes where it would have.
func (a *app) into(file string, print func() error) error {
	if file == "" || file == "-" {
		return print()
	}
	var text bytes.Buffer
	out := a.out
	a.out = newPrinter(&text)
	err := print()
	if a.out = out; text.Len() == 0 {
		return err
	}
	path := file
	if !filepath.IsAbs(path) {
		path = filepath.Join(a.dir, file)
	}
	if err := safefile.Write(path, text.Bytes(), 0o666); err != nil {
		return finding.Fail("unwritable", "cannot write %s: %w", file, safefile.Cause(err))
	}
	a.errOut.line("Wrote %s.", file)
	return err
}
