package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/report/sheet"
	"github.com/tilestar/tilestar/notation"
)

type sheetFlags struct {
	boards  boardFlags
	set     tilestar.ScrambleSet
	output  string
	key     string
	title   string
	style   notation.Style
	options tilestar.Options
}

func (a *app) sheetCommand() *cobra.Command {
	f := &sheetFlags{set: api.SheetSet(), options: tilestar.Options{Algorithm: tilestar.Auto, TimeLimit: defaultTime}}
	c := &cobra.Command{
		Use:   "sheet [ROWSxCOLS | FILE]",
		Short: "Make a printable sheet of exercises and its answer key",
		Long: `Make a printable sheet of exercises and its answer key, as HTML.

Given a shape, by default 3x3, it makes the boards that "scramble --distinct"
does. Given a file, or "-" for standard input, it takes the boards from there.
The key follows on a new page, unless --key names a file for it.
Each tile must have its own number and goal cell: no labels, row or fringe.`,
		Example: `  tilestar sheet 3x3 --length 4-9 --count 6 --seed 1 --output sheet.html --key key.html
  tilestar sheet boards.txt --title "Week 3" --algorithm astar --output sheet.html`,
		Args: arguments(0, 1, "one shape or one file"),
		RunE: func(c *cobra.Command, args []string) error { return a.runSheet(c, args, f) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.output, "output", "o", "", "the `FILE` to write (default standard output)")
	flags.StringVar(&f.key, "key", "", "write the answer key to a `FILE` of its own")
	flags.StringVar(&f.title, "title", sheet.DefaultTitle, "the `TEXT` at the top")
	addSetFlags(c, &f.set)
	f.boards.add(c)
	flags.Lookup("alike").Hidden = true // such boards are read only to say why they are refused
	addNotationFlag(c, &f.style)
	addOptions(c, &f.options, option.Listing|option.Search|option.Costs|option.AllLimits, "seed")
	return c
}

func (a *app) runSheet(c *cobra.Command, args []string, f *sheetFlags) error {
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	if c.Flags().Changed("key") && isSameOutput(f.key, f.output) {
		return badInput("--key needs a file other than the sheet's")
	}
	problems, err := a.readSheetInput(c, args, f)
	if err != nil {
		return err
	}
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	if problems == nil {
		problems, err = makeExercises(ctx, solver, f)
		if err != nil {
			return err
		}
	}

	s := sheet.Sheet{Title: printable(f.title), Style: f.style}
	addAnswer := func(r tilestar.Result) error {
		r.ID = printable(r.ID) // The page may be printed on a terminal.
		if a.reportAnswer(r) {
			s.Results = append(s.Results, r)
		}
		return context.Cause(ctx)
	}
	if _, err := solver.printEach(solver.SolveAll(ctx, solver.progress.countRead(eachOf(problems))), addAnswer); err != nil {
		return err
	}
	if ctx.Err() != nil || s.Results == nil {
		return context.Cause(ctx)
	}
	return a.writeSheet(ctx, s, f)
}

func isSameOutput(a, b string) bool {
	pathA, _ := filepath.Abs(a)
	pathB, _ := filepath.Abs(b)
	return pathA == pathB || !namesFile(a) && !namesFile(b)
}

// readSheetInput returns the boards of a file. For a shape it returns none, and completes the set that is to be made.
func (a *app) readSheetInput(c *cobra.Command, args []string, f *sheetFlags) ([]tilestar.Problem, error) {
	shape := f.boards.reading.Shape
	if len(args) > 0 {
		var notShape error
		shape, notShape = notation.ParseShape(args[0])
		if notShape != nil {
			return a.readExercises(c, args, f)
		}
	} else if isRedirected(a.stdin) {
		a.console.note(`the boards are random; to take them from standard input, give "-"`)
	}
	if f.set.Count < 1 || f.set.Count > sheet.MaxExercises {
		return nil, badInput("a sheet has from 1 to %d exercises", sheet.MaxExercises)
	}
	if err := a.completeSet(c, &f.set, f.boards.goal, shape, api.SheetShape); err != nil {
		return nil, err
	}
	if err := sheet.CheckShape(f.set.Goal.Shape()); err != nil {
		return nil, inputError{err}
	}
	return nil, nil
}

// isRedirected reports whether input comes from a pipe or a file.
func isRedirected(input io.Reader) bool {
	file, isFile := input.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

func (a *app) readExercises(c *cobra.Command, args []string, f *sheetFlags) ([]tilestar.Problem, error) {
	if flag := firstChanged(c, "seed", "count", "length"); flag != "" {
		return nil, badInput("--%s is for boards that are made, so give a shape such as 3x3 and not %s", flag, args[0])
	}
	problems, err := a.readBatch(args, f.boards)
	if err != nil {
		return nil, err
	}
	if len(problems) == 0 || len(problems) > sheet.MaxExercises {
		return nil, badInput("a sheet has from 1 to %d exercises, and here are %d", sheet.MaxExercises, len(problems))
	}
	ids := map[string]bool{}
	for _, p := range problems {
		if err := sheet.CheckProblem(p); err != nil {
			return nil, badInput("board %s: %v", p.ID, err)
		}
		ids[p.ID] = true
	}
	if len(ids) < len(problems) {
		a.console.note("some exercises have the same id, and so the same number on the sheet")
	}
	return problems, nil
}

func makeExercises(ctx context.Context, s *solver, f *sheetFlags) (problems []tilestar.Problem, err error) {
	scrambler, err := s.With(api.ProofWithin(f.options))
	if err != nil {
		return nil, err
	}
	for problem, err := range scrambler.ScrambleSet(ctx, f.set) {
		if err != nil {
			return nil, scrambleError(ctx, err)
		}
		problems = append(problems, problem)
	}
	return problems, nil
}

// reportAnswer says what the teacher should know of an answer before printing, and reports whether it can be in the key.
func (a *app) reportAnswer(r tilestar.Result) bool {
	switch {
	case r.Status == tilestar.Invalid:
		a.console.fail("board " + r.ID + " is left out: " + r.Reason.Error())
		a.status = exitBadInput
		return false
	case r.Status == tilestar.Stopped:
		a.console.note("the key is not complete for board " + r.ID + ": " + r.Reason.Error())
		a.status = cmp.Or(a.status, exitStopped)
	case r.Status == tilestar.Unsolvable:
		a.console.note("the key says that board " + r.ID + " is unsolvable: " + withSuggestion(r.Reason).Error())
	case !r.Optimal:
		a.console.note("the key's solution of board " + r.ID + " is not proven " + wordsFor(r.Costs).best)
	}
	return true
}

func (a *app) writeSheet(ctx context.Context, s sheet.Sheet, f *sheetFlags) error {
	if f.key == "" {
		return a.writeBytes(ctx, f.output, s.HTML(sheet.Parts{Exercises: true, Key: true}))
	}
	if err := a.writeBytes(ctx, f.key, s.HTML(sheet.Parts{Key: true})); err != nil {
		return err
	}
	return a.writeBytes(ctx, f.output, s.HTML(sheet.Parts{Exercises: true}))
}
