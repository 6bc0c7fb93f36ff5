package tenet_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tenet/tenet"
)

// shop makes a small repository with one rule. It returns the repository, a function that
// changes the rule's code, and one that removes it all.
func shop() (repo *tenet.Repo, changeFee, remove func()) {
	dir, err := os.MkdirTemp("", "shop")
	must(err)
	write := func(name, text string) { must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("fee.py", "def fee(cents):\n    return cents // 40\n")
	write("checkout.py", "from fee import fee\n\ndef total(cents):\n    return cents + fee(cents)\n")
	repo, err = tenet.Open(dir)
	must(err)
	git := func(args ...string) {
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Shop", "-c", "user.email=shop@example.com"}, args...)...)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		must(cmd.Run())
	}
	git("init", "-b", "main")
	_, _, err = repo.Record(tenet.Rule{Target: "fee.py", Text: "Fees round down.", Anchors: []string{"fee.py#fee"}})
	must(err)
	git("add", ".")
	git("commit", "-m", "Start")
	return repo, func() { write("fee.py", "def fee(cents):\n    return round(cents / 40)\n") }, func() { must(os.RemoveAll(dir)) }
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRepo_Check() {
	repo, changeFee, remove := shop()
	defer remove()
	changeFee()

	findings, err := repo.Check()
	must(err)
	for _, f := range findings {
		fmt.Println(f.File, f.Line, f.Severity, f.Reason)
	}
	// Output: .tenet/paths/fee.py.md 1 warning changed
}

func ExampleRepo_Why() {
	repo, _, remove := shop()
	defer remove()

	notes, err := repo.Why("fee.py")
	must(err)
	fmt.Println(notes[0].ID, notes[0].Freshness, notes[0].Rules)
	// Output: paths/fee.py fresh [Fees round down.]
}

func ExampleRepo_Context() {
	repo, _, remove := shop()
	defer remove()

	pack, err := repo.Context("The checkout total is wrong", 0)
	must(err)
	fmt.Println(pack.Files[0])
	// Output: checkout.py
}

func ExampleRepo_Impact() {
	repo, _, remove := shop()
	defer remove()

	impact, err := repo.Impact("fee.py#fee")
	must(err)
	fmt.Println(impact.Files, impact.Notes[0].Summary, impact.Complete)
	// Output: [checkout.py] Fees round down. true
}

func ExampleRepo_Record() {
	repo, _, remove := shop()
	defer remove()

	id, warnings, err := repo.Record(tenet.Rule{Target: "fee.py", Text: "Fees round up."})
	must(err)
	fmt.Println(id, warnings)
	// Output: paths/fee.py [this seems to reverse .tenet/paths/fee.py.md:1: "Fees round down."]
}

func ExampleRepo_Gate() {
	repo, changeFee, remove := shop()
	defer remove()
	changeFee()

	verdict, checks, err := repo.Gate("main")
	must(err)
	fmt.Println(verdict, checks[0].Name)
	// Output: warn memory
}
