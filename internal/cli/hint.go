package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
)

func (a *app) hintCommand() *cobra.Command {
	options := tilestar.Options{TimeLimit: api.HintTime}
	var boards boardFlags
	var style notation.Style
	form := textFormat
	c := &cobra.Command{
		Use:   "hint [START [GOAL]]",
		Short: "Give the best next move, and say whether it is proven",
		Example: `  tilestar hint "8 6 7/2 5 4/3 0 1"
  tilestar hint "0 1 2/4 5 3/7 8 6" --notation numbers --format moves`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			problem, err := a.readProblem(args, boards.goal, boards.reading)
			if err != nil {
				return err
			}
			ctx, solver, err := a.newSolver(options)
			if err != nil {
				return err
			}
			defer solver.close()
			hint, err := solver.Hint(ctx, problem)
			if err != nil {
				return err
			}
			a.status = exitFor(hint.Result.Status)
			if ctx.Err() != nil {
				a.status = exitInterrupted
			}
			if r := hint.Result; form == movesFormat && r.Reason != nil {
				a.console.note(fmt.Sprintf("the board is %s: %v", r.Status, withHint(r.Reason)))
			}
			_, err = fmt.Fprint(a.console, writeHint(hint, style, form))
			return err
		},
	}
	c.Flags().SortFlags = false
	boards.add(c)
	addNotationFlag(c, &style)
	choiceFlag(c, &form, "format", []format{textFormat, movesFormat, jsonFormat}, "the output")
	addOptions(c, &options, option.Costs|option.AllLimits)
	return c
}

func writeHint(hint tilestar.Hint, style notation.Style, form format) string {
	hint.Result.Reason = withHint(hint.Result.Reason)
	r := hint.Result
	object := api.HintOf(hint)
	words := wordsFor(r.Costs)
	switch {
	case form == jsonFormat:
		return jsonLine(object)
	case r.Status != tilestar.Solved && form == movesFormat:
		return string(r.Status) + "\n"
	case r.Status != tilestar.Solved:
		return fmt.Sprintf("%s: %s\n", r.Status, object.Reason)
	case form == movesFormat:
		return style.Format(r.Start, hint.Next) + "\n"
	case len(hint.Next) == 0:
		return "The board is already solved.\n"
	}
	noun := map[bool]string{true: "tile", false: "tiles"}[len(object.Tiles) == 1]
	text := fmt.Sprintf("%s: slide %s %s %v, so that the blank goes %v\n",
		style.Format(r.Start, hint.Next), noun, notation.TileNumbers.Format(r.Start, hint.Next), hint.Next[0].Opposite(), hint.Next[0])
	if r.Optimal {
		return text + fmt.Sprintf("proven best: it begins a %s solution, of %s\n", words.least, words.amount(len(r.Moves), r.Cost))
	}
	return text + fmt.Sprintf("not proven: it begins a solution of %s; %s %d\n", words.amount(len(r.Moves), r.Cost), words.none, r.LowerBound)
}
