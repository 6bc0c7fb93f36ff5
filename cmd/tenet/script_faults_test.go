package main

// These commands put every tenet command through one fault. They expect the repository of testdata/shop.txtar,
// and run each command behind the words of $THROUGH, if it is set.
//
//	shop DIR                 copy that repository, with a store and a history, to a folder whose name is shop
//	[!] reads [NAME...]      run every reading command. All but the named must answer as in the sound repository;
//	                         after "!", any may differ, or fail with a message
//	[!] writes [NAME...]     run every writing command in turn. All but the named must succeed; after "!", any may fail
//	                         with a message
//	starved BLOCKS           run every writing command under a file size limit: it succeeds, or changes nothing
//
// reads and writes leave all that was printed in stdout.

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

func (c call) answer(ts *testscript.TestScript) string {
	code, printed := c.run(ts)
	return fmt.Sprintf("exit code %d\n%s", code, unsteady().ReplaceAllString(printed, ""))
}

func scriptReads(ts *testscript.TestScript, neg bool, args []string) {
	var faults []byte
	for _, c := range readingCalls() {
		if got := c.answer(ts); !neg && !slices.Contains(args, c.name()) {
			faults = append(faults, diff.Diff("want", []byte(sound.answers[c]), string(c), []byte(got))...)
		}
	}
	if faults != nil {
		ts.Fatalf("%s", faults)
	}
}

// unsteady matches what two right answers may differ in: hashes, how much the cache had, and the width of a column of paths.
var unsteady = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[0-9a-f]{7,64}\b|(?m)^About \d+ tokens.*|PATH +`) })

func scriptWrites(ts *testscript.TestScript, neg bool, args []string) {
	for _, c := range writingCalls() {
		if code, printed := c.run(ts); code != 0 && !neg && !slices.Contains(args, c.name()) {
			ts.Fatalf("%s: exit code %d\n%s", c, code, printed)
		}
	}
}

func scriptStarved(ts *testscript.TestScript, args []string) {
	for _, c := range writingCalls() {
		before := snapshot(ts)
		code, printed := c.run(ts, "sh", "-c", "ulimit -f "+args[0]+`; exec "$@"`, "sh")
		if code == 0 {
			continue
		}
		// The three files of gate --report are written one by one.
		if code != 2 || !strings.Contains(printed, "file too large") || c.name() != "gate" && !maps.Equal(before, snapshot(ts)) {
			ts.Fatalf("%s: exit code %d, and it must change nothing\n%s", c, code, printed)
		}
		if code, printed = c.run(ts); code != 0 {
			ts.Fatalf("%s, with room again: exit code %d\n%s", c, code, printed)
		}
	}
}

// userFolders hold all that a writing command may change.
func userFolders(ts *testscript.TestScript) []string {
	return []string{ts.MkAbs("."), ts.MkAbs(".git/hooks"), ts.Getenv("XDG_CONFIG_HOME")}
}

// snapshot returns the content of each file in userFolders.
func snapshot(ts *testscript.TestScript) map[string]string {
	files := map[string]string{}
	for _, dir := range userFolders(ts) {
		_ = filepath.WalkDir(dir, func(name string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() && d.Name() == ".git" {
				return fs.SkipDir
			}
			if data, err := os.ReadFile(name); err == nil {
				files[name] = string(data)
			}
			return nil
		})
	}
	return files
}

// sound is the repository that no fault has touched, and its answers. The first script that needs it makes it.
var sound struct {
	sync.Once
	files   fstest.MapFS
	answers map[call]string
}

func scriptShop(ts *testscript.TestScript, args []string) {
	sound.Do(func() {
		dir, files, answers := filepath.Join(ts.Getenv("HOME"), "shop"), fstest.MapFS{}, map[call]string{}
		makeShop(ts, dir)
		ts.Check(os.RemoveAll(filepath.Join(dir, ".git", "tenet")))
		ts.Check(fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
			if err == nil {
				data, _ := os.ReadFile(filepath.Join(dir, name)) // a folder has none
				files[name] = &fstest.MapFile{Data: data, Mode: d.Type()}
			}
			return err
		}))
		here := ts.MkAbs(".")
		ts.Check(ts.Chdir(dir))
		for _, c := range readingCalls() {
			if answers[c] = c.answer(ts); strings.HasPrefix(answers[c], "exit code 2") {
				ts.Fatalf("%s: %s", c, answers[c])
			}
		}
		ts.Check(ts.Chdir(here))
		sound.files, sound.answers = files, answers
	})
	if sound.files == nil {
		ts.Fatalf("another script failed to make the repository")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[0]), sound.files))
}

func makeShop(ts *testscript.TestScript, dir string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "shop.txtar"))
	ts.Check(err)
	ts.Check(txtar.Write(archive, dir))
	git := func(args ...string) { ts.Check(ts.Exec("git", append([]string{"-C", dir}, args...)...)) }
	commit := func(message string) { git("add", "--all"); git("commit", "--quiet", "--message", message) }
	tenet := func(args ...string) { ts.Check(ts.Exec("tenet", append([]string{"-C", dir}, args...)...)) }
	git("init", "--quiet")
	git("config", "uploadpack.allowFilter", "true")
	commit("Start")
	tenet("init", "--tools", "claude", "--yes")
	tenet("note", "billing", "Fees round down.", "--anchor", "billing/fee.go#Fee")
	tenet("note", "web", "The page shows the fee.", "--anchor", "web/fee.ts#showFee")
	tenet("decide", "Use Postgres", "--why", "Transactions.", "--by", "agent")
	commit("Record")
	scriptReplace(ts, []string{filepath.Join(dir, "billing", "fee.go"), "/ 10000", "/ 1000"})
	git("mv", "web/fee.ts", "web/show.ts")
	scriptAppend(ts, []string{filepath.Join(dir, "web", "fee.ts"), `export const rate = 250\n`})
	commit("Raise the fee")
}
