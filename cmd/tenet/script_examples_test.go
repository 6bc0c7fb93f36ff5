package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// An example is a line of the manual that calls tenet.
type example struct{ place, line string }

// scriptExamples runs the examples of the pages that match a glob, and requires that each exits with 0. Each code
// block runs in order, in a copy of $WORK/src. The script's prelude.sh is read first, with the line in $EXAMPLE.
func scriptExamples(ts *testscript.TestScript, args []string) {
	pages, err := filepath.Glob(filepath.Join("..", "..", args[0]))
	ts.Check(err)
	work, home := ts.Getenv("WORK"), ts.Getenv("HOME")
	ran, faults := 0, ""
	for _, page := range pages {
		for _, block := range exampleBlocks(ts, page) {
			for _, dir := range []string{filepath.Join(home, "src"), ts.Getenv("XDG_CONFIG_HOME")} {
				ts.Check(os.RemoveAll(dir))
			}
			ts.Check(os.CopyFS(filepath.Join(home, "src"), os.DirFS(filepath.Join(work, "src"))))
			ts.Check(ts.Chdir(filepath.Join(home, "src", "shop")))
			for _, e := range block {
				ts.Setenv("EXAMPLE", e.line)
				if err := ts.Exec("bash", "-eo", "pipefail", "-c", ". \"$WORK/prelude.sh\"\n"+e.line); err != nil {
					faults += fmt.Sprintf("\n%s: %s: %v\n%s%s", e.place, e.line, err, ts.ReadFile("stdout"), ts.ReadFile("stderr"))
				}
				ran++
			}
		}
	}
	if faults != "" || ran == 0 {
		ts.Fatalf("of %d examples, these failed:%s", ran, faults)
	}
}

// exampleBlocks returns the examples in each code block of a page that is indented, or fenced as sh.
func exampleBlocks(ts *testscript.TestScript, page string) (blocks [][]example) {
	text, err := os.ReadFile(page)
	ts.Check(err)
	callsTenet := regexp.MustCompile(`^ *(?:- )?((?:[\w ]+ \| )?tenet [a-z-].*)`)
	var block []example
	fenced := false
	for i, line := range strings.Split(string(text)+"\n", "\n") {
		fenced = line == "```sh" || fenced && line != "```"
		if !fenced && !strings.HasPrefix(line, "  ") {
			if block != nil {
				blocks, block = append(blocks, block), nil
			}
		} else if match := callsTenet.FindStringSubmatch(line); match != nil {
			block = append(block, example{fmt.Sprintf("%s:%d", filepath.Base(page), i+1), match[1]})
		}
	}
	return blocks
}
