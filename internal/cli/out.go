package cli

import (
	"bytes"

	"github.com/tenet/tenet/internal/project"
	"github.com/tenet/tenet/internal/safefile"
)

// into runs print with its output going to a file, which is written whole or not
// at all. With no file, output goes where it would have. See project.Output for command.
func (a *app) into(file, command string, print func() error) error {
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
	if _, err := a.save(project.Output{File: file, Command: command, Data: text.Bytes()}); err != nil {
		return err
	}
	a.errOut.line("Wrote %s.", file)
	return err
}

// save writes an output, whose path starts where the user stands.
func (a *app) save(o project.Output) (*safefile.Plan, error) {
	p, err := project.Open(a.dir)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	return p.Save(o)
}
