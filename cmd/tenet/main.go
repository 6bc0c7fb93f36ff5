// Command tenet keeps project memory for coding agents, and checks it against the code.
package main

import (
	"os"

	"github.com/tenet/tenet/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
