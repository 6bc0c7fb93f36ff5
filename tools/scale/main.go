//go:build unix

// Scale measures how tenet's CPU time and peak memory grow. It copies a tenth of a
// git tree and the whole of it, gives each copy notes, and prints one table.
//
//	go run ./tools/scale [-tenet PROGRAM] [-notes N] [-stamps N] [-runs N] [-only REGEXP] [-keep DIR] TREE
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tenet/tenet/tools/internal/bench"
)

// A size is one column of the table.
type size struct {
	name string
	// One file in every is copied.
	every, notes, stamps int
}

type options struct {
	tenet, tree, keep, only, sizes, prepare string
	notes, stamps, runs                     int
}

func main() {
	var o options
	flag.StringVar(&o.tenet, "tenet", "tenet", "the program to measure")
	flag.IntVar(&o.notes, "notes", 1000, "notes in the small copy; the large one has ten times as many")
	flag.IntVar(&o.stamps, "stamps", 5000, "stamp files in a second small copy; the others have one")
	flag.IntVar(&o.runs, "runs", 3, "runs of each warm case")
	flag.StringVar(&o.only, "only", "", "measure only the cases that match this regular expression")
	flag.StringVar(&o.sizes, "sizes", "small,stamps,large", "the copies to measure")
	flag.StringVar(&o.keep, "keep", "", "keep the copies in this folder, and use those that are there")
	flag.StringVar(&o.prepare, "prepare", "", "only make this copy, in the folder of -keep")
	flag.Parse()
	if o.tree = flag.Arg(0); flag.NArg() != 1 || min(o.notes, o.stamps, o.runs) < 1 || o.prepare != "" && o.keep == "" {
		log.Fatal("usage: scale [flags] TREE")
	}
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	only, err := regexp.Compile(o.only)
	if err != nil {
		return err
	}
	if o.tenet, err = exec.LookPath(o.tenet); err != nil {
		return err
	}
	if o.tenet, err = filepath.Abs(o.tenet); err != nil {
		return err
	}
	temp, err := os.MkdirTemp("", "scale")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	if o.keep == "" {
		o.keep = temp
	}
	// The hook keeps its sessions there.
	if err := os.Setenv("TMPDIR", temp); err != nil {
		return err
	}
	var copies []*fixture
	for _, s := range []size{{"small", 10, o.notes, 1}, {"stamps", 10, o.notes, o.stamps}, {"large", 1, 10 * o.notes, 1}} {
		if s.name == o.prepare {
			return prepare(o.tenet, o.tree, filepath.Join(o.keep, s.name), s)
		}
		if o.prepare != "" || !strings.Contains(o.sizes, s.name) {
			continue
		}
		f, err := open(o, s)
		if err != nil {
			return err
		}
		copies = append(copies, f)
	}
	if len(copies) == 0 {
		return errors.New("the copies are small, stamps and large")
	}
	printHead(copies)
	for _, c := range cases {
		if !only.MatchString(c.name) {
			continue
		}
		costs, err := c.measure(copies, o.runs)
		if err != nil {
			return err
		}
		printRow(c.name, copies, costs)
	}
	return nil
}

// open returns a copy, which another process makes if need be, so that this one stays small.
func open(o options, s size) (*fixture, error) {
	f := &fixture{name: s.name, tenet: o.tenet, dir: filepath.Join(o.keep, s.name)}
	if f.load() == nil {
		return f, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	log.Printf("%s: making the copy", s.name)
	if _, _, err := bench.Run("", "", self, "-prepare", s.name, "-keep", o.keep, "-tenet", o.tenet,
		"-notes", fmt.Sprint(o.notes), "-stamps", fmt.Sprint(o.stamps), o.tree); err != nil {
		return nil, err
	}
	return f, f.load()
}

func printHead(copies []*fixture) {
	fmt.Print("| case |")
	for _, f := range copies {
		fmt.Printf(" %d files, %d notes, stamp files: %d |", f.Files, f.Notes, f.Stamps)
	}
	fmt.Printf(" growth |\n| --- |%s\n", strings.Repeat(" ---: |", len(copies)+1))
}

func printRow(name string, copies []*fixture, costs map[string]bench.Cost) {
	fmt.Printf("| %s |", name)
	for _, f := range copies {
		fmt.Printf(" %s |", describe(costs[f.name]))
	}
	if small, large := costs["small"].CPU, costs["large"].CPU; small > 0 && large > 0 {
		fmt.Printf(" %.1fx", large.Seconds()/small.Seconds())
	}
	fmt.Println(" |")
}

func describe(c bench.Cost) string {
	if c.CPU.Seconds() < 1 {
		return fmt.Sprintf("%d ms, %d MiB", c.CPU.Milliseconds(), c.Peak)
	}
	return fmt.Sprintf("%.1f s, %d MiB", c.CPU.Seconds(), c.Peak)
}
