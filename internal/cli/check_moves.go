package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) checkMoves(p tilestar.Problem, argument string, style notation.Style, form format, options tilestar.Options) error {
	moves, fault := a.readMoves(argument, style, p.Start)
	if fault != nil && !errors.Is(fault, notation.ErrNotNextToBlank) {
		return fault
	} else if fault == nil {
		fault = api.Illegal(style, p.Start, moves)
	}
	ctx, solver, err := a.newSolver(options)
	if err != nil {
		return err
	}
	defer solver.close()
	v := tilestar.Review{Illegal: fault}
	if fault == nil {
		if v, err = solver.Review(ctx, p, moves); err != nil {
			return err
		}
	}

	if form == jsonFormat {
		fmt.Fprint(a.console, jsonLine(api.ReviewOf(solvabilityOf(p), moves, v)))
	} else {
		fmt.Fprint(a.console, describeSolvability(p, solvabilityOf(p)), describeReview(moves, style, v))
	}
	if !v.ReachesGoal {
		a.status = exitUnsolvable
		a.noteOpposite(style, moves, func(other puzzle.Path) bool {
			end, _ := p.Start.Apply(other...)
			return end == p.Goal
		})
	}
	return context.Cause(ctx)
}

func describeReview(moves puzzle.Path, style notation.Style, v tilestar.Review) string {
	if v.Illegal != nil {
		return v.Illegal.Error() + "\n"
	}
	var text strings.Builder
	best, words := v.Best, wordsFor(v.Best.Costs)
	fmt.Fprintf(&text, "%s, all legal; ", words.amount(len(moves), v.Cost))
	switch excess := v.Cost - best.LowerBound; {
	case !v.ReachesGoal:
		fmt.Fprintf(&text, "they do not reach the goal, but end at\n%s", notation.Grid(v.End))
	case excess == 0:
		fmt.Fprintf(&text, "they reach the goal, and are proven %s\n", words.least)
	case best.Optimal:
		fmt.Fprintf(&text, "they reach the goal, with %d more than the %s solution, which has %s\n", excess, words.least, words.amount(len(best.Moves), best.Cost))
	case best.Status == tilestar.Solved && best.Cost < v.Cost:
		fmt.Fprintf(&text, "they reach the goal, with %d to %d more than the %s solution\n", v.Cost-best.Cost, excess, words.least)
	default:
		fmt.Fprintf(&text, "they reach the goal, with at most %d more than the %s solution\n", excess, words.least)
	}

	board, done := best.Start, 0
	for _, w := range v.Wasted {
		board, _ = board.Apply(moves[done : w.Step-1]...)
		done = w.Step - 1
		fmt.Fprintf(&text, "move %d (%s) wasted %d\n", w.Step, style.Format(board, moves[done:w.Step]), w.Extra)
	}
	if v.Unjudged > 0 && best.Status != tilestar.Unsolvable {
		fmt.Fprintf(&text, "the first %s could not be judged within the limits\n", plural(v.Unjudged, "move"))
	}
	return text.String()
}
