package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

var defaultScrambleShape = puzzle.Shape{Rows: 4, Cols: 4}

type scrambleFlags struct {
	shape   puzzle.Shape
	goal    string
	seed    uint64
	count   int64
	lengths *lengthRange // nil for boards of any length
	format  format
	options tilestar.Options
}

func (a *app) scrambleCommand() *cobra.Command {
	f := &scrambleFlags{count: 1, format: textFormat, options: tilestar.Options{TimeLimit: defaultTime}}
	c := &cobra.Command{
		Use:   "scramble [ROWSxCOLS]",
		Short: "Make random solvable boards",
		Long: `Make random solvable boards, by default one 4x4.

Each board that can reach the goal is as likely as any other. With --length, the
shortest solution of each has exactly that many moves; a range such as 10-60 is
spread evenly over the boards. The formats json, with one object a line, and csv
include the goal, the shape and that length.`,
		Example: `  tilestar scramble 5x5 --seed 1
  tilestar scramble 3x3 --length 20 --count 5 --goal snail --format csv
  tilestar scramble 4x4 --length 10-30 --count 5`,
		Args: arguments(0, 1, "one shape or none"),
		RunE: func(c *cobra.Command, args []string) error { return a.runScramble(c, args, f) },
	}
	c.Flags().SortFlags = false
	parsedFlag(c, &f.shape, "size", "ROWSxCOLS", notation.ParseShape, "the shape, in place of the argument")
	addGoalFlag(c, &f.goal)
	c.Flags().Uint64Var(&f.seed, "seed", 0, "the same `N` gives the same boards (default random)")
	parsedFlag(c, &f.count, "count", "N", option.Count, "the number of boards (default 1)")
	parsedFlag(c, &f.lengths, "length", "N", parseLengthRange,
		"the moves of the shortest solution, or a range FIRST-LAST (default any)")
	choiceFlag(c, &f.format, "format", boardFormats(), "the output")
	addOptions(c, &f.options, option.AllLimits)
	return c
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
	goal, err := a.scrambleGoal(f)
	if err != nil {
		return err
	}
	if !c.Flags().Changed("seed") {
		f.seed = uint64(rand.Uint32())
		a.console.note(fmt.Sprintf("--seed %d gives the same boards again", f.seed))
	}

	f.options.Optimal = true // Only a proof tells the length of a board's shortest solution.
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	if f.lengths == nil {
		return a.printRandomBoards(ctx, goal, f)
	}
	return a.printBoardsOfLengths(ctx, solver, goal, f)
}

// scrambleGoal returns the goal. One that is given as a board also gives the shape.
func (a *app) scrambleGoal(f *scrambleFlags) (puzzle.Board, error) {
	spec, err := a.readGoal(cmp.Or(f.goal, string(puzzle.Last)))
	if err != nil {
		return puzzle.Board{}, err
	}
	shape := f.shape
	if spec.isName {
		shape = cmp.Or(shape, defaultScrambleShape)
	}
	goal, err := spec.board(shape)
	if err != nil {
		return puzzle.Board{}, inputError{err}
	}
	return goal, nil
}

func numberedProblem(position int64, start, goal puzzle.Board) tilestar.Problem {
	return tilestar.Problem{ID: strconv.FormatInt(position+1, 10), Start: start, Goal: goal}
}

func (a *app) printRandomBoards(ctx context.Context, goal puzzle.Board, f *scrambleFlags) error {
	buffer := bufio.NewWriter(a.console)
	defer buffer.Flush() // The console keeps any error.
	out := boardPrinter{out: buffer, format: f.format}
	source := rand.New(rand.NewPCG(f.seed, 0))
	for position := range f.count {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := out.print(numberedProblem(position, puzzle.Random(source, goal), goal), nil); err != nil {
			return err
		}
	}
	return nil
}

// printBoardsOfLengths prints each board as soon as it is found, since that can take long.
func (a *app) printBoardsOfLengths(ctx context.Context, solver *solver, goal puzzle.Board, f *scrambleFlags) error {
	if f.lengths.first != f.lengths.last {
		// The greatest length is tried ahead, so that a range which cannot be met prints nothing.
		trialSource := rand.New(rand.NewPCG(f.seed, 1))
		if err := firstError(solver.Scrambles(ctx, trialSource, goal, f.lengths.greatest())); err != nil {
			return scrambleError(ctx, err)
		}
	}

	out := boardPrinter{out: a.console, format: f.format}
	source := rand.New(rand.NewPCG(f.seed, 0))
	var position int64
	for position < f.count {
		length := f.lengths.at(position, f.count)
		for board, err := range solver.Scrambles(ctx, source, goal, length) {
			if err != nil || ctx.Err() != nil {
				return scrambleError(ctx, err)
			}
			if err := out.print(numberedProblem(position, board, goal), &length); err != nil {
				return err
			}
			position++
			if position == f.count || f.lengths.at(position, f.count) != length {
				break
			}
		}
	}
	return nil
}

// firstError asks for only one board, and returns the error that comes with it.
func firstError(boards iter.Seq2[puzzle.Board, error]) error {
	for _, err := range boards {
		return err
	}
	return nil
}

// scrambleError words the reason why no board of some length was found.
func scrambleError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if flag := limitFlag(err); flag != "" {
		return overLimit("%v; ask for fewer moves or, if any board needs so many, raise --%s", err, flag)
	}
	if isLimit(err) {
		return limitError{err}
	}
	return inputError{err}
}
