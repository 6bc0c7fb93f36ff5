package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sampleGo = "package a\n\nconst Fee = 250\n\nfunc Add(a, b int) int {\n\treturn a + b // the sum\n}\n"

func treeOf(t *testing.T, src string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte(src), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantOutput(t *testing.T, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	if err := run(&out, args); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), want) {
		t.Errorf("%s printed\n%swant %q", args[0], &out, want)
	}
}

func TestCompareCountsOnlyRealDifferences(t *testing.T) {
	before, after := treeOf(t, sampleGo), treeOf(t, strings.Replace(sampleGo, "250", "300", 1))
	wantOutput(t, "", "deformat", after)
	wantOutput(t, "| go | 2 | 1 (50.00%) | 1 | 1 (100.00%) | 0 |", "compare", before, after)
	wantOutput(t, "a.go:3: Fee\n", "compare", "-v", before, after)
}

func TestMutateReachesEverySymbol(t *testing.T) {
	wantOutput(t, "| go | 2 | 0 | 0 |", "mutate", treeOf(t, sampleGo))
}
