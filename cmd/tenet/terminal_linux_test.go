package main

// The scripts in testdata/terminal have one more command:
//
//	terminal N COMMAND [PROMPT KEYS]...
//
// It runs a shell command on a pseudo-terminal, and sends each KEYS once its PROMPT has
// appeared; the KEYS "SIGTERM" are that signal. It requires exit code N and the terminal
// as it was. What the screen showed becomes stdout. KEYS may hold the escapes of a Go string.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/unix"
)

func TestTerminal(t *testing.T) {
	commands := scriptCommands()
	commands["terminal"] = scriptTerminal
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "terminal"),
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			stayOffline(t, env)
			return isolate(env, t.TempDir())
		},
	})
}

func scriptTerminal(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 || len(args)%2 != 0 {
		ts.Fatalf("usage: terminal N COMMAND [PROMPT KEYS]...")
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	ts.Check(err)
	keyboard := os.NewFile(uintptr(fd), "/dev/ptmx")
	defer keyboard.Close()
	ts.Check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	ts.Check(err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	ts.Check(err)
	defer tty.Close()
	before, err := unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)
	ts.Check(err)

	pidFile := filepath.Join(ts.Getenv("HOME"), "pid")
	var screen strings.Builder
	typed := make(chan error, 1)
	go func() {
		typed <- converse(keyboard, &screen, pidFile, args[2:])
		keyboard.Close() // so that a program which still waits for a key ends
	}()
	runErr := ts.Exec("sh", "-c", fmt.Sprintf(`echo $$ >"$HOME/pid"; exec %s <>%s >&0 2>&0`, args[1], tty.Name()))
	after, stateErr := unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)
	tty.Close()
	err = <-typed
	fmt.Fprint(ts.Stdout(), strings.ReplaceAll(screen.String(), "\r\n", "\n"))
	ts.Check(errors.Join(err, stateErr))
	if (runErr == nil) != (args[0] == "0") || runErr != nil && runErr.Error() != "exit status "+args[0] {
		ts.Fatalf("want exit code %s, got %v", args[0], runErr)
	}
	if *after != *before {
		ts.Fatalf("the terminal was left as %+v, not %+v", after, before)
	}
}

// converse answers each prompt in turn, and then reads the screen until the terminal is closed.
func converse(keyboard *os.File, screen *strings.Builder, pidFile string, dialogue []string) error {
	if err := keyboard.SetDeadline(time.Now().Add(30 * time.Second)); err != nil {
		return err
	}
	for ; len(dialogue) > 0; dialogue = dialogue[2:] {
		for from := screen.Len(); !strings.HasSuffix(screen.String()[from:], dialogue[0]); {
			if _, err := io.CopyN(screen, keyboard, 1); err != nil {
				return fmt.Errorf("waiting for %q: %w", dialogue[0], err)
			}
		}
		if err := press(keyboard, pidFile, dialogue[1]); err != nil {
			return err
		}
	}
	if _, err := io.Copy(screen, keyboard); !errors.Is(err, unix.EIO) {
		return err
	}
	return nil
}

func press(keyboard *os.File, pidFile, keys string) error {
	if keys == "SIGTERM" {
		text, _ := os.ReadFile(pidFile) // Atoi fails without it
		pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil {
			return err
		}
		return unix.Kill(pid, unix.SIGTERM)
	}
	keys, err := strconv.Unquote(`"` + keys + `"`)
	if err != nil {
		return err
	}
	_, err = keyboard.WriteString(keys)
	return err
}
