package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/platform/stdio"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/internal/report/render"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	svgFormat format = "svg"
	pngFormat format = "png"
	gifFormat format = "gif"
	dotFormat format = "dot"
)

func pictureFormats() []format { return []format{svgFormat, pngFormat, gifFormat, dotFormat} }

type renderFlags struct {
	boardFlags
	output, moves string
	hasMoves      bool
	solution      bool
	form          format
	style         notation.Style
	steps         int
	picture       render.Picture
	options       tilestar.Options
}

func (a *app) renderCommand() *cobra.Command {
	f := renderFlags{options: tilestar.Options{TimeLimit: 10 * time.Second}}
	c := &cobra.Command{
		Use:   "render [START [GOAL]]",
		Short: "Draw a board, a solution or a search tree",
		Long: `Draw a board, a solution or a search tree.

svg and png show the board or, with --solution or --moves, a strip of boards.
gif animates the solution. dot is the tree of a textbook search, for Graphviz.
The format follows the name of the output, and is svg without one.`,
		Example: `  tilestar render "8 6 7/2 5 4/3 0 1" --output board.png
  tilestar render "4 1 3/7 2 6/0 5 8" --solution --output strip.svg
  tilestar render "4 1 3/7 2 6/0 5 8" --output solution.gif
  tilestar render "4 1 3/7 2 6/0 5 8" --heuristic misplaced --output tree.dot`,
		RunE: func(c *cobra.Command, args []string) error {
			f.hasMoves = c.Flags().Changed("moves")
			if err := cmp.Or(a.completeOptions(c, &f.options), f.complete(a.console)); err != nil {
				return err
			}
			problem, err := a.readProblem(args, f.goal, f.reading)
			if err != nil {
				return err
			}
			ctx, stop := interruptible()
			defer stop()
			picture, err := a.draw(problem.WithDefaultGoal(), f)
			if err == nil && picture != nil && ctx.Err() == nil {
				err = a.writePicture(ctx, f.output, picture)
			}
			if ctx.Err() != nil {
				return errInterrupted
			}
			return err
		},
	}
	c.Flags().SortFlags = false
	c.Flags().StringVarP(&f.output, "output", "o", "", "the `FILE` to write (default standard output)")
	choiceFlag(c, &f.form, "format", pictureFormats(), "the kind of picture")
	c.Flags().BoolVar(&f.solution, "solution", false, "solve the board, and show each move")
	c.Flags().StringVar(&f.moves, "moves", "", "show these `MOVES`, or those in a file")
	c.Flags().IntVar(&f.picture.TileSize, "tile-size", 48, "the side of a tile, in `PIXELS`")
	c.Flags().IntVar(&f.picture.Columns, "columns", 6, "put `N` boards in each row of a strip")
	c.Flags().IntVar(&f.steps, "trace-steps", 100, "show up to `N` steps of a tree")
	f.add(c)
	addNotationFlag(c, &f.style)
	choiceFlag(c, &f.options.Algorithm, "algorithm", tilestar.Algorithms(), "the search (default auto; for a tree, astar)")
	addOptions(c, &f.options, option.Search|option.Costs|option.AllLimits, "algorithm")
	return c
}

// A drawing writes a picture. The text of a tree can be far larger than its nodes, so it is made as it is written.
type drawing func(io.Writer) error

// writePicture writes to the named file or to standard output, and gives up when ctx is done.
func (a *app) writePicture(ctx context.Context, output string, picture drawing) error {
	write := func(w io.Writer) error { return picture(contextWriter{ctx: ctx, w: w}) }
	if output == "" || output == "-" {
		return write(a.console)
	}
	return writeFile(output, write)
}

// A contextWriter fails once its context is done.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(text []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(text)
}

// writeFile keeps an old picture if the new one cannot be written.
func writeFile(path string, write drawing) error {
	if err := store.WriteOutput(path, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, store.Cause(err))
	}
	return nil
}

