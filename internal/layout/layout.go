// Package layout tells how a repository is put together: its stack, workspaces,
// modules and commands.
//
// It works from the file list and the manifests alone, so the same files give
// the same answer in every clone. Nothing is run.
package layout

import (
	"path"

	"github.com/tenet/tenet/internal/config"
	"github.com/tenet/tenet/internal/tree"
)

// A Layout is the shape of one tree.
type Layout struct {
	// Stack names the frameworks and tools that the manifests ask for.
	Stack           []string     `json:"stack"`
	Languages       []Language   `json:"languages"`
	PackageManagers []string     `json:"package_managers"`
	EntryPoints     []EntryPoint `json:"entry_points"`
	Workspaces      []Workspace  `json:"workspaces"`
	// Modules are sorted by name. No file is in two.
	Modules []Module `json:"modules"`

	owner map[string]string
}

// A Language is one that source and test files are written in.
type Language struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
}

// An EntryPoint is a file where a program, server or library starts.
type EntryPoint struct {
	Path string `json:"path"`
	Kind string `json:"kind"` // program, app or library
}

// A Workspace is a set of packages that one tool builds together.
type Workspace struct {
	Tool    string   `json:"tool"`
	File    string   `json:"file"`
	Members []string `json:"members"` // folders
}

// A Module is a part of the code with a name of its own.
type Module struct {
	Name string `json:"name"`
	Kind string `json:"kind"` // package, feature, folder or custom
	// Roots are the fewest folders and files that hold all of the module. Another
	// module may lie below one.
	Roots []string `json:"roots"`
	Files int      `json:"files"`
}

// Read returns the layout of a tree.
func Read(t *tree.Tree, _ *config.Config) (*Layout, error) {
	_, err := t.Files()
	return &Layout{}, err
}

// ModuleOf returns the name of the module that holds a file, or "".
func (l *Layout) ModuleOf(name string) string { return l.owner[path.Clean(name)] }
