//go:build unix

// Speed measures tenet context on any git work tree, against Universal Ctags and
// git grep in the same run. It works on a copy, and leaves the tree as it was.
//
//	go run ./tools/speed [-tenet PROGRAM] [-task TEXT] [-word WORD] [-runs N] TREE
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tenet/tenet/tools/internal/bench"
)

func main() {
	tenet := flag.String("tenet", "tenet", "the program to measure")
	task := flag.String("task", "The connection is not closed when a request times out while reading the response body", "the task")
	word := flag.String("word", "timeout", "the word for git grep")
	runs := flag.Int("runs", 3, "cold runs; there are five times as many warm ones")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: speed [flags] TREE")
	}
	if err := measure(flag.Arg(0), *runs, []string{*tenet, "context", *task}, []string{"git", "grep", "-l", "-i", *word}); err != nil {
		log.Fatal(err)
	}
}

func measure(source string, runs int, context, grep []string) error {
	temp, err := os.MkdirTemp("", "speed")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	dir := filepath.Join(temp, "tree")
	if out, err := exec.Command("git", "clone", "--quiet", "--shared", source, dir).CombinedOutput(); err != nil {
		return fmt.Errorf("git clone: %s: %w", out, err)
	}
	syscall.Sync()
	bench.Settle()
	listed, err := exec.Command("git", "-C", dir, "ls-files", "-z", "*.go", "*.py", "*.c", "*.ts", "*.rs", "*.java").Output()
	if err != nil || len(listed) == 0 {
		return errors.Join(errors.New("the tree has no code to change"), err)
	}
	names := strings.Split(string(listed), "\x00")
	edited := filepath.Join(dir, names[len(names)/2-1])
	for _, c := range []struct {
		name   string
		runs   int
		peer   []string
		before func() error
	}{
		{"first", runs, []string{"ctags", "-R", "-f", filepath.Join(temp, "tags")}, func() error {
			return errors.Join(os.RemoveAll(filepath.Join(dir, ".git", "tenet")), os.RemoveAll(filepath.Join(temp, "tags")))
		}},
		{"warm", 5 * runs, grep, func() error { return nil }},
		{"one file changed", 5 * runs, grep, func() error {
			data, err := os.ReadFile(edited)
			return errors.Join(err, os.WriteFile(edited, append(data, '\n'), 0o600))
		}},
	} {
		var ours, theirs []bench.Cost
		for range c.runs {
			prepared := c.before()
			_, peer, peerErr := bench.Run(dir, "", c.peer...)
			_, own, ownErr := bench.Run(dir, "", context...)
			if err := errors.Join(prepared, peerErr, ownErr); err != nil {
				return err
			}
			ours, theirs = append(ours, own), append(theirs, peer)
		}
		own, peer := bench.Median(ours), bench.Median(theirs)
		fmt.Printf("%-17s %6d ms %4d MiB   %.2fx %s (%d ms)\n", c.name, own.Wall.Milliseconds(), own.Peak,
			own.Wall.Seconds()/peer.Wall.Seconds(), strings.Join(c.peer[:2], " "), peer.Wall.Milliseconds())
	}
	return nil
}
