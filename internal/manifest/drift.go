package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/safefile"
)

// A recording is what a lockfile keeps of a manifest, and so which edits put it behind.
type recording int

const (
	digest     recording = iota // a hash of every requirement
	specifiers                  // each requirement as written
	versions                    // which packages are needed, at any version that is allowed
	entries                     // a pool of name@range, shared by a workspace
	checksums                   // a pool of exact versions
)

// A Locker is a kind of lockfile.
type Locker struct {
	// File is the lockfile's name, and Command brings it up to date.
	File, Command string

	manifests string // patterns for their names
	keeps     recording
}

var lockers = [...]Locker{
	{"pnpm-lock.yaml", "pnpm install --lockfile-only", "package.json pnpm-workspace.yaml", specifiers},
	{"bun.lock", "bun install", "package.json", specifiers},
	{"bun.lockb", "bun install", "package.json", digest},
	{"yarn.lock", "yarn install", "package.json", entries},
	{"npm-shrinkwrap.json", "npm install --package-lock-only", "package.json", versions},
	{"package-lock.json", "npm install --package-lock-only", "package.json", versions},
	{"deno.lock", "deno install", "deno.json deno.jsonc", digest},
	{"composer.lock", "composer update --minimal-changes", "composer.json", digest},
	{"go.sum", "go mod tidy", "go.mod", checksums},
	{"Cargo.lock", "cargo update --workspace", "Cargo.toml", versions},
	{"uv.lock", "uv lock", "pyproject.toml", specifiers},
	{"poetry.lock", "poetry lock", "pyproject.toml", digest},
	{"pdm.lock", "pdm lock --update-reuse", "pyproject.toml", digest},
	{"Pipfile.lock", "pipenv lock", "Pipfile", digest},
	{"Gemfile.lock", "bundle lock", "Gemfile *.gemspec", specifiers},
	{"gems.locked", "bundle lock", "gems.rb *.gemspec", specifiers},
	{"packages.lock.json", "dotnet restore --force-evaluate", "*.csproj *.fsproj *.vbproj", digest},
}

// Lockers returns the kinds of lockfile that can belong to a manifest.
func Lockers(file string) []Locker {
	var found []Locker
	for _, l := range lockers {
		if slices.ContainsFunc(strings.Fields(l.manifests), func(pattern string) bool { return wildcard(pattern, path.Base(file)) }) {
			found = append(found, l)
		}
	}
	return found
}

// An Edit is a dependency that was added, removed or given another version.
type Edit struct {
	Dependency
	Added, Removed bool
}

// Edits compares two states of a manifest. Order, spacing, the group that a
// dependency stands in, and what no lockfile need hold play no part.
func Edits(before, after *Manifest) []Edit {
	e := cmp.Or(after.Ecosystem, before.Ecosystem)
	index := func(m *Manifest) map[string][]string {
		all := map[string][]string{}
		for _, d := range m.Dependencies {
			if !d.Unlocked {
				all[e.key(d)] = append(all[e.key(d)], compact(d.Version))
			}
		}
		return all
	}
	was, now := index(before), index(after)
	var edits []Edit
	for _, d := range after.Dependencies {
		if old := was[e.key(d)]; !d.Unlocked && !slices.Contains(old, compact(d.Version)) {
			edits = append(edits, Edit{Dependency: d, Added: old == nil})
		}
	}
	for _, d := range before.Dependencies {
		// One that is only unlocked now, such as a peer, may well stay in the lockfile.
		if !d.Unlocked && now[e.key(d)] == nil && !slices.ContainsFunc(after.Dependencies, func(o Dependency) bool { return e.key(o) == e.key(d) }) {
			d.Line = 0
			edits = append(edits, Edit{Dependency: d, Removed: true})
		}
	}
	return edits
}

func (e Ecosystem) key(d Dependency) string {
	if d.Shared {
		return "shared " + e.Normalize(d.Name)
	}
	return e.Normalize(d.Name)
}

func compact(text string) string { return strings.Join(strings.Fields(text), "") }

// Exact reports whether Behind can judge a lockfile that was edited too. The
// other kinds are judged only as the lockfile of the manifest before its edits.
func (l Locker) Exact() bool { return l.keeps == checksums }

