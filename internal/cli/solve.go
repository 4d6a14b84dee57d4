package cli

import (
	"iter"
	"os"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
)

func (a *app) solveCommand() *cobra.Command {
	options := tilestar.Options{Algorithm: tilestar.Auto, TimeLimit: defaultTime}
	var boards boardFlags
	var output outputFlags
	var trace traceFlags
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
  tilestar solve 4,1,2,5,3,0 --size 2x3 --format json
  tilestar solve 867254301 --metric multi --notation tile-runs
  tilestar solve "7 2 4/5 0 6/8 3 1" --cost tile --all
  tilestar solve "1 2 3/0 4 6/7 5 8" --algorithm astar --trace`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			if c.Flags().Changed("max-solutions") && (!options.All || options.MaxSolutions < 1) {
				return badInput("--max-solutions goes with --all, and is at least 1")
			}
			out := output.printer(a.console)
			out.all = options.All
			if options.Trace = trace.printer(a.console, output.style); trace.on {
				return a.solveTraced(args, boards, options, out)
			}
			in, err := a.openInput(args, boards.goal, boards.reading)
			if err != nil {
				return err
			}
			defer in.close()
			return a.solve(in.problems(), options, out)
		},
	}
	c.Flags().SortFlags = false
	boards.add(c)
	output.add(c)
	addOptions(c, &options, option.Listing)
	trace.add(c)
	addOptions(c, &options, option.Search|option.Proof|option.Costs|option.AllLimits)
	return c
}

func (a *app) solveTraced(args []string, boards boardFlags, options tilestar.Options, out *printer) error {
	if out.format != textFormat && out.format != stepsFormat {
		return badInput("--trace is not supported with --format %s: use text or steps", out.format)
	}
	problem, err := a.readProblem(args, boards.goal, boards.reading)
	if err != nil {
		return err
	}
	out.hasLegend = true // from the trace
	return a.solve(func(yield func(tilestar.Problem, error) bool) { yield(problem, nil) }, options, out)
}

func (a *app) solve(problems iter.Seq2[tilestar.Problem, error], options tilestar.Options, out *printer) error {
	ctx, solver, err := a.newSolver(options)
	if err != nil {
		return err
	}
	defer solver.close()
	t := solver.tally

	for result, err := range solver.SolveAll(ctx, t.count(problems)) {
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
	if a.status = t.exitStatus(); interrupted {
		a.status = exitInterrupted
	}
	switch _, unsaved := os.Stat(options.Checkpoint); {
	case !interrupted && !t.resumable:
	case options.Checkpoint == "":
		a.console.note(only(t.limitFlag != "", "raise --"+t.limitFlag+", or ") + "add --checkpoint FILE to save a search that stops, and to go on from there")
	case unsaved != nil:
		a.console.note("the search had not begun, so there is nothing to save")
	case t.limitFlag == "memory":
		a.console.note("the search is saved in " + options.Checkpoint + "; run the same command with more --memory to go on")
	default:
		a.console.note("the search is saved in " + options.Checkpoint + "; run the same command to go on")
	}
}
