package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) checkCommand() *cobra.Command {
	var options tilestar.Options
	var boards boardFlags
	var style notation.Style
	moves, form := "", textFormat
	c := &cobra.Command{
		Use:   "check [START [GOAL]] [MOVES]",
		Short: "Say whether a board is solvable, or judge a solution",
		Long: `Say whether a board is solvable and why, or judge a solution.

Given moves, it says whether they are legal and reach the goal, how far they are
from shortest, and which were wasted. Give a file of moves, or the numbers of
tiles, with --moves.

Exit status: 0 if the board is solvable or the moves solve it, 1 if not.`,
		Example: `  tilestar check "1 3 4/8 0 2/7 6 5" --goal snail
  tilestar check "0 1 2/4 5 3/7 8 6" RDURDD
  tilestar check "0 1 2/4 5 3/7 8 6" --moves L2U2 --notation tile --metric multi`,
		RunE: func(c *cobra.Command, args []string) error {
			hasMoves := c.Flags().Changed("moves")
			if last := len(args) - 1; !hasMoves && last > 0 && (meantAsMoves(args[last]) || style == notation.TileNumbers) {
				moves, args, hasMoves = args[last], args[:last], true
			}
			if !hasMoves {
				err := a.checkBoards(args, boards, form)
				if len(args) == 2 && (err != nil || a.status == exitBadInput) {
					a.console.note("the second argument is read as the goal; give the numbers of tiles, or a file of moves, with --moves")
				}
				return err
			}
			if moves == "-" && (len(args) == 0 || args[0] == "-") {
				return badInput("the board and the moves cannot both be standard input")
			}
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			problem, err := a.readProblem(args, boards.goal, boards.reading)
			if err != nil {
				return err
			}
			return a.checkMoves(withGoal(problem), moves, style, form, options)
		},
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&moves, "moves", "", "the `MOVES` to judge, a file of them, or - for standard input")
	boards.add(c)
	addNotationFlag(c, &style)
	choiceFlag(c, &form, "format", []format{textFormat, jsonFormat}, "the output")
	addCostFlags(c, &options.Costs)
	addLimitFlags(c, &options, 10*time.Second)
	return c
}

// meantAsMoves reports whether an argument is directions, empty, or directions with a typo.
func meantAsMoves(argument string) bool {
	_, notFile := os.Stat(argument)
	isGoal := slices.Contains(puzzle.Goals(), puzzle.Goal(strings.ToLower(argument)))
	return looksLikeMoves(argument) || argument == "" || notFile != nil && !isGoal && looksLikeMoves(argument[:1]) && !strings.Contains(argument, ".")
}

func withGoal(p tilestar.Problem) tilestar.Problem {
	if p.Goal.IsZero() {
		p.Goal, _ = puzzle.Last.Board(p.Start.Shape())
	}
	return p
}

type solvability struct {
	boardObject
	Solvable bool   `json:"solvable"`
	Reason   string `json:"reason"`
}

func solvabilityOf(p tilestar.Problem) solvability {
	if err := puzzle.Check(p.Start, p.Goal); err != nil {
		return solvability{objectOf(p), false, withHint(err).Error()}
	}
	return solvability{objectOf(p), true, puzzle.Explain(p.Start, p.Goal)}
}

func (s solvability) text(p tilestar.Problem) string {
	return fmt.Sprintf("%s\n%s: %s\n", heading(p), map[bool]string{true: "solvable", false: "unsolvable"}[s.Solvable], s.Reason)
}

func (a *app) checkBoards(args []string, boards boardFlags, form format) error {
	in, err := a.openInput(args, boards.goal, boards.reading)
	if err != nil {
		return err
	}
	defer in.close()
	for p, err := range in.problems() {
		if err != nil {
			a.console.fail(err.Error())
			a.status = exitBadInput
			continue
		}
		p = withGoal(p)
		s := solvabilityOf(p)
		if !s.Solvable {
			a.status = max(a.status, exitUnsolvable)
		}
		text := s.text(p)
		if form == jsonFormat {
			text = jsonLine(s)
		}
		if _, err := fmt.Fprint(a.console, text); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) checkMoves(p tilestar.Problem, argument string, style notation.Style, form format, options tilestar.Options) error {
	moves, fault := a.readMoves(argument, style, p.Start)
	if fault != nil && !errors.Is(fault, notation.ErrNotNextToBlank) {
		return fault
	} else if fault == nil {
		fault = illegal(style, p.Start, moves)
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
		fmt.Fprint(a.console, jsonLine(reviewObject(p, moves, v)))
	} else {
		fmt.Fprint(a.console, solvabilityOf(p).text(p), describeReview(moves, style, v))
	}
	if !v.Reaches {
		a.status = exitUnsolvable
		a.noteOpposite(style, moves, func(other puzzle.Path) bool {
			end, _ := p.Start.Apply(other...)
			return end == p.Goal
		})
	}
	return context.Cause(ctx)
}

func reviewObject(p tilestar.Problem, moves puzzle.Path, v tilestar.Review) any {
	type judged struct {
		End        []int            `json:"end"`
		Cost       int              `json:"cost"`
		Optimal    bool             `json:"optimal"`
		BestCost   *int             `json:"best_cost,omitempty"`
		LowerBound int              `json:"lower_bound"`
		Wasted     []tilestar.Waste `json:"wasted"`
		Unjudged   int              `json:"unjudged"`
	}
	object := struct {
		solvability
		Moves   puzzle.Path `json:"moves"`
		Length  int         `json:"length"`
		Legal   bool        `json:"legal"`
		Fault   string      `json:"fault,omitempty"`
		Reaches bool        `json:"reaches_goal"`
		*judged
	}{solvability: solvabilityOf(p), Moves: moves, Length: len(moves), Legal: v.Illegal == nil, Reaches: v.Reaches}
	if v.Illegal != nil {
		object.Fault = v.Illegal.Error()
		return object
	}
	object.judged = &judged{v.End.Tiles(), v.Cost, v.Reaches && v.Cost == v.Best.LowerBound, nil, v.Best.LowerBound, append([]tilestar.Waste{}, v.Wasted...), v.Unjudged}
	if v.Best.Status == tilestar.Solved {
		object.BestCost = &v.Best.Cost
	}
	return object
}

func describeReview(moves puzzle.Path, style notation.Style, v tilestar.Review) string {
	if v.Illegal != nil {
		return v.Illegal.Error() + "\n"
	}
	var text strings.Builder
	best, words := v.Best, wordsFor(v.Best.Costs)
	fmt.Fprintf(&text, "%s, all legal; ", words.amount(len(moves), v.Cost))
	switch excess := v.Cost - best.LowerBound; {
	case !v.Reaches:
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
