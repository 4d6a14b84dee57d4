package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

type scrambleFlags struct {
	shape  puzzle.Shape
	goal   string
	seed   uint64
	count  int64
	length int
	form   format
}

func (a *app) scrambleCommand() *cobra.Command {
	f, options := scrambleFlags{count: 1, length: -1, form: textFormat}, tilestar.Options{}
	c := &cobra.Command{
		Use:   "scramble [ROWSxCOLS]",
		Short: "Make random solvable boards",
		Long: `Make random solvable boards, by default one 4x4.

Each board that can reach the goal is as likely as any other. With --length, the
shortest solution of each has exactly that many moves. The formats json and csv
include the goal and the shape.`,
		Example: `  tilestar scramble 5x5 --seed 1
  tilestar scramble 3x3 --length 20 --count 5 --goal snail --format csv`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, args []string) (err error) {
			if len(args) > 0 && c.Flags().Changed("size") {
				return badInput("give the shape once: as an argument or with --size")
			} else if len(args) > 0 {
				if f.shape, err = notation.ParseShape(args[0]); err != nil {
					return inputError{err}
				}
			}
			if c.Flags().Changed("length") && f.length < 0 {
				return badInput("a length cannot be negative")
			}
			if err := a.completeOptions(c, &options); err != nil {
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
			return a.scramble(f, goal, options)
		},
	}
	c.Flags().SortFlags = false
	parsedFlag(c, &f.shape, "size", "ROWSxCOLS", notation.ParseShape, "the shape, in place of the argument")
	addGoalFlag(c, &f.goal)
	c.Flags().Uint64Var(&f.seed, "seed", 0, "the same `N` gives the same boards (default random)")
	parsedFlag(c, &f.count, "count", "N", option.Count, "the number of boards (default 1)")
	c.Flags().IntVar(&f.length, "length", -1, "the `N` moves of the shortest solution (default any)")
	c.Flags().Lookup("length").DefValue = "0" // which help does not show
	choiceFlag(c, &f.form, "format", boardFormats(), "the output")
	addLimitFlags(c, &options, defaultTime)
	return c
}

func (a *app) scrambleGoal(f scrambleFlags) (puzzle.Board, error) {
	spec, err := a.readGoal(cmp.Or(f.goal, string(puzzle.Last)))
	if err != nil {
		return puzzle.Board{}, err
	}
	if spec.standard != "" {
		f.shape = cmp.Or(f.shape, puzzle.Shape{Rows: 4, Cols: 4})
	}
	goal, err := spec.board(f.shape)
	if err != nil {
		return goal, inputError{err}
	}
	return goal, nil
}

func (a *app) scramble(f scrambleFlags, goal puzzle.Board, options tilestar.Options) error {
	options.Optimal = true
	ctx, solver, err := a.newSolver(options)
	if err != nil {
		return err
	}
	defer solver.close()
	source := rand.New(rand.NewPCG(f.seed, 0))
	var boards iter.Seq2[puzzle.Board, error] = func(yield func(puzzle.Board, error) bool) {
		for yield(puzzle.Random(source, goal), nil) {
		}
	}
	if f.length >= 0 {
		boards = solver.Scrambles(ctx, source, goal, f.length)
	}
	next, end := iter.Pull2(boards)
	defer end()

	out := bufio.NewWriter(a.console)
	defer out.Flush() // the console keeps any error
	for i := range f.count {
		board, err, _ := next()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, tilestar.ErrTimeLimit) || errors.Is(err, tilestar.ErrNodeLimit) || errors.Is(err, tilestar.ErrMemoryLimit):
			a.console.fail(err.Error() + "; ask for fewer moves, or raise the limit")
			a.status = exitStopped
			return nil
		case err != nil:
			return inputError{err}
		}
		_, err = out.WriteString(writeBoard(f.form, tilestar.Problem{ID: strconv.FormatInt(i+1, 10), Start: board, Goal: goal}, i == 0))
		if err == nil && f.length >= 0 {
			err = out.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
