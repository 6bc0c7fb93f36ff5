//go:build unix

// Package bench runs a program and says what it cost, for the benchmark commands.
package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A Cost is what one run took, its children included.
type Cost struct {
	// CPU is user and system time.
	Wall, CPU time.Duration
	// Peak is the resident memory of the largest process, in MiB. Linux counts what
	// the caller holds too, so the caller must stay small.
	Peak int64
}

// Run runs a program in dir. If it fails, its output and cost are still returned.
func Run(dir, stdin string, args ...string) (stdout string, cost Cost, err error) {
	var out, complaint bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &complaint
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	forgetPeak()
	start := time.Now()
	if err = cmd.Run(); err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, &complaint)
	}
	if state := cmd.ProcessState; state != nil {
		peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // it is 32 bits on some platforms
		if runtime.GOOS == "darwin" {
			peak >>= 10 // there it is in bytes
		}
		cost = Cost{time.Since(start), state.UserTime() + state.SystemTime(), peak}
	}
	return out.String(), cost, err
}

// forgetPeak keeps Linux from charging the next child with memory that the caller once held.
func forgetPeak() {
	if runtime.GOOS == "linux" {
		debug.FreeOSMemory()
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // then a peak is only overstated
	}
}

// Median returns the median of each time, with the highest peak.
func Median(costs []Cost) (median Cost) {
	var walls, cpus []time.Duration
	for _, c := range costs {
		walls, cpus, median.Peak = append(walls, c.Wall), append(cpus, c.CPU), max(median.Peak, c.Peak)
	}
	slices.Sort(walls)
	slices.Sort(cpus)
	median.Wall, median.CPU = walls[len(costs)/2], cpus[len(costs)/2]
	return median
}

// Settle waits until git and tenet trust the modification times of what was just written.
func Settle() { time.Sleep(3 * time.Second) }
