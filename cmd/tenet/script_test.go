package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with cmp")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tenet": main})
}

// TestScript runs each scenario in testdata/script against the real program and real git.
func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                filepath.Join("testdata", "script"),
		UpdateScripts:      *update,
		RequireUniqueNames: true,
		Cmds:               scriptCommands(),
		Condition:          condition,
		Setup: func(env *testscript.Env) error {
			stayOffline(t, env)
			return isolate(env, t.TempDir())
		},
	})
}

// condition answers [mounts]: whether a script may mount in a namespace of its own.
func condition(name string) (bool, error) {
	if name != "mounts" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return exec.Command("unshare", "-rm", "mount", "--bind", ".", ".").Run() == nil, nil
}

// gitConfig turns off background maintenance, which would race with the removal of the work folder.
const gitConfig = `[user]
	name = Test
	email = test@example.com
[init]
	defaultBranch = main
[advice]
	detachedHead = false
[gc]
	auto = 0
[maintenance]
	auto = false
`

// isolate gives a script its own home, temporary folder, git identity and clock. They live under private, outside
// $WORK, so that $WORK can be a repository with a clean status. testscript passes on no variable of the caller's but
// PATH, so TENET_*, GITHUB_*, CI and the like are unset.
func isolate(env *testscript.Env, private string) error {
	home, tmp := filepath.Join(private, "home"), filepath.Join(private, "tmp")
	for _, dir := range []string{home, tmp} {
		if err := os.Mkdir(dir, 0o700); err != nil {
			return err
		}
	}
	// testscript has made a temporary folder inside $WORK. It stays only if the script put files there.
	_ = os.Remove(filepath.Join(env.WorkDir, ".tmp"))

	start := time.Date(2025, time.January, 1, 12, 0, 0, 0, time.UTC).Format(time.RFC3339)
	for _, v := range [][2]string{
		{"HOME", home},
		{"USERPROFILE", home},
		{"XDG_CONFIG_HOME", filepath.Join(home, ".config")},
		{"XDG_CACHE_HOME", filepath.Join(home, ".cache")},
		{"XDG_DATA_HOME", filepath.Join(home, ".local", "share")},
		{"XDG_STATE_HOME", filepath.Join(home, ".local", "state")},
		{"TMPDIR", tmp},
		{"TMP", tmp},
		{"TZ", "UTC"},
		{"GORACE", "atexit_sleep_ms=0"}, // else under -race every command waits a second before it exits
		{"GIT_CONFIG_NOSYSTEM", "1"},
		{"GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir)},
		{"GIT_TERMINAL_PROMPT", "0"},
		{"GIT_EDITOR", "true"},
		{"GIT_AUTHOR_DATE", start},
		{"GIT_COMMITTER_DATE", start},
	} {
		env.Setenv(v[0], v[1])
	}
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o600)
}
