package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tenet/tenet/internal/project"
)

// choice adds a flag that takes one of a few words, and completes them.
func choice(cmd *cobra.Command, name, usage string, choices ...string) *string {
	var value string
	cmd.Flags().Var(&choiceValue{&value, choices}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag was just added
	return &value
}

type choiceValue struct {
	value   *string
	choices []string
}

func (c *choiceValue) String() string { return *c.value }

func (c *choiceValue) Type() string { return strings.Join(c.choices, "|") }

func (c *choiceValue) Set(text string) error {
	if !slices.Contains(c.choices, text) {
		return fmt.Errorf("must be one of %s", strings.Join(c.choices, ", "))
	}
	*c.value = text
	return nil
}

// A dayValue is a flag that takes a day, in UTC, or an instant.
type dayValue struct {
	at *time.Time
	// end makes a day stand for its end.
	end bool
}

func (d *dayValue) String() string { return "" }

func (d *dayValue) Type() string { return "YYYY-MM-DD" }

func (d *dayValue) Set(text string) (err error) {
	if *d.at, err = time.Parse(time.RFC3339, text); err == nil {
		return nil
	}
	if *d.at, err = time.Parse(time.DateOnly, text); err != nil {
		return errors.New("must be a day such as 2026-03-14")
	}
	if d.end {
		*d.at = d.at.AddDate(0, 0, 1)
	}
	return nil
}

// takes checks the number of arguments, and names them when it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: tenet %s", cmd.Use)
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q: tenet %s (put quotes around text with spaces)", args[most], cmd.Use)
		}
		return nil
	}
}

// completeNotes offers the ids of the notes.
func (a *app) completeNotes(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	if p, err := project.Open(a.dir); err == nil {
		if store, err := p.Store(); err == nil {
			for _, n := range store.Notes {
				ids = append(ids, n.ID)
			}
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
