package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// checkMoves reads one problem and the moves that f names, and judges those.
func (a *app) checkMoves(c *cobra.Command, args []string, f *checkFlags) error {
	boardIsPiped := len(args) == 0 || args[0] == "-"
	if boardIsPiped && f.moves == "-" {
		return badInput("the board and the moves cannot both be standard input")
	}
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	problem, err := a.readProblem(args, f.boards.goal, f.boards.reading)
	if err != nil {
		return err
	}
	problem = problem.WithDefaultGoal()

	// An illegal move is an answer of this command, and not bad input.
	moves, err := a.readMoves(f.moves, f.style, problem.Start)
	switch {
	case errors.Is(err, notation.ErrNotNextToBlank):
		return a.reviewMoves(problem, moves, err, f)
	case err != nil:
		return err
	}
	return a.reviewMoves(problem, moves, api.Illegal(f.style, problem.Start, moves), f)
}

// reviewMoves prints the review of some moves. Illegal names the first illegal one, or is nil.
func (a *app) reviewMoves(problem tilestar.Problem, moves puzzle.Path, illegal error, f *checkFlags) error {
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	review := tilestar.Review{Illegal: illegal}
	if illegal == nil {
		review, err = solver.Review(ctx, problem, moves)
		if err != nil {
			return err
		}
	}

	solvability := solvabilityOf(problem)
	if f.format == jsonFormat {
		fmt.Fprint(a.console, jsonLine(api.ReviewOf(solvability, moves, review)))
	} else {
		fmt.Fprint(a.console, describeSolvability(problem, solvability), describeReview(moves, f.style, review))
	}
	if !review.ReachesGoal {
		a.status = exitUnsolvable
		reachGoal := func(other puzzle.Path) bool {
			end, _ := problem.Start.Apply(other...)
			return end == problem.Goal
		}
		a.noteIfOppositesWork(f.style, moves, reachGoal)
	}
	return context.Cause(ctx)
}

func describeReview(moves puzzle.Path, style notation.Style, review tilestar.Review) string {
	if review.Illegal != nil {
		return review.Illegal.Error() + "\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, all legal; ", wordsFor(review.Best.Costs).amount(len(moves), review.Cost))
	if review.ReachesGoal {
		fmt.Fprintf(&text, "they reach the goal, %s\n", describeExcess(review))
	} else {
		fmt.Fprintf(&text, "they do not reach the goal, but end at\n%s", notation.Grid(review.End))
	}

	// Some styles name a move by its tile, so each wasted move needs the board before it.
	board := review.Best.Start
	applied := 0
	for _, waste := range review.Wasted {
		index := waste.Step - 1
		board, _ = board.Apply(moves[applied:index]...)
		applied = index
		move := style.Format(board, moves[index:index+1])
		fmt.Fprintf(&text, "move %d (%s) wasted %d\n", waste.Step, move, waste.Extra)
	}
	if review.Unjudged > 0 && review.Best.Status != tilestar.Unsolvable {
		fmt.Fprintf(&text, "the first %s could not be judged within the limits\n", plural(review.Unjudged, "move"))
	}
	return text.String()
}

// describeExcess says how much more than the optimum a solution costs, as far as that is known.
func describeExcess(review tilestar.Review) string {
	found := review.Best
	words := wordsFor(found.Costs)
	mostExcess := review.Cost - found.LowerBound
	foundBetter := found.Status == tilestar.Solved && found.Cost < review.Cost
	switch {
	case mostExcess == 0:
		return "and are proven " + words.best
	case found.Optimal:
		optimum := words.amount(len(found.Moves), found.Cost)
		return fmt.Sprintf("with %d more than the %s solution, which has %s", mostExcess, words.best, optimum)
	case foundBetter:
		leastExcess := review.Cost - found.Cost
		return fmt.Sprintf("with %d to %d more than the %s solution", leastExcess, mostExcess, words.best)
	}
	return fmt.Sprintf("with at most %d more than the %s solution", mostExcess, words.best)
}
