package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptTranscript runs the console blocks of a page of the manual in one shell, and requires the output that they
// show. A "…" stands for any text within a line, or on a line of its own for any lines.
func scriptTranscript(ts *testscript.TestScript, args []string) {
	page, err := os.ReadFile(filepath.Join("..", "..", args[0]))
	ts.Check(err)
	const separator = "-- next --\n"
	var commands, patterns []string
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		for line := range strings.Lines(block[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				commands, patterns = append(commands, command), append(patterns, "")
			} else if line == "…\n" {
				patterns[len(patterns)-1] += `(.*\n)*`
			} else {
				patterns[len(patterns)-1] += strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")
			}
		}
	}
	shell, like := exec.Command("sh", "-c", strings.Join(commands, "echo '"+strings.TrimSpace(separator)+"'\n")), tenetCommand(ts)
	shell.Dir, shell.Env = like.Dir, like.Env
	out, _ := shell.CombinedOutput() // a finding gives exit code 1; the output tells
	outputs := strings.Split(string(out), separator)
	if len(commands) == 0 || len(outputs) != len(commands) {
		ts.Fatalf("%d commands gave:\n%s", len(commands), out)
	}
	for i, got := range outputs {
		if !regexp.MustCompile(`\A` + patterns[i] + `\z`).MatchString(got) {
			ts.Fatalf("$ %sprinted:\n%s", commands[i], got)
		}
	}
}
