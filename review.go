package tilestar

import (
	"context"
	"errors"
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// A Hint is the best next move that a search found.
type Hint struct {
	// Next is one step, or under the metric MultiTile one slide. It is empty if the result has no moves.
	Next puzzle.Path
	// Result is the search behind it. If that is optimal, the move is proven to be a best one.
	Result Result
}

// Hint solves a board for its next move.
func (s *Solver) Hint(ctx context.Context, problem Problem) (Hint, error) {
	result, err := s.Solve(ctx, problem)
	hint := Hint{Result: result}
	for slide := range result.Moves.Slides() {
		if hint.Next = slide; result.Costs.Metric != puzzle.MultiTile {
			hint.Next = slide[:1]
		}
		break
	}
	return hint, err
}

// A Review judges someone's moves.
type Review struct {
	// Illegal names the first move that takes the blank off the board. If it is not nil, nothing else is set.
	Illegal     error
	End         puzzle.Board
	ReachesGoal bool
	Cost        int
	// Best is the solver's own result for the start.
	Best Result
	// Wasted has, in order, each move with which no optimal solution of its board begins. The
	// first Unjudged steps are left out: their boards were too hard to prove within the limits.
	Wasted   []Waste
	Unjudged int
}

// A Waste is a move that made a solution dearer than it had to be.
type Waste struct {
	Step  int // the number of its first step, from 1
	Extra int // what it added to the cost
}

// Review replays moves, and compares them with the best. The solver's time limit
// applies once to the start, and once to all the boards on the way.
func (s *Solver) Review(ctx context.Context, problem Problem, moves puzzle.Path) (v Review, err error) {
	if s.options.Checkpoint != "" {
		return v, errors.New("a review cannot have a checkpoint")
	}
	if v.End, v.Illegal = problem.Start.Apply(moves...); v.Illegal != nil {
		return v, nil
	}
	if v.Best, err = s.Solve(ctx, problem); err != nil {
		return v, err
	}
	v.ReachesGoal, v.Cost, v.Unjudged = v.End == v.Best.Goal, s.options.Costs.OfPath(problem.Start, moves), len(moves)
	if v.Best.Status == Unsolvable {
		return v, nil
	}
	if s.options.TimeLimit > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, s.options.TimeLimit)
		defer cancel()
	}

	// It goes backwards, since the boards near the end are the easy ones.
	after, err := s.Solve(ctx, Problem{Start: v.End, Goal: v.Best.Goal})
	for spent := v.Cost; v.Unjudged > 0 && after.Optimal && err == nil && ctx.Err() == nil; {
		if spent+after.Cost == v.Best.LowerBound {
			v.Unjudged = 0 // nothing was lost up to here
			break
		}
		first := v.Unjudged - 1
		for s.options.Costs.Metric == puzzle.MultiTile && first > 0 && moves[first-1] == moves[first] {
			first--
		}
		board, _ := after.Start.Apply(moves[first:v.Unjudged].Reversed()...)
		cost, left := s.options.Costs.OfPath(board, moves[first:v.Unjudged]), after.Cost
		if after, err = s.Solve(ctx, Problem{Start: board, Goal: v.Best.Goal}); !after.Optimal {
			break
		}
		if spent, v.Unjudged = spent-cost, first; cost+left > after.Cost {
			v.Wasted = append(v.Wasted, Waste{first + 1, cost + left - after.Cost})
		}
	}
	slices.Reverse(v.Wasted)
	return v, err
}
