package tenet_test

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestACallLeavesNoFileOpen(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the collector would close them in the end
	repo, _, remove := shop()
	defer remove()
	if _, err := repo.Impact("fee.py"); err != nil {
		t.Fatal(err)
	}
	open, err := filepath.Glob("/proc/self/fd/*")
	if err != nil || len(open) == 0 {
		t.Skip("there is no /proc")
	}
	for _, link := range open {
		if name, _ := os.Readlink(link); strings.Contains(name, "/.git/") {
			t.Errorf("%s is open", name)
		}
	}
}
