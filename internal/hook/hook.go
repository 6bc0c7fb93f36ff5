// Package hook is the door through which an agent tool calls tenet, on every
// tool call. Whatever goes wrong, it prints nothing and lets the agent work on;
// the fault is logged instead.
package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/tenet/tenet/internal/cache"
	"github.com/tenet/tenet/internal/host"
	"github.com/tenet/tenet/internal/safefile"
)

const (
	// maxPayload leaves room for a payload that quotes a large file twice.
	maxPayload = 64 << 20
	inputWait  = 2 * time.Second
	// workWait is below the time after which an agent tool kills its hooks,
	// which it would report to the user.
	workWait = 7 * time.Second
)

// Run answers one event for `tenet hook HOST [EVENT]`; args starts at HOST. The
// caller must then exit with status 0, since Run abandons work that overruns.
func Run(args []string, stdin io.Reader, stdout io.Writer) {
	if err := run(args, stdin, stdout); err != nil {
		dir, _ := os.Getwd()
		cache.LogFault(cache.Fault{Time: time.Now(), Dir: dir, Command: strings.Join(args, " "), Message: err.Error()})
	}
}

func run(args []string, stdin io.Reader, stdout io.Writer) error {
	began := time.Now()
	if len(args) == 0 {
		return errors.New("no agent tool was named")
	}
	tool, ok := host.Lookup(args[0])
	if !ok {
		return fmt.Errorf("unknown agent tool %q", args[0])
	}
	var name string
	if len(args) > 1 {
		name = args[1]
	}

	// One JSON value is read, and not all input, which may never end.
	payload, err := within(inputWait, func() ([]byte, error) {
		var payload json.RawMessage
		input := &io.LimitedReader{R: stdin, N: maxPayload}
		err := json.NewDecoder(input).Decode(&payload)
		if err != nil && input.N == 0 {
			err = fmt.Errorf("it is larger than %d MiB", maxPayload>>20)
		}
		return payload, err
	})
	if err != nil {
		return fmt.Errorf("read the event: %w", err)
	}

	reply, err := within(workWait, func() ([]byte, error) {
		if err := safefile.CheckJSON(payload); err != nil {
			return nil, fmt.Errorf("read the event: %w", err)
		}
		event, err := tool.Decode(payload, name)
		if err != nil {
			return nil, err
		}
		// A fault in one repository does not hold back another's text.
		text, fault := answer(event, began)
		if text == "" {
			return nil, fault
		}
		reply, err := event.Reply(text)
		return reply, errors.Join(fault, err)
	})
	if len(reply) > 0 {
		_, writeErr := stdout.Write(reply)
		err = errors.Join(err, writeErr)
	}
	return err
}

// within runs work, and turns a panic or an overrun into an error.
func within(limit time.Duration, work func() ([]byte, error)) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
			}
		}()
		data, err := work()
		done <- result{data, err}
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-time.After(limit):
		return nil, fmt.Errorf("gave up after %v", limit)
	}
}
