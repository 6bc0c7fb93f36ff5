package graph

import (
	"path"
	"strings"

	"github.com/tenet/tenet/internal/index"
	"github.com/tenet/tenet/internal/tree"
)

// TestsByName returns the tests that are named after a file, as fee_test.go,
// test_fee.py, fee.spec.ts and FeeTest.java are. Of several it gives the nearest.
func TestsByName(x *index.Index, name string) []string { return NamedTests(x)(name) }

// NamedTests returns TestsByName for many files, after one pass over the index.
func NamedTests(x *index.Index) func(name string) []string {
	tests := map[[2]string][]string{}
	for i := range x.Files {
		if f := &x.Files[i]; f.Role == tree.Test && IsTest(f.Path) {
			key := [2]string{Family(f.Path), subject(f.Path)}
			tests[key] = append(tests[key], f.Path)
		}
	}
	return func(name string) []string {
		base, dir := stem(name), path.Dir(name)
		if base == "index" || base == "mod" || base == "__init__" {
			base = path.Base(dir)
		}
		var found []string
		for _, test := range nearest(tests[[2]string{Family(name), strings.ToLower(base)}], dir) {
			if test != name && (Family(name) != "go" || path.Dir(test) == dir) {
				found = append(found, test)
			}
		}
		return found
	}
}

// IsTest reports whether a file is a test to run, as against data or a helper for one.
func IsTest(name string) bool {
	if Family(name) == "" || tree.RoleOf(name) != tree.Test || tree.IsFixture(name) {
		return false
	}
	switch folder := path.Base(path.Dir(name)); Family(name) {
	case "go":
		return isGoTest(name)
	case "rust", "javascript", "c", "bash":
		if folder == "tests" || folder == "test" || folder == "__tests__" {
			return stem(name) != "mod"
		}
	}
	return subject(name) != strings.ToLower(stem(name)) || stem(name) == "tests"
}

// subject returns a test's name without what marks it as one, in lower case.
func subject(test string) string {
	name := strings.TrimPrefix(stem(test), "test_")
	for _, mark := range []string{"_test", "_tests", "_spec", ".test", ".spec", ".test-d", ".cy", "Test", "Tests", "Spec", "IT"} {
		name = strings.TrimSuffix(name, mark)
	}
	return strings.ToLower(name)
}
