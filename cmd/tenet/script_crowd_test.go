package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCrowd runs writers and readers at once, and kills some writers at random moments. It requires that every
// write which was acknowledged is in the store, and that no reader failed.
func scriptCrowd(ts *testscript.TestScript, _ bool, args []string) {
	const writers = 16
	kill := len(args) > 0 && args[0] == "kill"
	command := func(args ...string) *exec.Cmd { return tenetCommand(ts, args...) }
	began := time.Now()
	ts.Check(command("note", "notes/crowd", "First.", "--always").Run())
	span, random := time.Since(began), rand.New(rand.NewPCG(1, 2))

	var wg sync.WaitGroup
	acknowledged, faults := make([]string, writers), make([]string, 2*writers)
	for i := range writers {
		text := fmt.Sprintf("Written%v%d.", kill, i)
		writer := command([][]string{{"note", "notes/crowd", text}, {"decide", text, "--why", "Test.", "--by", "human"}, {"journal", text}}[i%3]...)
		delay := time.Duration(random.Float64() * 1.2 * float64(span))
		write := func() {
			err := writer.Start()
			if err == nil && kill {
				defer time.AfterFunc(delay, func() { _ = writer.Process.Kill() }).Stop()
			}
			if err = writer.Wait(); err == nil {
				acknowledged[i] = text
			} else if !kill {
				faults[i] = fmt.Sprint(writer.Args, err)
			}
		}
		if kill {
			write() // one at a time, so that the signal finds it at work and not waiting for the lock
			continue
		}
		wg.Go(write)
		wg.Go(func() {
			if out, err := command("list", "--json").Output(); err != nil || !json.Valid(out) || strings.Contains(string(out), "broken") {
				faults[writers+i] = fmt.Sprint(string(out), err)
			}
		})
	}
	wg.Wait()
	if fault := strings.Join(faults, ""); fault != "" {
		ts.Fatalf("%s", fault)
	}
	var all strings.Builder
	ts.Check(filepath.WalkDir(ts.MkAbs(".tenet"), func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(name); filepath.Ext(name) == ".md" || filepath.Ext(name) == ".tsv" {
			if all.Write(data); !strings.HasSuffix(string(data), "\n") {
				ts.Fatalf("%s is cut short", name)
			}
		}
		return err
	}))
	for _, text := range acknowledged {
		if !strings.Contains(all.String(), text) {
			ts.Fatalf("%q was acknowledged, and is not in the store", text)
		}
	}
}
