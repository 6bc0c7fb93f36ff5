//go:build !linux

package main

import "github.com/rogpeppe/go-internal/testscript"

func scriptCanary(ts *testscript.TestScript, _ []string) { ts.Fatalf("canary needs Linux") }

func scriptKilled(ts *testscript.TestScript, _ []string) { ts.Fatalf("killed needs Linux") }
