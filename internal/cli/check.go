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

func (a *app) checkCommand() *cobra.Command {
	options := tilestar.Options{TimeLimit: api.CheckTime}
	var boards boardFlags
	var style notation.Style
	moves, form := "", textFormat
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
		RunE: func(c *cobra.Command, args []string) error {
			hasMoves := c.Flags().Changed("moves")
			if last := len(args) - 1; !hasMoves && last > 0 && (meantAsMoves(args[last]) || style == notation.TileNumbers) {
				moves, args, hasMoves = args[last], args[:last], true
			}
			if !hasMoves {
				err := a.checkBoards(args, boards, form)
				if len(args) == 2 && (err != nil || a.status == exitBadInput) {
					a.console.note("the second argument is read as the goal; give the numbers of tiles, or a file of moves, with --moves")
				}
				return err
			}
			if moves == "-" && (len(args) == 0 || args[0] == "-") {
				return badInput("the board and the moves cannot both be standard input")
			}
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			problem, err := a.readProblem(args, boards.goal, boards.reading)
			if err != nil {
				return err
			}
			return a.checkMoves(problem.WithDefaultGoal(), moves, style, form, options)
		},
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&moves, "moves", "", "the `MOVES` to judge, a file of them, or - for standard input")
	boards.add(c)
	addNotationFlag(c, &style)
	choiceFlag(c, &form, "format", []format{textFormat, jsonFormat}, "the output")
	addOptions(c, &options, option.Costs|option.AllLimits)
	return c
}

// meantAsMoves reports whether an argument is directions, empty, or directions with a typo.
func meantAsMoves(argument string) bool {
	_, notFile := os.Stat(argument)
	return looksLikeMoves(argument) || argument == "" || notFile != nil && !isGoalName(argument) && looksLikeMoves(argument[:1]) && !strings.Contains(argument, ".")
}

// solvabilityOf adds to the reason the flags that would make a board solvable.
func solvabilityOf(p tilestar.Problem) api.SolvabilityObject {
	object := api.SolvabilityOf(p)
	if !object.Solvable {
		object.Reason = withHint(puzzle.Check(p.Start, p.Goal)).Error()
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

func (a *app) checkBoards(args []string, boards boardFlags, form format) error {
	in, err := a.openInput(args, boards.goal, boards.reading)
	if err != nil {
		return err
	}
	defer in.close()
	for p := range a.goodProblems(in) {
		s := solvabilityOf(p)
		if !s.Solvable {
			a.status = max(a.status, exitUnsolvable)
		}
		text := describeSolvability(p, s)
		if form == jsonFormat {
			text = jsonLine(s)
		}
		if _, err := fmt.Fprint(a.console, text); err != nil {
			return err
		}
	}
	return nil
}
