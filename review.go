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
	return result.Hint(), err
}

// Hint returns the first move of a result, such as one of [Solver.SolveAll].
func (r Result) Hint() Hint {
	return Hint{Next: firstMove(r.Moves, r.Costs), Result: r}
}

// firstMove returns the steps of a path's first move: one, or all of a slide if that is one move.
func firstMove(path puzzle.Path, costs puzzle.Costs) puzzle.Path {
	for slide := range path.Slides() {
		if costs.Metric == puzzle.MultiTile {
			return slide
		}
		return slide[:1]
	}
	return nil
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
	// Shortcuts are better ways that were found for some short stretches of those steps. They are in order,
	// and can be taken together. Nothing is proved of them but that they save what they say.
	Shortcuts []Shortcut
}

// A Waste is a move that made a solution cost more than it had to.
type Waste struct {
	Step  int // the number of its first step, from 1
	Extra int // what it added to the cost
}

// Review replays moves, and compares them with the best. The solver's time limit
// applies once to the start, and once to all the boards on the way and the search for shortcuts.
func (s *Solver) Review(ctx context.Context, problem Problem, moves puzzle.Path) (Review, error) {
	if s.options.Checkpoint != "" {
		return Review{}, errors.New("a review cannot have a checkpoint")
	}
	end, illegal := problem.Start.Apply(moves...)
	if illegal != nil {
		return Review{Illegal: illegal}, nil
	}
	best, err := s.Solve(ctx, problem)
	review := Review{End: end, Best: best}
	if err != nil {
		return review, err
	}
	review.ReachesGoal = best.IsGoal(end)
	review.Cost = s.options.Costs.OfPath(problem.Start, moves)
	review.Unjudged = len(moves)
	if best.Status == Unsolvable {
		return review, nil
	}
	err = s.judgeMoves(ctx, &review, moves)
	return review, err
}

// judgeMoves finds the wasted moves, and then shortcuts among those that it could not judge.
func (s *Solver) judgeMoves(ctx context.Context, review *Review, moves puzzle.Path) error {
	const shortcutShare = 10 // they get one part in so many of the time
	limit := s.options.TimeLimit
	proofCtx := ctx
	if limit > 0 {
		var cancel func()
		proofCtx, cancel = context.WithTimeout(ctx, limit-limit/shortcutShare)
		defer cancel()
	}
	err := s.findWaste(proofCtx, review, moves)
	slices.Reverse(review.Wasted)
	if err != nil {
		return err
	}
	plan := s.plan
	if limit > 0 {
		plan.TimeLimit = max(limit/shortcutShare, 1) // 0 would be no limit
	}
	review.Shortcuts = shortcutsOf(s.machine.Shortcuts(ctx, plan, review.Best.Start, moves[:review.Unjudged]))
	return nil
}

// findWaste judges the moves from the last to the first, since the boards near the end are the
// easy ones. A move is wasted if it lowers the least cost of the rest by less than it costs itself.
func (s *Solver) findWaste(ctx context.Context, review *Review, moves puzzle.Path) error {
	spent := review.Cost // by the moves that are not judged yet
	after, err := s.Solve(ctx, review.Best.From(review.End))
	if err != nil {
		return err
	}
	for review.Unjudged > 0 && after.Optimal && ctx.Err() == nil {
		if spent+after.Cost == review.Best.LowerBound {
			review.Unjudged = 0 // nothing was lost up to here
			return nil
		}
		move := s.lastMove(moves[:review.Unjudged])
		board, _ := after.Start.Apply(move.Reversed()...)
		before, err := s.Solve(ctx, review.Best.From(board))
		if err != nil || !before.Optimal {
			return err
		}
		cost := s.options.Costs.OfPath(board, move)
		spent -= cost
		review.Unjudged -= len(move)
		if extra := cost + after.Cost - before.Cost; extra > 0 {
			review.Wasted = append(review.Wasted, Waste{Step: review.Unjudged + 1, Extra: extra})
		}
		after = before
	}
	return nil
}

// lastMove returns the steps of a path's last move: one, or all of a slide if that is one move.
func (s *Solver) lastMove(path puzzle.Path) puzzle.Path {
	first := len(path) - 1
	for s.options.Costs.Metric == puzzle.MultiTile && first > 0 && path[first-1] == path[first] {
		first--
	}
	return path[first:]
}
