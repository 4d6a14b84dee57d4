package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

type checkFlags struct {
	boards  boardFlags
	moves   string
	style   notation.Style
	format  format
	options tilestar.Options
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{format: textFormat, options: tilestar.Options{TimeLimit: api.CheckTime}}
	c := &cobra.Command{
		Use:   "check [START [GOAL]] [MOVES]",
		Short: "Say whether a board is solvable, or judge a solution",
		Long: `Say whether a board is solvable and why, or judge a solution.

Given moves, it says whether they are legal and reach the goal, how far they are
from shortest, and which were wasted. Give a file of moves, or the numbers of
tiles, with --moves.

Exit status: 0 if the board is solvable or the moves solve it, 1 if not.`,
		Example: `  tilestar check "1 3 4/8 0 2/7 6 5" --goal snail
  tilestar check "0 1 2/4 5 3/7 8 6" RDURDD
  tilestar check "0 1 2/4 5 3/7 8 6" --moves L2U2 --notation tile --metric multi`,
		RunE: func(c *cobra.Command, args []string) error { return a.runCheck(c, args, f) },
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&f.moves, "moves", "", "the `MOVES` to judge, a file of them, or - for standard input")
	f.boards.add(c)
	addNotationFlag(c, &f.style)
	choiceFlag(c, &f.format, "format", []format{textFormat, jsonFormat}, "the output")
	addOptions(c, &f.options, option.Costs|option.AllLimits)
	return c
}

func (a *app) runCheck(c *cobra.Command, args []string, f *checkFlags) error {
	if c.Flags().Changed("moves") {
		return a.checkMoves(c, args, f)
	}
	last := len(args) - 1
	endsWithMoves := last > 0 && (f.style == notation.TileNumbers || isMeantAsMoves(args[last]))
	if endsWithMoves {
		f.moves = args[last]
		return a.checkMoves(c, args[:last], f)
	}

	err := a.checkBoards(args, f)
	wasRefused := err != nil || a.status == exitBadInput
	if wasRefused && len(args) == 2 {
		a.console.note("the second argument is read as the goal; " +
			"give the numbers of tiles, or a file of moves, with --moves")
	}
	return err
}

// isMeantAsMoves reports whether an argument is directions, even none or with a typo, and not a goal.
func isMeantAsMoves(argument string) bool {
	if argument == "" || looksLikeMoves(argument) {
		return true
	}
	_, statErr := os.Stat(argument)
	mayBeFile := statErr == nil || strings.Contains(argument, ".")
	if mayBeFile || isGoalName(argument) {
		return false
	}
	return looksLikeMoves(argument[:1])
}

// checkBoards says of each board whether it is solvable.
func (a *app) checkBoards(args []string, f *checkFlags) error {
	in, err := a.openInput(args, f.boards.goal, f.boards.reading)
	if err != nil {
		return err
	}
	defer in.close()
	for problem := range a.goodProblems(in) {
		solvability := solvabilityOf(problem)
		if !solvability.Solvable {
			a.status = max(a.status, exitUnsolvable)
		}
		if f.format == jsonFormat {
			_, err = fmt.Fprint(a.console, jsonLine(solvability))
		} else {
			_, err = fmt.Fprint(a.console, describeSolvability(problem, solvability))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// solvabilityOf adds to the API's reason the flags that would make a board solvable.
func solvabilityOf(p tilestar.Problem) api.SolvabilityObject {
	object := api.SolvabilityOf(p)
	if !object.Solvable {
		object.Reason = withSuggestion(puzzle.Check(p.Start, p.Goal)).Error()
	}
	return object
}

func describeSolvability(p tilestar.Problem, s api.SolvabilityObject) string {
	verdict := "unsolvable"
	if s.Solvable {
		verdict = "solvable"
	}
	return fmt.Sprintf("%s\n%s: %s\n", heading(p), verdict, s.Reason)
}
