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

type mp1Flags struct {
	name, semester string
	rule           course.Rule
}

func (a *app) mp1Command() *cobra.Command {
	f := &mp1Flags{}
	c := &cobra.Command{
		Use:   "mp1 [FILE]",
		Short: "The 8-puzzle assignment: A* with Manhattan distance, in the handout's format",
		Long: `The 8-puzzle assignment: A* with Manhattan distance, in the handout's format.

FILE holds three rows of three values, with 0 for the blank; a board may stand
in its place. Without either, the input is ` + mp1Input + ` or else the only .txt
file in this folder. The goal is 0 1 2/3 4 5/6 7 8.

The handout counts states by a rule that sometimes misses the shortest path. By
default that run is printed where its path is shortest, and else textbook A*'s.`,
		Example: `  tilestar mp1 "3 1 2/4 7 5/6 8 0" --semester "Spring 2027"`,
		Args:    arguments(0, 1, "one file or none"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.runMP1(args, f) },
	}
	c.Flags().StringVar(&f.name, "name", "[your name here]", "the `NAME` in the heading")
	c.Flags().StringVar(&f.semester, "semester", "[put semester and year here]", "the `SEMESTER` in the heading")
	rules := []course.Rule{course.Handout, course.Textbook}
	choiceFlag(c, &f.rule, "rule", rules, "how to search and count (default: see above)")
	return c
}

// runMP1 needs no limits, since a 3x3 has only 181,440 boards that can reach its goal.
func (a *app) runMP1(args []string, f *mp1Flags) error {
	if len(args) == 0 {
		file, err := findMP1Input()
		if err != nil {
			return err
		}
		args = []string{file}
	}
	problem, err := a.readProblem(args, string(puzzle.First), notation.Options{Shape: course.EightShape})
	if err != nil {
		return err
	}

	out := bufio.NewWriter(a.console)
	defer out.Flush() // The console keeps any error.
	course.WriteEightStart(out, printable(f.name), printable(f.semester), problem.Start)
	run, err := course.SolveEight(context.Background(), problem.Start, f.rule, a.console.note)
	if _, isUnsolvable := errors.AsType[*puzzle.UnsolvableError](err); isUnsolvable {
		out.Flush() // The start comes before the message.
		a.console.fail("the board is unsolvable: " + err.Error())
		a.status = exitUnsolvable
		return nil
	}
	if err != nil {
		return err
	}
	course.WriteEightRun(out, problem.Start, run)
	return nil
}

// findMP1Input returns the file to read when none is named.
func findMP1Input() (string, error) {
	entries, err := os.ReadDir(".")
	if err != nil {
		return "", inputError{err}
	}
	var textFiles []string
	for _, entry := range entries {
		name := entry.Name()
		isHidden := strings.HasPrefix(name, ".")
		if entry.IsDir() || isHidden {
			continue
		}
		if name == mp1Input {
			return name, nil
		}
		if strings.EqualFold(filepath.Ext(name), ".txt") {
			textFiles = append(textFiles, name)
		}
	}
	switch len(textFiles) {
	case 0:
		return "", badInput("this folder has no %s and no other .txt file: name the file to read", mp1Input)
	case 1:
		return textFiles[0], nil
	}
	return "", badInput("this folder has no %s, and several .txt files (%s): name the file to read",
		mp1Input, strings.Join(textFiles, ", "))
}
