// Command tenet keeps project memory for coding agents, and checks it against the code.
package main

import (
	"os"

	"github.com/tenet/tenet/internal/cli"
	"github.com/tenet/tenet/internal/hook"
)

func main() {
	// The hook runs on every tool call, so it does not wait for the command tree.
	if len(os.Args) > 1 && os.Args[1] == "hook" {
		hook.Run(os.Args[2:], os.Stdin, os.Stdout)
		return
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
