package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

var defaultScrambleShape = puzzle.Shape{Rows: 4, Cols: 4}

type scrambleFlags struct {
	shape    puzzle.Shape
	goal     string
	set      tilestar.ScrambleSet
	all      bool
	solution string
	style    notation.Style
	format   format
	options  tilestar.Options
}

func (a *app) scrambleCommand() *cobra.Command {
	f := &scrambleFlags{set: tilestar.ScrambleSet{Count: 1}, format: textFormat, options: tilestar.Options{TimeLimit: defaultTime}}
	c := &cobra.Command{
		Use:   "scramble [ROWSxCOLS]",
		Short: "Make random boards, or list every board with its distance",
		Long: `Make random solvable boards, by default one 4x4.

Each board that can reach the goal is as likely as any other. With --length, the
shortest solution of each has exactly that many moves; a range such as 10-60 is
spread evenly over the boards. The formats json, with one object a line, and csv
include the goal, the shape and that length.

--all lists every board with its distance from the goal, by default as csv: those
of up to 10 cells, or on any shape those within --length.

--from-solution gives the one board that some moves solve.`,
		Example: `  tilestar scramble 5x5 --seed 1
  tilestar scramble 3x3 --length 20 --count 5 --goal snail --format csv
  tilestar scramble 4x4 --length 10-30 --count 5 --distinct
  tilestar scramble 2x3 --all
  tilestar scramble 3x3 --from-solution RRDD`,
		Args: arguments(0, 1, "one shape or none"),
		RunE: func(c *cobra.Command, args []string) error { return a.runScramble(c, args, f) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	parsedFlag(c, &f.shape, "size", "ROWSxCOLS", notation.ParseShape, "the shape, in place of the argument")
	addGoalFlag(c, &f.goal, option.Words(puzzle.Goals()))
	addSetFlags(c, &f.set)
	flags.BoolVar(&f.set.Distinct, "distinct", false, "no board twice")
	flags.BoolVar(&f.set.Unsolvable, "unsolvable", false, "boards that cannot reach the goal")
	flags.BoolVar(&f.all, "all", false, "every board, the nearest first, with its distance")
	flags.StringVar(&f.solution, "from-solution", "", "the board that these `MOVES` solve; they may be a file, or - for standard input")
	addNotationFlag(c, &f.style)
	choiceFlag(c, &f.format, "format", boardFormats(), "the output")
	addOptions(c, &f.options, option.AllLimits)
	return c
}

// addSetFlags adds those that say which random boards to make. The set has their defaults.
func addSetFlags(c *cobra.Command, set *tilestar.ScrambleSet) {
	lengths := "any"
	if set.Lengths != nil {
		lengths = fmt.Sprintf("%d-%d", set.Lengths.First, set.Lengths.Last)
	}
	c.Flags().Uint64Var(&set.Seed, "seed", 0, "the same `N` gives the same boards (default random)")
	parsedFlag(c, &set.Count, "count", "N", option.Count, fmt.Sprintf("the number of boards (default %d)", set.Count))
	parsedFlag(c, &set.Lengths, "length", "N", option.Lengths,
		"the moves of the shortest solution, or a range FIRST-LAST (default "+lengths+")")
}

func (a *app) runScramble(c *cobra.Command, args []string, f *scrambleFlags) (err error) {
	if len(args) > 0 {
		if c.Flags().Changed("size") {
			return badInput("give the shape once: as an argument or with --size")
		}
		f.shape, err = notation.ParseShape(args[0])
		if err != nil {
			return inputError{err}
		}
	}
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	if c.Flags().Changed("from-solution") {
		return a.rebuildScramble(c, f)
	}
	if c.Flags().Changed("notation") {
		return badInput("--notation goes with --from-solution")
	}
	if f.all {
		return a.listBoards(c, f)
	}
	if err := a.completeSet(c, &f.set, f.goal, f.shape, defaultScrambleShape); err != nil {
		return err
	}

	f.options.Optimal = true // Only a proof tells the length of a board's shortest solution.
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	if f.set.Distinct && f.set.Lengths == nil {
		limitHeapWith(f.options.MemoryLimit, f.options.MemoryLimit) // It needs no tables, and keeps its boards on the Go heap.
	}
	return a.printSet(ctx, solver, f)
}

// completeSet gives a set its goal, and a seed if the user has not.
func (a *app) completeSet(c *cobra.Command, set *tilestar.ScrambleSet, goal string, shape, defaultShape puzzle.Shape) (err error) {
	set.Goal, err = a.goalAlone(goal, shape, defaultShape)
	if err == nil && !c.Flags().Changed("seed") {
		set.Seed = uint64(rand.Uint32())
		a.console.note(fmt.Sprintf("--seed %d gives the same boards again", set.Seed))
	}
	return err
}

// goalAlone returns the goal of a command that has no start. One that is given as a board also gives the shape.
func (a *app) goalAlone(goalFlag string, shape, defaultShape puzzle.Shape) (puzzle.Board, error) {
	spec, err := a.readGoal(cmp.Or(goalFlag, string(puzzle.Last)), notation.Options{})
	if err != nil {
		return puzzle.Board{}, err
	}
	if spec.isName {
		shape = cmp.Or(shape, defaultShape)
	}
	goal, err := spec.inShape(shape)
	if err != nil {
		return puzzle.Board{}, inputError{err}
	}
	board, err := option.WholeGoal(goal)
	if err != nil {
		return puzzle.Board{}, inputError{err}
	}
	return board, nil
}

func (a *app) printSet(ctx context.Context, solver *solver, f *scrambleFlags) error {
	buffer := bufio.NewWriter(a.console)
	defer buffer.Flush() // The console keeps any error.
	out := boardPrinter{out: buffer, format: f.format}
	if f.set.Lengths != nil {
		out.out = a.console // Each board can take long, so it does not wait for the next.
		out.number = "length"
	}
	for problem, err := range solver.ScrambleSet(ctx, f.set) {
		if err != nil {
			return scrambleError(ctx, err)
		}
		length := 0
		if f.set.Lengths != nil {
			length = f.set.Lengths.At(out.printed, f.set.Count)
		}
		if err := out.print(problem, length); err != nil {
			return err
		}
	}
	return nil
}

// scrambleError words the reason why a set is not complete.
func scrambleError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if flag := limitFlag(err); flag != "" {
		return overLimit("%v; ask for fewer boards or moves or, if there are such boards, raise --%s", err, flag)
	}
	if isLimit(err) {
		return limitError{err}
	}
	return inputError{err}
}

// rebuildScramble is scramble --from-solution.
func (a *app) rebuildScramble(c *cobra.Command, f *scrambleFlags) error {
	if flag := firstChanged(c, "seed", "count", "length", "distinct", "unsolvable", "all"); flag != "" {
		return badInput("a solution has one scramble, so --from-solution does not go with --%s", flag)
	}
	goal, err := a.goalAlone(f.goal, f.shape, defaultScrambleShape)
	if err != nil {
		return err
	}
	text, err := a.readMovesText(f.solution)
	if err != nil {
		return badInput("the moves: %v", err)
	}
	start, err := f.style.Rewind(goal, text)
	if err != nil {
		if moves, err := f.style.Parse(puzzle.Board{}, text); err == nil && len(moves) > 0 {
			endAtGoal := func(other puzzle.Path) bool { return f.style.Illegal(goal, other.Reversed()) == nil }
			a.console.note(cmp.Or(adviceIfOppositesWork(f.style, moves, endAtGoal), "the moves may be for another shape or --goal"))
		}
		return badInput("the moves: %v", err)
	}
	out := boardPrinter{out: a.console, format: f.format}
	return out.print(tilestar.Problem{ID: "1", Start: start, Goal: goal}, 0)
}

// listBoards is scramble --all.
func (a *app) listBoards(c *cobra.Command, f *scrambleFlags) error {
	if flag := firstChanged(c, "seed", "count", "unsolvable"); flag != "" {
		return badInput("--all lists every solvable board, so it does not go with --%s", flag)
	}
	if !c.Flags().Changed("format") {
		f.format = csvFormat
	}
	goal, err := a.goalAlone(f.goal, f.shape, defaultScrambleShape)
	if err != nil {
		return err
	}
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	limitHeapWith(f.options.MemoryLimit, f.options.MemoryLimit) // The search keeps its boards on the Go heap.

	buffer := bufio.NewWriter(a.console)
	defer buffer.Flush() // The console keeps any error.
	out := boardPrinter{out: buffer, format: f.format, number: "distance"}
	for d, err := range api.Distances(ctx, solver.Solver, goal, f.set.Lengths) {
		if err != nil && out.printed > 0 {
			err = fmt.Errorf("the list ends after %s: %w", plural(int(out.printed), "board"), err)
		}
		if err != nil {
			return scrambleError(ctx, err)
		}
		problem := tilestar.Problem{ID: strconv.FormatInt(out.printed+1, 10), Start: d.Board, Goal: goal}
		if err := out.print(problem, d.Cost); err != nil {
			return err
		}
	}
	if out.printed == 0 {
		return badInput("no %v board is so far from this goal", goal.Shape())
	}
	return nil
}
