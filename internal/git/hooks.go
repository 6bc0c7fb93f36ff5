package git

import (
	"os"
	"path/filepath"
	"strings"
)

// HooksDir returns the absolute path of the folder from which git runs hooks. It need not exist.
func (r *Repo) HooksDir() (string, error) {
	out, err := r.output("", "rev-parse", "--git-path", "hooks")
	return from(r.Root, strings.TrimSuffix(out, "\n")), err
}

// MergeHeads returns the commits that are being merged into HEAD, if any.
func (r *Repo) MergeHeads() []string {
	data, _ := os.ReadFile(filepath.Join(r.Dir, "MERGE_HEAD"))
	return strings.Fields(string(data))
}
