package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

type scrambleFlags struct {
	shape   puzzle.Shape
	goal    string
	seed    uint64
	count   int64
	lengths *[2]int // of the first board and the last, or nil
	form    format
}

func (a *app) scrambleCommand() *cobra.Command {
	f, options := scrambleFlags{count: 1, form: textFormat}, tilestar.Options{TimeLimit: defaultTime}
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
		RunE: func(c *cobra.Command, args []string) (err error) {
			if len(args) > 0 && c.Flags().Changed("size") {
				return badInput("give the shape once: as an argument or with --size")
			} else if len(args) > 0 {
				if f.shape, err = notation.ParseShape(args[0]); err != nil {
					return inputError{err}
				}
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
	parsedFlag(c, &f.lengths, "length", "N", parseLengths, "the moves of the shortest solution, or a range FIRST-LAST (default any)")
	choiceFlag(c, &f.form, "format", boardFormats(), "the output")
	addOptions(c, &options, option.AllLimits)
	return c
}

func parseLengths(text string) (*[2]int, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	from, fromErr := strconv.Atoi(strings.TrimSpace(first))
	to, toErr := strconv.Atoi(strings.TrimSpace(last))
	if fromErr != nil || toErr != nil || min(from, to) < 0 || max(from, to) > tilestar.MaxScrambleLength {
		return nil, fmt.Errorf("write a whole number from 0 to %d, or a range such as 10-60", tilestar.MaxScrambleLength)
	}
	return &[2]int{from, to}, nil
}

// lengthOf returns the length of a board by its position, or nil for any.
func (f scrambleFlags) lengthOf(position int64) *int {
	if f.lengths == nil {
		return nil
	}
	first, span := f.lengths[0], f.lengths[1]-f.lengths[0]
	if lengths := int64(max(span, -span) + 1); f.count > lengths { // each gets as many boards
		return new(first + cmp.Compare(span, 0)*int(float64(position)*float64(lengths)/float64(f.count)))
	}
	return new(first + span*int(position)/int(max(f.count-1, 1)))
}

func (a *app) scrambleGoal(f scrambleFlags) (puzzle.Board, error) {
	spec, err := a.readGoal(cmp.Or(f.goal, string(puzzle.Last)))
	if err != nil {
		return puzzle.Board{}, err
	}
	if spec.isName {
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
	next, end := func() (puzzle.Board, error, bool) { return puzzle.Random(source, goal), nil, true }, func() {}
	defer func() { end() }()

	if f.lengths != nil && f.lengths[0] != f.lengths[1] { // so that a range which cannot be met prints nothing
		for _, err = range solver.Scrambles(ctx, rand.New(rand.NewPCG(f.seed, 1)), goal, max(f.lengths[0], f.lengths[1])) {
			break
		}
		if err != nil {
			return a.noScramble(ctx, err)
		}
	}

	out := bufio.NewWriter(a.console)
	defer out.Flush() // the console keeps any error
	for i := range f.count {
		length := f.lengthOf(i)
		if length != nil && (i == 0 || *length != *f.lengthOf(i - 1)) {
			end()
			next, end = iter.Pull2(solver.Scrambles(ctx, source, goal, *length))
		}
		board, err, _ := next()
		if err != nil || ctx.Err() != nil {
			return a.noScramble(ctx, err)
		}
		_, err = out.WriteString(writeBoard(f.form, tilestar.Problem{ID: strconv.FormatInt(i+1, 10), Start: board, Goal: goal}, length, i == 0))
		if err == nil && length != nil {
			err = out.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) noScramble(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case limitFlag(err) == "":
		return inputError{err}
	}
	a.console.fail(err.Error() + "; ask for fewer moves or, if any board needs so many, raise --" + limitFlag(err))
	a.status = exitStopped
	return nil
}
