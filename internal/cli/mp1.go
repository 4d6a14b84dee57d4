package cli

import (
	"bufio"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/report/course"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const mp1Input = "mp1input.txt"

func (a *app) mp1Command() *cobra.Command {
	var name, semester string
	var rule course.Rule
	c := &cobra.Command{
		Use:   "mp1 [FILE]",
		Short: "The 8-puzzle assignment: A* with Manhattan distance, in the handout's format",
		Long: `The 8-puzzle assignment: A* with Manhattan distance, in the handout's format.

FILE holds three rows of three values, with 0 for the blank. Without it, the
input is ` + mp1Input + ` or else the only .txt file in this folder. The goal is
0 1 2/3 4 5/6 7 8.

The handout counts states by a rule that sometimes misses the shortest path. By
default that run is printed where its path is shortest, and else textbook A*'s.`,
		Example: `  tilestar mp1 --semester "Spring 2027"`,
		Args:    arguments(0, 1, "one file or none"),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if len(args) == 0 {
				if args, err = findMP1Input(); err != nil {
					return err
				}
			}
			return a.mp1(args, printable(name), printable(semester), rule)
		},
	}
	c.Flags().StringVar(&name, "name", "[your name here]", "the `NAME` in the heading")
	c.Flags().StringVar(&semester, "semester", "[put semester and year here]", "the `SEMESTER` in the heading")
	choiceFlag(c, &rule, "rule", []course.Rule{course.Handout, course.Textbook}, "how to search and count (default: see above)")
	return c
}

func (a *app) mp1(args []string, name, semester string, rule course.Rule) error {
	problem, err := a.readProblem(args, string(puzzle.First), notation.Options{Shape: course.EightShape})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(a.console)
	defer out.Flush() // the console keeps any error
	course.WriteEightStart(out, name, semester, problem.Start)
	run, err := course.SolveEight(context.Background(), problem.Start, rule, a.console.note)
	if _, unsolvable := errors.AsType[*puzzle.UnsolvableError](err); unsolvable {
		out.Flush()
		a.console.fail("the board is unsolvable: " + err.Error())
		a.status = exitUnsolvable
		return nil
	}
	if err == nil {
		course.WriteEightRun(out, problem.Start, run)
	}
	return err
}

// findMP1Input returns the one file to read when none is named.
func findMP1Input() ([]string, error) {
	entries, err := os.ReadDir(".")
	if err != nil {
		return nil, inputError{err}
	}
	var texts []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() || strings.HasPrefix(name, "."):
		case name == mp1Input:
			return []string{name}, nil
		case strings.EqualFold(filepath.Ext(name), ".txt"):
			texts = append(texts, name)
		}
	}
	switch len(texts) {
	case 0:
		return nil, badInput("this folder has no %s and no other .txt file: name the file to read", mp1Input)
	case 1:
		return texts, nil
	}
	return nil, badInput("this folder has no %s, and several .txt files (%s): name the file to read", mp1Input, strings.Join(texts, ", "))
}
