package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/puzzle"
)

type shortenFlags struct {
	boards  boardFlags
	output  outputFlags
	options tilestar.Options
}

func (a *app) shortenCommand() *cobra.Command {
	f := &shortenFlags{options: tilestar.Options{TimeLimit: defaultTime}}
	c := &cobra.Command{
		Use:   "shorten START [GOAL] MOVES",
		Short: "Improve someone's solution, and show what was replaced",
		Long: `Improve someone's solution, and show which stretches of it were replaced.

The result never costs more than the given moves, and keeps each stretch of them
that it cannot better. Ctrl-C prints the best so far.

START is as for "solve". MOVES is text, a file or "-" for standard input, and may
also be the boards on the way. Moves that are not a solution are bad input.`,
		Example: `  tilestar shorten "0 1 2/4 5 3/7 8 6" RDURDD
  tilestar shorten "0 1 2/4 5 3/7 8 6" LUDLUU --notation tile --metric multi --format json`,
		Args: arguments(2, 3, "a board and its solution"),
		RunE: func(c *cobra.Command, args []string) error { return a.runShorten(c, args, f) },
	}
	c.Flags().SortFlags = false
	f.boards.add(c)
	f.output.add(c)
	addOptions(c, &f.options, option.Costs|option.AllLimits)
	return c
}

func (a *app) runShorten(c *cobra.Command, args []string, f *shortenFlags) error {
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	problem, given, err := a.readGivenSolution(args, f)
	if err != nil {
		return err
	}
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	solver.progress.expectOneBoard()

	shortening, err := solver.Shorten(ctx, problem, given)
	if errors.Is(err, tilestar.ErrNotASolution) || shortening.Result.Status == tilestar.Invalid {
		return inputError{err}
	}
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		a.status = exitInterrupted
	}
	return newPrinter(a.console, f.output).printShortening(shortening, given)
}

// readGivenSolution returns legal moves.
func (a *app) readGivenSolution(args []string, f *shortenFlags) (tilestar.Problem, puzzle.Path, error) {
	boardArguments, movesArgument := args[:len(args)-1], args[len(args)-1]
	if boardArguments[0] == "-" && movesArgument == "-" {
		return tilestar.Problem{}, nil, badInput("the board and the moves cannot both be standard input")
	}
	problem, err := a.readProblem(boardArguments, f.boards.goal, f.boards.reading)
	if err != nil {
		return problem, nil, err
	}
	answer, err := a.readSolution(movesArgument, problem, f.output.style, f.options.Costs.Metric)
	if err != nil {
		return problem, nil, err
	}
	s, note := api.SubmissionFor(problem, answer)
	if note != "" {
		a.console.note(note)
	}
	if advice := adviceOnNotation(f.output.style, s.Problem, answer); advice != "" {
		a.console.note(advice)
	}
	a.noteIfOtherStandardGoal(problem, s)
	if err := api.CheckGivenMoves(answer); err != nil {
		return problem, nil, inputError{err}
	}
	return s.Problem, answer.Moves, nil
}
