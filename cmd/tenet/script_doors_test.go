package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tenet/tenet"
)

// scriptSameAnswers requires that the Go API, the command line and MCP agree on a path and a task.
func scriptSameAnswers(ts *testscript.TestScript, args []string) {
	path, task := args[0], args[1]
	repo, err := tenet.Open(ts.MkAbs("."))
	ts.Check(err)
	type row struct{ ID, Path, File, Reason, Freshness, Name, Verdict string }
	var cli struct {
		Findings, Notes, Files, Checks []row
		Text, Verdict                  string
	}
	// ask fills cli, and returns the tool's text.
	ask := func(arguments map[string]any, command ...string) string {
		out, _ := tenetCommand(ts, append(command, "--json")...).Output() // findings give exit code 1
		cli.Findings, cli.Notes, cli.Files, cli.Checks = nil, nil, nil, nil
		ts.Check(json.Unmarshal(out, &cli))
		return callTool(ts, false, strings.Replace(command[0], "gate", "review", 1), arguments)
	}
	same := func(what string, api, rows []string, text string) {
		if len(api) == 0 || fmt.Sprint(api) != fmt.Sprint(rows) {
			ts.Fatalf("%s: the API gives %q, and the command %q", what, api, rows)
		}
		for _, item := range api {
			if !strings.Contains(text, item) {
				ts.Fatalf("%s: MCP lacks %q:\n%s", what, item, text)
			}
		}
	}

	text := ask(nil, "check")
	findings, err := repo.Check()
	ts.Check(err)
	same("check", mapped(findings, func(f tenet.Finding) string { return f.Reason + " " + f.File }), mapped(cli.Findings, func(r row) string { return r.Reason + " " + r.File }), text)

	text = ask(map[string]any{"paths": path}, "why", path)
	notes, err := repo.Why(path)
	ts.Check(err)
	same("why", mapped(notes, func(n tenet.Note) string { return n.ID + " (" + n.Freshness }), mapped(cli.Notes, func(r row) string { return r.ID + " (" + r.Freshness }), text)

	text = ask(map[string]any{"task": task}, "context", task)
	pack, err := repo.Context(task, 0)
	ts.Check(err)
	same("context", []string{pack.Text}, []string{cli.Text}, text)

	text = ask(map[string]any{"paths": path}, "impact", path)
	impact, err := repo.Impact(path)
	ts.Check(err)
	same("impact", impact.Files, mapped(cli.Files, func(r row) string { return r.Path }), text)

	text = ask(nil, "gate")
	verdict, _, err := repo.Gate("")
	ts.Check(err)
	same("gate", []string{"Gate: " + verdict}, []string{"Gate: " + cli.Verdict}, text)
}

func mapped[T any](items []T, text func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return texts
}
