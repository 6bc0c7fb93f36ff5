package main

import (
	"os"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// scriptStep saves a step's script, and sets $GITHUB_ACTION_PATH as the runner would.
func scriptStep(ts *testscript.TestScript, args []string) {
	here, err := os.Getwd()
	ts.Check(err)
	ts.Setenv("GITHUB_ACTION_PATH", here+"/../..")
	var action struct {
		Runs struct{ Steps []struct{ ID, Run string } }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(here+"/../../action.yml")), &action))
	for _, step := range action.Runs.Steps {
		if step.ID == args[0] {
			ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(step.Run), 0o600))
			return
		}
	}
	ts.Fatalf("action.yml has no step %s", args[0])
}
