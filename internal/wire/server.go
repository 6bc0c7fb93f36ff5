package wire

import (
	"encoding/json"
	"errors"
	"io/fs"
	"reflect"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/project"
)

const (
	serverName = "tenet"
	serverWhat = "the MCP server"
	// serverMark tells tenet's entry from one that the user wrote in the same words.
	serverMark = "tenet init"
)

// MCPSnippet registers tenet with a tool that has no row here, in the layout that most take.
const MCPSnippet = `{"mcpServers":{"tenet":{"command":"tenet","args":["mcp"]}}}`

// A serverFile is a project file in which a tool looks for MCP servers.
type serverFile struct {
	name   string
	format serverFormat
	// when, if set, says whether the server belongs in this file.
	when func(source) bool
}

// A serverFormat edits one kind of serverFile. Both edits leave alone a server of
// tenet's name that is not as tenet writes it.
type serverFormat interface {
	put(data []byte) ([]byte, error)
	cut(data []byte) ([]byte, error)
	// has reports whether a server has tenet's name, whoever wrote it.
	has(data []byte) bool
}

// An InstalledServer is a server of tenet's name in a tool's configuration.
type InstalledServer struct {
	File string
	// Own says that it is what tenet writes.
	Own bool
}

// InstalledServers lists the servers of tenet's name that a repository has for a tool.
func InstalledServers(p *project.Project, t Tool) []InstalledServer {
	var found []InstalledServer
	for _, s := range t.servers {
		if o := try(p.Tree, s.name, s.format.cut); s.format.has(o.before) {
			found = append(found, InstalledServer{s.name, o.differs()})
		}
	}
	if h, ok := t.hooks.(hookFiles); ok {
		for _, f := range h.files {
			if data, _ := read(p.Tree, f.name); f.server != "" && mentions(data, f.server) {
				found = append(found, InstalledServer{f.name, f.own(data)})
			}
		}
	}
	return found
}

// UserServer says how to register the server with a tool that keeps its servers
// per user. It is "" for any other.
func (t Tool) UserServer() string {
	if t.userServers == "" {
		return ""
	}
	return t.Title + " keeps MCP servers per user. Merge this into " + t.userServers + ": " + MCPSnippet
}

// addServers adds the tool's server to its other pieces.
func (t Tool) addServers(pieces []piece, src source, cfg *config.Config) []piece {
	for _, s := range t.servers {
		pc := piece{file: s.name, what: serverWhat, put: s.format.cut, cut: s.format.cut}
		if cfg.MCP == "on" && (s.when == nil || s.when(src)) {
			snippet, _ := s.format.put(nil) // with no file there is nothing to misread
			pc.put, pc.snippet = s.format.put, string(snippet)
			// A file that cannot be edited is reported once, with all that it needs.
			if i := slices.IndexFunc(pieces, func(other piece) bool { return other.file == s.name && other.snippet != "" }); i >= 0 {
				snippet, _ = s.format.put([]byte(pieces[i].snippet))
				pieces[i].snippet = string(snippet)
			}
		} else if data, _ := read(src, s.name); !mentions(data, serverMark) {
			continue
		}
		pieces = append(pieces, pc)
	}
	return pieces
}

// present reports whether there is a file or folder of this name.
func present(src source, name string) bool {
	_, err := src.Read(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// A jsonServer is tenet's entry in the object of servers under key.
type jsonServer struct {
	key   string
	entry serverEntry
	// schema is the $schema that the tool would write into a file that has none.
	schema string
}

type serverEntry struct {
	Type string `json:"type,omitempty"`
	// Command is the program or, where there are no Args, the whole command.
	Command any      `json:"command"`
	Args    []string `json:"args,omitempty"`
	// AlwaysLoad and Exposure show the model the tools with no search first. They allow no call.
	AlwaysLoad  bool              `json:"alwaysLoad,omitempty"`
	Exposure    string            `json:"exposure,omitempty"`
	Env         map[string]string `json:"env,omitempty"`
	Environment map[string]string `json:"environment,omitempty"`
}

// markedEnv carries serverMark, since most of these files can hold no comment.
func markedEnv() map[string]string { return map[string]string{"WRITTEN_BY": serverMark} }

// standardServer is the layout that most tools take, with a tool's own keys.
func standardServer(entry serverEntry) jsonServer {
	entry.Command, entry.Args, entry.Env = "tenet", []string{"mcp"}, markedEnv()
	return jsonServer{key: "mcpServers", entry: entry}
}

// sharedServer is the file that both Claude Code and Copilot CLI read.
func sharedServer() serverFile {
	return serverFile{name: ".mcp.json", format: standardServer(serverEntry{AlwaysLoad: true})}
}

func (s jsonServer) has(data []byte) bool {
	f, err := openJSON(data)
	return err == nil && !f.lacks(s.key, serverName)
}

func (s jsonServer) put(data []byte) ([]byte, error) {
	f, err := openJSON(data)
	if err != nil || !f.lacks(s.key, serverName) {
		return data, err
	}
	// The schema goes after the servers, which tells cut that it is tenet's.
	needsSchema := s.schema != "" && f.blank()
	if err = f.set([]string{s.key, serverName}, s.entry); err == nil && needsSchema {
		err = f.add(&f.root, `"$schema": `, s.schema)
	}
	return f.content(), err
}

func (s jsonServer) cut(data []byte) ([]byte, error) {
	if !mentions(data, serverMark) {
		return data, nil // so a file that cannot be parsed is no obstacle
	}
	f, err := openJSON(data)
	if err != nil {
		return nil, err
	}
	path, entry := f.find(s.key, serverName)
	if entry == nil || !s.own(entry) {
		return data, nil
	}
	schemaAt, _ := member(&f.root, "$schema")
	if err = f.remove(path); err == nil && s.schema != "" && path[0] == 0 && schemaAt == 1 && f.lacks(s.key) {
		err = f.remove(jsonPath{0})
	}
	return f.content(), err
}

// own compares values, so that a formatter's work changes nothing.
func (s jsonServer) own(entry *hujson.Value) bool {
	plain := entry.Clone()
	plain.Standardize()
	written, _ := json.Marshal(s.entry) // it holds only strings
	var got, want any
	return json.Unmarshal(plain.Pack(), &got) == nil && json.Unmarshal(written, &want) == nil && reflect.DeepEqual(got, want)
}
