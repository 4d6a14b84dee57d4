// Command tilestar solves sliding-tile puzzles. Run "tilestar --help" to see how.
package main

import (
	"os"

	"github.com/tilestar/tilestar/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
