package cli

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
)

func (a *app) solveCommand() *cobra.Command {
	options, goal, form := tilestar.Options{Algorithm: tilestar.Auto}, "", textFormat
	var reading notation.Options
	c := &cobra.Command{
		Use:   "solve [START [GOAL]]",
		Short: "Solve a board, or each board in a file",
		Long: `Solve a board, or each board in a file.

By default the search finds a solution at once, and shortens it until it is proved
shortest or the time is up. Ctrl-C prints the best so far.

START is a board, a file or "-" for standard input. Write the tiles row by row,
with 0 for the blank and "/" between rows. Sizes are rows x columns, and a move
names where the blank goes: U, D, L or R.

Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 stopped by a limit,
4 another failure, 130 interrupted.`,
		Example: `  tilestar solve "8 6 7/2 5 4/3 0 1"
  tilestar solve "1 3 4/8 0 2/7 6 5" --goal snail --format steps
  tilestar solve "7 2 4/5 0 6/8 3 1" --algorithm astar --heuristic misplaced
  tilestar solve 4,1,2,5,3,0 --size 2x3 --format json`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			in, err := a.openInput(args, goal, reading)
			if err != nil {
				return err
			}
			defer in.close()
			return a.solve(in, options, form)
		},
	}
	c.Flags().StringVar(&goal, "goal", "", "last, first, snail, or a `BOARD` or file (default last)")
	parsedFlag(c, &reading.Shape, "size", "ROWSxCOLS", notation.ParseShape, "the shape of a flat list")
	c.Flags().BoolVar(&reading.Pairs, "pairs", false, "the file's boards alternate start, goal")
	choiceFlag(c, &form, "format", formats(), "the output")
	addSearchFlags(c, &options, tilestar.Algorithms())
	return c
}

// newSolver returns a solver that shows its progress through the tally.
func (a *app) newSolver(options tilestar.Options) (*tilestar.Solver, *tally, error) {
	t := &tally{console: a.console, limit: options.Time}
	options.Progress = t.show
	if options.Memory > 0 { // large blocks are outside the heap, which has the margin above the limit
		debug.SetMemoryLimit(options.Memory/10 + 20<<20)
	}
	solver, err := tilestar.NewSolver(options)
	if err != nil {
		return nil, nil, inputError{err}
	}
	return solver, t, nil
}

func (a *app) solve(in *input, options tilestar.Options, form format) error {
	solver, t, err := a.newSolver(options)
	if err != nil {
		return err
	}
	defer solver.Close()
	ctx, stop := interruptible()
	defer stop()

	out := newPrinter(a.console, form)
	for result, err := range solver.SolveAll(ctx, t.count(in.problems())) {
		if err != nil {
			return err
		}
		if result.Status == tilestar.Invalid && t.isSingle() {
			return inputError{result.Reason}
		}
		t.add(result)
		if err := out.print(result); err != nil {
			return err
		}
	}
	out.summarize(t)
	a.conclude(t, options, ctx.Err() != nil)
	return nil
}

// conclude sets the exit status, and says how to go on with a search that was stopped.
func (a *app) conclude(t *tally, options tilestar.Options, interrupted bool) {
	switch {
	case interrupted:
		a.status = exitInterrupted
	case t.byStatus[tilestar.Invalid] > 0:
		a.status = exitBadInput
	case t.byStatus[tilestar.Stopped] > 0:
		a.status = exitStopped
	case t.byStatus[tilestar.Unsolvable] > 0:
		a.status = exitUnsolvable
	default:
		a.status = exitSolved
	}
	switch _, unsaved := os.Stat(options.Checkpoint); {
	case !interrupted && !t.resumable:
	case options.Checkpoint == "":
		a.console.note("add --checkpoint FILE to save a search that stops, and to go on from there")
	case unsaved != nil:
		a.console.note("the search had not begun, so there is nothing to save")
	case t.outOfMemory:
		a.console.note("the search is saved in " + options.Checkpoint + "; run the same command with more --memory to go on")
	default:
		a.console.note("the search is saved in " + options.Checkpoint + "; run the same command to go on")
	}
}
