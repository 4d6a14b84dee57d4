package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tilestar/tilestar/internal/puzzletest"
)

func run(input string, args ...string) (status int, stdout, stderr string) {
	var out, notes strings.Builder
	status = Run(args, strings.NewReader(input), &out, &notes)
	return status, out.String(), notes.String()
}

func TestFlagsAreAsPromised(t *testing.T) {
	var flags []string
	var walk func(c *cobra.Command)
	walk = func(c *cobra.Command) {
		flags = append(flags, c.CommandPath())
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			name := c.CommandPath() + " --" + f.Name
			flags = append(flags, strings.TrimSpace(name+" "+f.Value.Type()))
			if f.DefValue != "" {
				flags = append(flags, name+" is by default "+f.DefValue)
			}
			if f.Shorthand != "" {
				flags = append(flags, name+" is also -"+f.Shorthand)
			}
			if complete, ok := c.GetFlagCompletionFunc(f.Name); ok {
				choices, _ := complete(c, nil, "")
				for _, choice := range choices {
					flags = append(flags, name+" takes "+choice)
				}
			}
		})
		for _, sub := range c.Commands() {
			walk(sub)
		}
	}
	a := newApp(nil, io.Discard, io.Discard)
	walk(a.root())
	walk((&clusterApp{app: a}).root())
	puzzletest.Promised(t, "testdata/promised/flags.txt", flags)
}

func TestOutputAndExitStatusesAreAsPromised(t *testing.T) {
	t.Setenv("TILESTAR_CACHE", t.TempDir())
	const mixed = "8 6 7/2 5 4/3 0 1\n2 1/3 0\n1 1/2 0\n1 2/0 3\n"
	offered := puzzletest.Fields(t, "json tilestar-cluster status", jsonLine(jobStatus{Searching: []boardStatus{{Cost: 1, BoundExpected: 1}}}))
	offered = append(offered, fmt.Sprint("exit ", exitInterrupted, " interrupted"))
	for _, state := range []string{running, waiting, finished, cancelled} {
		offered = append(offered, "json tilestar-cluster status .state can be "+state)
	}
	for _, command := range []string{
		"solve 867254301", "solve 213456780", "solve 11", "solve --no-such-flag", "solve 867254301 --algorithm astar --nodes 1", "solve 867254301 --checkpoint .",
		"solve - --format json", "solve - --format csv", "solve - --format json --algorithm astar --nodes 9",
		"solve 867254301 --all --max-solutions 2 --format json", "solve 867254301 --all --format csv",
		"scramble 3x3 --format json", "scramble 3x3 --format csv", "scramble 3x3 --length 4 --format json", "scramble 3x3 --length 4 --format csv", "scramble 2x2 --length 9",
		"check 213456780 --format json", "check 012453786 RDURDD --format json", "check 012453786 U --format json", "check 012453786 R",
		"apply 012453786 R --format json", "apply 012453786 R --format csv", "apply 012453786 U",
		"hint 867254301 --format json", "hint 213456780 --format json", "compare 012453786 --format csv", "compare 867254301 --nodes 1",
		"render 213456780 --solution", "render 012453786 --output no/such/folder.svg", "tables list", "tables build 9x9",
	} {
		args := strings.Fields(command)
		status, output, _ := run(mixed, args...)
		offered = append(offered, fmt.Sprint("exit ", status, " tilestar ", command))
		if header, _, _ := strings.Cut(output, "\n"); strings.Contains(command, "csv") {
			for i, column := range strings.Split(header, ",") {
				offered = append(offered, fmt.Sprintf("csv tilestar %s column %02d %s", args[0], i+1, column))
			}
		} else if strings.Contains(command, "json") {
			offered = append(offered, puzzletest.Fields(t, "json tilestar "+args[0], output)...)
		}
	}
	puzzletest.Promised(t, "testdata/promised/output.txt", offered)
}
