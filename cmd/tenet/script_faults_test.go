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
	"bytes"

	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// A call is a command line, with "_" for a space inside a word.
type call string

func (c call) name() string { return strings.Fields(string(c))[0] }

func readingCalls() []call {
	return []call{
		"status", "check", "check --staged", "check --base HEAD~1", "why billing/fee.go", "context", "context round_the_fee", "search Fee",
		"list --claims", "show paths/billing", "journal", "conflict", "prompt fill", "prompt update", "export", "map", "map symbols", "report",
		"impact billing/fee.go", "review --base HEAD~1", "gate --base HEAD~1", "pre-commit", "suggest --no-github", "sync --check",
		"doctor --no-github", "hook claude",
	}
}

func writingCalls() []call {
	return []call{
		"init --tools all --ci --git-hook --yes",
		"note billing Refunds_keep_the_fee. --anchor billing/fee.go#Refund",
		"decide Use_SQLite --why One_node. --by agent", "approve use-sqlite --by human",
		"reject use-postgres --by human --reason No.",
		"journal Half_done.", "conflict Two_fees --at billing/fee.go --at web/fee.ts --fix Pick_one.", "conflict resolve two-fees --reason Picked.",
		"check --fix --fail-on never", "stamp --all --reason Holds.", "stamp --prune", "adopt --move",
		"config delivery files", "sync", "config mine.shown 20 --user", "repos add .",
		"export --out out/memory.json", "report --out out/report.md", "context fee --out out/pack.md", "review --base HEAD~1 --out out/review.md",
		"gate --base HEAD~1 --fail-on never --report out", "uninstall", "uninstall --purge --yes",
	}
}

// command prepares a call in the script's folder.
func (c call) command(ts *testscript.TestScript, through ...string) *exec.Cmd {
	args := strings.Fields(string(c))
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "_", " ")
	}
	cmd := tenetCommand(ts, args...)
	if through = append(through, strings.Fields(ts.Getenv("THROUGH"))...); len(through) > 0 {
		outer := exec.Command(through[0], slices.Concat(through[1:], []string{cmd.Path}, args)...)
		outer.Dir, outer.Env, cmd = cmd.Dir, cmd.Env, outer
	}
	if c.name() == "hook" {
		cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id": "%d", "hook_event_name": "PostToolUse", "tool_name": "Read",
			"tool_input": {"file_path": "billing/fee.go"}}`, sessions.Add(1)))
	}
	return cmd
}

// run returns a call's exit code and all that it printed. Whatever the fault, it must not crash or fail in silence.
func (c call) run(ts *testscript.TestScript, through ...string) (code int, printed string) {
	cmd := c.command(ts, through...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		ts.Fatalf("%s: %v", c, err)
	}
	code, printed = cmd.ProcessState.ExitCode(), strings.ReplaceAll(stdout.String()+stderr.String(), cmd.Dir, "ROOT")
	if code < 0 || code > 2 || code > 0 && printed == "" || strings.Contains(printed, "\ngoroutine ") {
		ts.Fatalf("%s: exit code %d\n%s", c, code, printed)
	}
	_, _ = fmt.Fprintf(ts.Stdout(), "$ %s: %d\n%s", c, code, printed)
	return code, printed
}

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

// unsteady matches what two right answers may differ in: hashes, and how much the cache had.
var unsteady = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[0-9a-f]{7,64}\b|(?m)^About \d+ tokens.*`) })

var sessions atomic.Int64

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
