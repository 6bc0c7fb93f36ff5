package tree

import (
	"path"
	"strings"
)

// A Role is what a file is for, as far as its path tells.
type Role string

// The roles.
const (
	Source    Role = "source"
	Test      Role = "test"
	Config    Role = "config"
	Docs      Role = "docs"
	Generated Role = "generated"
	Vendored  Role = "vendored"
)

// RoleOf tells a file's role from its path. Lockfiles are Generated.
func RoleOf(name string) Role {
	dir, base := path.Split(name)
	lower := strings.ToLower(base)
	dir = "/" + strings.ToLower(dir)
	switch {
	case inFolder(dir, "vendor", "_vendor", "vendored", "node_modules", "third_party", "third-party", "site-packages"):
		return Vendored
	case Lockfile(base) || inFolder(dir, "__generated__") || inFolder(dir, "dist") && hasSuffix(lower, ".js", ".mjs", ".cjs", ".d.ts", ".css") ||
		hasSuffix(lower, ".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", ".pb.gw.go", "_pb2.py", "_pb2_grpc.py", ".gen.go", "_gen.go", ".g.cs", ".designer.cs") ||
		strings.Contains(lower, ".generated.") || strings.HasPrefix(lower, "zz_generated"):
		return Generated
	case isTest(dir, base):
		return Test
	case hasSuffix(lower, ".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".asciidoc") || isProse(dir, lower):
		return Docs
	case hasSuffix(lower, ".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".xml", ".csproj", ".props", ".txt") ||
		strings.HasPrefix(lower, ".") || lower == "go.mod" || lower == "makefile" || lower == "justfile" || strings.HasPrefix(lower, "dockerfile"):
		return Config
	default:
		return Source
	}
}

// Lockfile reports whether a file of this name pins a project's dependencies.
func Lockfile(base string) bool {
	switch base {
	case "go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lockb", "packages.lock.json":
		return true
	}
	return hasSuffix(base, ".lock", ".lockfile")
}

func isTest(dir, base string) bool {
	if inFolder(dir, "test", "tests", "__tests__", "__mocks__", "__snapshots__", "spec", "testdata", "e2e") ||
		strings.Contains(dir, ".tests/") || strings.Contains(dir, ".test/") {
		return true
	}
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	if hasSuffix(ext, ".java", ".kt", ".cs", ".php", ".swift", ".scala") {
		return hasSuffix(stem, "Test", "Tests")
	}
	return hasSuffix(stem, "_test", "_spec", ".test", ".spec", ".test-d") || ext == ".py" && (strings.HasPrefix(stem, "test_") || stem == "conftest")
}

func isProse(dir, lower string) bool {
	stem, isText := strings.CutSuffix(lower, ".txt")
	switch stem {
	case "readme", "license", "licence", "copying", "notice", "authors", "changelog", "changes", "contributors":
		return true
	}
	return isText && inFolder(dir, "doc", "docs")
}

func inFolder(dir string, folders ...string) bool {
	for part := range strings.SplitSeq(dir, "/") {
		for _, folder := range folders {
			if part == folder {
				return true
			}
		}
	}
	return false
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// IsFixture reports whether a file is sample data or someone else's code, and so
// says nothing of this project.
func IsFixture(name string) bool {
	dir := "/" + strings.ToLower(path.Dir(name))
	return RoleOf(name) == Vendored ||
		inFolder(dir, "testdata", "fixtures", "fixture", "__fixtures__", "test-fixtures", "test_fixtures", "snapshots", "__snapshots__")
}
