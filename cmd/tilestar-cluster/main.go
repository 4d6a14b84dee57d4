// Command tilestar-cluster proves sliding-tile puzzles on many machines. Run "tilestar-cluster --help" to see how.
package main

import (
	"os"

	"github.com/tilestar/tilestar/internal/cli"
	"github.com/tilestar/tilestar/internal/cluster"
)

func main() { os.Exit(cli.RunCluster(cluster.Dial, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
