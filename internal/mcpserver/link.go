package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	// maxMessage is the longest line that is read.
	maxMessage = 4 << 20
	// grace is how long calls may still answer once the input has closed.
	grace = 600 * time.Millisecond
)

// A link is the pair of streams that the SDK talks over. The SDK would end the
// session at a line that it cannot read, and drop the answers that are on their
// way when the input closes; a link answers the first and waits for the second.
type link struct {
	in     *bufio.Reader
	unread []byte
	closed atomic.Bool

	mu      sync.Mutex
	out     io.Writer
	waiting int
}

func newLink(in io.Reader, out io.Writer) *link {
	return &link{in: bufio.NewReaderSize(in, maxMessage), out: out}
}

func (l *link) Read(p []byte) (int, error) {
	for len(l.unread) == 0 {
		line, err := l.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = l.in.ReadSlice('\n')
			}
			l.refuse(jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is larger than %d MiB", maxMessage>>20))
			continue
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 && l.admit(line) {
			l.unread = append(bytes.Clone(line), '\n')
		} else if err != nil {
			l.drain()
			return 0, err
		}
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// admit reports whether the SDK can read a line, and answers one that it cannot.
func (l *link) admit(line []byte) bool {
	if !json.Valid(line) {
		l.refuse(jsonrpc.CodeParseError, "the line is not JSON")
		return false
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	due := 0
	for _, raw := range batch {
		message, err := jsonrpc.DecodeMessage(raw)
		if err != nil {
			l.refuse(jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
			return false
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			due = 1 // a batch is answered in one write
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting += due
	return true
}

func (l *link) refuse(code int, message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
}

func (l *link) drain() {
	l.closed.Store(true)
	for end := time.Now().Add(grace); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		l.mu.Lock()
		waiting := l.waiting
		l.mu.Unlock()
		if waiting <= 0 {
			return
		}
	}
}

// Write takes one answer. The server sends no requests of its own.
func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting--
	return l.out.Write(p)
}

// Close leaves the streams open, since they are the process's.
func (l *link) Close() error { return nil }

func (l *link) ended() bool { return l.closed.Load() }
