package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
)

type hintFlags struct {
	boards  boardFlags
	style   notation.Style
	format  format
	options tilestar.Options
}

func (a *app) hintCommand() *cobra.Command {
	f := &hintFlags{format: textFormat, options: tilestar.Options{TimeLimit: api.HintTime}}
	c := &cobra.Command{
		Use:   "hint [START [GOAL]]",
		Short: "Give the best next move, and say whether it is proven",
		Example: `  tilestar hint "8 6 7/2 5 4/3 0 1"
  tilestar hint "0 1 2/4 5 3/7 8 6" --notation numbers --format moves`,
		RunE: func(c *cobra.Command, args []string) error { return a.runHint(c, args, f) },
	}
	c.Flags().SortFlags = false
	f.boards.add(c)
	addNotationFlag(c, &f.style)
	choiceFlag(c, &f.format, "format", []format{textFormat, movesFormat, jsonFormat}, "the output")
	addOptions(c, &f.options, option.Costs|option.AllLimits)
	return c
}

func (a *app) runHint(c *cobra.Command, args []string, f *hintFlags) error {
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	problem, err := a.readProblem(args, f.boards.goal, f.boards.reading)
	if err != nil {
		return err
	}
	ctx, solver, err := a.newSolver(f.options)
	if err != nil {
		return err
	}
	defer solver.close()
	hint, err := solver.Hint(ctx, problem)
	if err != nil {
		return err
	}

	a.status = exitForResult(hint.Result.Status)
	if ctx.Err() != nil {
		a.status = exitInterrupted
	}
	hint.Result.Reason = withSuggestion(hint.Result.Reason)
	return a.printHint(hint, f)
}

func (a *app) printHint(hint tilestar.Hint, f *hintFlags) error {
	r := hint.Result
	var text string
	switch {
	case f.format == jsonFormat:
		text = jsonLine(api.HintOf(hint))
	case f.format == textFormat:
		text = describeHint(hint, f.style)
	case r.Status == tilestar.Solved:
		text = f.style.Format(r.Start, hint.Next) + "\n"
	default:
		a.console.note(fmt.Sprintf("the board is %s: %v", r.Status, r.Reason))
		text = string(r.Status) + "\n"
	}
	_, err := fmt.Fprint(a.console, text)
	return err
}

func describeHint(hint tilestar.Hint, style notation.Style) string {
	r := hint.Result
	if r.Status != tilestar.Solved {
		return fmt.Sprintf("%s: %v\n", r.Status, r.Reason)
	}
	if len(hint.Next) == 0 {
		return "The board is already solved.\n"
	}

	direction := hint.Next[0] // of the blank
	tiles := nounFor(int64(len(hint.Next)), "tile") + " " + notation.TileNumbers.Format(r.Start, hint.Next)
	move := fmt.Sprintf("%s: slide %s %v, so that the blank goes %v\n",
		style.Format(r.Start, hint.Next), tiles, direction.Opposite(), direction)
	words := wordsFor(r.Costs)
	amount := words.amount(len(r.Moves), r.Cost)
	if r.Optimal {
		return move + fmt.Sprintf("proven best: it begins a %s solution, of %s\n", words.best, amount)
	}
	return move + fmt.Sprintf("not proven: it begins a solution of %s; %s\n", amount, words.bound(r.LowerBound))
}
