package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) applyCommand() *cobra.Command {
	var reading notation.Options
	var style notation.Style
	form := textFormat
	c := &cobra.Command{
		Use:   "apply START MOVES",
		Short: "Print the board after some moves",
		Long: `Print the board after some moves.

START is as for "solve". MOVES is text, a file or "-" for standard input.`,
		Example: `  tilestar apply "0 1 2/4 5 3/7 8 6" RRD
  tilestar apply "0 1 2/4 5 3/7 8 6" L2U2 --notation tile --format grid`,
		Args: arguments(2, 2, "a board and moves"),
		RunE: func(_ *cobra.Command, args []string) error {
			problem, err := a.readProblem(args[:1], "", reading)
			if err != nil {
				return err
			}
			moves, err := a.readMoves(args[1], style, problem.Start)
			if err == nil {
				if err = api.Illegal(style, problem.Start, moves); err != nil {
					a.noteOpposite(style, moves, func(other puzzle.Path) bool { return api.Illegal(style, problem.Start, other) == nil })
				}
			}
			if err != nil {
				return inputError{err}
			}
			problem.Start, _ = problem.Start.Apply(moves...)
			_, err = fmt.Fprint(a.console, writeBoard(form, problem, nil, true))
			return err
		},
	}
	addSizeFlag(c, &reading.Shape)
	addNotationFlag(c, &style)
	choiceFlag(c, &form, "format", boardFormats(), "the output")
	return c
}