// Behind returns the edits to m that the lockfile at lockPath must follow and has
// not. local says whether a package is a member of the same workspace.
func (l Locker) Behind(m *Manifest, edits []Edit, lockPath string, data []byte, local func(name string) bool) []Edit {
	held := lockState{e: m.Ecosystem, keeps: l.keeps, text: safefile.Plain(data), versions: map[string][]string{}}
	for name, list := range Locked(lockPath, data) {
		held.versions[held.e.Normalize(name)] = list
	}
	if held.keeps == entries && strings.Contains(held.text, "\n__metadata:") { // Yarn 2 and later
		held.keeps = specifiers
	}
	dir := "."
	if path.Dir(m.Path) != path.Dir(lockPath) {
		dir = strings.TrimPrefix(path.Dir(m.Path), path.Dir(lockPath)+"/")
	}
	held.own, held.scoped = l.section(held.text, m, dir)
	return slices.DeleteFunc(slices.Clone(edits), func(d Edit) bool { return held.follows(d, local) })
}

// A lockState is what one lockfile holds for one manifest.
type lockState struct {
	e     Ecosystem
	keeps recording
	// own is the part of text that lists the manifest's requirements if scoped, and else all of it.
	text, own string
	scoped    bool
	versions  map[string][]string // by normalised name
}

// follows reports whether the lockfile needs no change for an edit.
func (s lockState) follows(d Edit, local func(name string) bool) bool {
	e, name, held := s.e, cmp.Or(d.Alias, d.Name), s.versions[s.e.Normalize(d.Name)]
	switch {
	case s.keeps == digest:
		return false
	case s.keeps == checksums:
		return d.Removed || local(d.Name) || strings.Contains("\n"+s.text, "\n"+d.Name+" "+d.Version+"/go.mod ")
	case d.Shared && (d.Added || d.Removed || len(held) == 0): // no member need take it
		return true
	case d.Shared && s.keeps == versions:
		return e.allowsAny(d.Version, held)
	case d.Shared:
		return e.records(s.text, name, d.Version)
	case s.keeps == entries:
		return d.Removed || local(d.Name) || strings.Contains(s.text, name+"@"+d.Version) ||
			d.Alias != "" && strings.Contains(s.text, name+"@npm:"+d.Name+"@"+d.Version)
	case s.keeps == specifiers:
		return e.records(s.own, name, d.Version) != d.Removed
	case d.Removed:
		return !s.scoped || !e.records(s.own, d.Name, "")
	case d.Added && !e.records(s.own, name, ""):
		if len(held) == 0 && !local(d.Name) || s.scoped && !e.records(s.own, d.Name, "") {
			return false
		}
	}
	return len(held) == 0 || e.allowsAny(d.Version, held)
}

// section returns the part of a lockfile that lists one package's own
// requirements, or else all of it. dir leads from the lockfile to the package.
func (l Locker) section(text string, m *Manifest, dir string) (part string, found bool) {
	var from, to string
	switch l.File {
	case "Cargo.lock":
		from, to = "\nname = \""+m.Name+"\"\n", "\n\n"
	case "uv.lock":
		from, to = "\nname = \""+PyPI.Normalize(m.Name)+"\"\n", "\n[[package]]"
	case "pnpm-lock.yaml":
		from, to = "\n  "+dir+":", "\n\n"
	case "yarn.lock":
		from, to = "@workspace:"+dir+"\"\n", "\n\n"
	case "package-lock.json", "npm-shrinkwrap.json", "bun.lock":
		if dir == "." {
			dir = ""
		}
		from, to = "\n    \""+dir+"\": {", "\n    }"
	}
	if _, rest, ok := strings.Cut(text, from); ok && from != "" {
		part, _, _ = strings.Cut(rest, to)
		return part, true
	}
	return text, false
}

// records reports whether text names a package with each part of a constraint,
// on that line or, as pnpm has it, on the next.
func (e Ecosystem) records(text, name, constraint string) bool {
	words := func(line string) []string {
		return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\"',:()[]{}!", r) })
	}
	name = e.Normalize(name)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !slices.ContainsFunc(words(line), func(word string) bool { return e.Normalize(word) == name }) {
			continue
		}
		if i+1 < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[i+1]), "specifier:") {
			line += lines[i+1]
		}
		if !slices.ContainsFunc(strings.Split(compact(constraint), ","), func(part string) bool { return !strings.Contains(compact(line), part) }) {
			return true
		}
	}
	return false
}

// allowsAny gives a constraint that cannot be read the benefit of the doubt.
func (e Ecosystem) allowsAny(constraint string, versions []string) bool {
	c, ok := e.ParseConstraint(constraint)
	return !ok || slices.ContainsFunc(versions, func(v string) bool {
		parsed, ok := ParseVersion(v)
		return !ok || parsed.Pre != "" || c.Allows(v)
	})
}
