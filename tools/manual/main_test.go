package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/tenet/tenet/internal/cli"
)

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestTheReferenceIsCurrent(t *testing.T) {
	if read(t, "../../docs/commands.md") != reference() {
		t.Error("docs/commands.md is behind: go run ./tools/manual")
	}
}

// promised.txt lists the commands and flags of every release. Add to it; never take away.
func TestPromisedCommandsAndFlags(t *testing.T) {
	offered := map[string][]string{}
	for _, cmd := range commands(cli.Commands()) {
		name := cmd.CommandPath()
		offered[name] = []string{}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { offered[name] = append(offered[name], "--"+f.Name) })
	}
	for line := range strings.Lines(read(t, "testdata/promised.txt")) {
		name, flags, _ := strings.Cut(line, ":")
		if offered[name] == nil {
			t.Errorf("%s is gone", name)
		}
		for flag := range strings.FieldsSeq(flags) {
			if !slices.Contains(offered[name], flag) {
				t.Errorf("%s %s is gone", name, flag)
			}
		}
	}
}

// Every example in the manual, and so in --help, is a command line that tenet accepts.
func TestExamplesParse(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	examples := 0
	for _, page := range append(pages, "../../README.md") {
		for i, line := range strings.Split(read(t, page), "\n") {
			if !strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "$ ") {
				continue
			}
			for _, args := range tenetCalls(strings.TrimPrefix(line, "$ ")) {
				examples++
				cmd, rest, err := cli.Commands().Find(args)
				if err == nil {
					err = cmd.ParseFlags(rest)
				}
				if err == nil {
					err = cmd.ValidateArgs(cmd.Flags().Args())
				}
				if err != nil {
					t.Errorf("%s:%d: %v", filepath.Base(page), i+1, err)
				}
			}
		}
	}
	if examples < 100 {
		t.Errorf("found only %d examples", examples)
	}
}

// tenetCalls returns the arguments of each call of tenet in a line of shell.
func tenetCalls(line string) (calls [][]string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 1 && call.Args[0].Lit() == "tenet" && call.Args[1].Lit() != "hook" {
			args, _ := expand.Fields(&expand.Config{Env: expand.FuncEnviron(func(name string) string {
				return strings.TrimPrefix(name, "IFS") // any text will do for a variable
			})}, call.Args[1:]...)
			calls = append(calls, args)
		}
	}
	return calls
}