// complete settles the format, and checks that the flags go together.
func (f *renderFlags) complete(c *console) error {
	toFile := f.output != "" && f.output != "-"
	if f.form == "" && toFile {
		var err error
		if f.form, err = option.Choice(pictureFormats(), strings.TrimPrefix(filepath.Ext(f.output), ".")); err != nil {
			return badInput("the name %s does not tell the format: with --format, %v", f.output, err)
		}
	}
	switch f.form = cmp.Or(f.form, svgFormat); {
	case !toFile && stdio.TerminalWidth(c.stdout) > 0 && (f.form == pngFormat || f.form == gifFormat):
		return badInput("a terminal cannot show a %s: name a file with --output", f.form)
	case f.picture.TileSize < 8 || f.picture.TileSize > 1024 || f.picture.Columns < 1 || f.steps < 1 || f.steps > 100_000:
		return badInput("--tile-size is from 8 to 1024, --trace-steps from 1 to 100000, and --columns at least 1")
	case f.hasMoves && (f.solution || f.form == dotFormat):
		return badInput("--moves goes with neither --solution nor a tree")
	}
	return nil
}

// draw returns no drawing, and sets the exit status, if there is no solution to show.
func (a *app) draw(problem tilestar.Problem, f renderFlags) (picture drawing, err error) {
	p := f.picture
	p.Start, p.Goal = problem.Start, problem.Goal
	p.Caption = func(before puzzle.Board, m puzzle.Move) string { return f.style.Format(before, puzzle.Path{m}) }
	switch {
	case f.form == dotFormat:
		return a.drawTree(problem, f)
	case f.hasMoves:
		if p.Moves, err = a.readMoves(f.moves, f.style, p.Start); err == nil {
			err = api.Illegal(f.style, p.Start, p.Moves)
		}
	case f.solution || f.form == gifFormat:
		ctx, solver, err := a.newSolver(f.options)
		if err != nil {
			return nil, err
		}
		defer solver.close()
		r, err := solver.Solve(ctx, problem)
		if err != nil || r.Status != tilestar.Solved || ctx.Err() != nil {
			return nil, a.noPicture(ctx, r, err)
		}
		if p.Moves = r.Moves; !r.Optimal {
			a.console.note("the solution is not proven " + wordsFor(r.Costs).least)
		}
	}
	var file []byte
	if err == nil {
		file, err = map[format]func() ([]byte, error){svgFormat: p.SVG, pngFormat: p.PNG, gifFormat: p.GIF}[f.form]()
	}
	if err != nil {
		return nil, inputError{err}
	}
	return func(w io.Writer) error {
		_, err := w.Write(file)
		return err
	}, nil
}

func (a *app) drawTree(problem tilestar.Problem, f renderFlags) (drawing, error) {
	var steps []tilestar.TraceStep
	var enough func()
	f.options.Algorithm = cmp.Or(f.options.Algorithm, tilestar.AStar)
	f.options.Trace = func(s tilestar.TraceStep) bool {
		s.Open, s.Closed = nil, nil
		if steps = append(steps, s); len(steps) == f.steps {
			enough()
		}
		return len(steps) < f.steps
	}
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return nil, err
	}
	defer solver.close()
	searching, enough := context.WithCancel(ctx)
	defer enough()
	r, err := solver.Solve(searching, problem)
	if err != nil || steps == nil || ctx.Err() != nil {
		return nil, a.noPicture(ctx, r, err)
	}
	if !steps[len(steps)-1].IsGoal {
		a.console.note(fmt.Sprintf("the tree ends after %d steps, before the goal; --trace-steps shows more", len(steps)))
	}
	return func(w io.Writer) error { return render.WriteDOT(w, steps, f.style) }, nil
}

func (a *app) noPicture(ctx context.Context, r tilestar.Result, err error) error {
	switch {
	case r.Status == tilestar.Invalid:
		return inputError{err}
	case err != nil || ctx.Err() != nil:
		return cmp.Or(err, context.Cause(ctx))
	}
	a.console.fail(fmt.Sprintf("nothing is drawn, since the board is %s: %v", r.Status, withHint(r.Reason)))
	a.status = exitFor(r.Status)
	return nil
}
