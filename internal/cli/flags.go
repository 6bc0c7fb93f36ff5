package cli

import (
	"fmt"
	"slices"
	"strings"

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
