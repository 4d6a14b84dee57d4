package tilestar

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tilestar/tilestar/internal/ida"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// listSolutions adds every optimal solution to a result that has one. That takes
// one more iteration of IDA*, at the proven cost, with no pruning of duplicates.
func (r *run) listSolutions(ctx context.Context) {
	result := &r.result
	if shape := r.problem.Shape; result.Cost == 0 || min(shape.Rows, shape.Cols) == 1 {
		result.Solutions = []puzzle.Path{result.Moves}
		return
	}
	p := &prover{run: r, job: &ida.Job{Bound: search.One.F(result.Cost, 0), Enough: result.Cost + 1}}
	name := LinearConflict
	if r.options.Algorithm.textbook() && r.options.Heuristic == PatternDB {
		name = PatternDB
	}
	newHeuristic, set := r.estimator(ctx, name)
	defer func() { set.Release(); p.set.Release() }()

	var reserved int64
	defer func() { r.budget.Release(reserved) }()
	p.newHeuristic, p.collect = newHeuristic, func(moves puzzle.Path) bool {
		if result.MoreSolutions = len(result.Solutions) == r.options.MaxSolutions; result.MoreSolutions {
			return false
		}
		if err := r.budget.Reserve(search.TrailBytes(len(moves))); err != nil {
			r.meter.Stop(err)
			return true
		}
		reserved, moves = reserved+search.TrailBytes(len(moves)), slices.Clone(moves)
		r.symmetry.Restore(moves)
		result.Solutions = append(result.Solutions, moves)
		return true
	}

	expanded, generated := r.meter.Counts()
	began, complete := time.Since(r.began), false
	for !complete && r.meter.Resume() {
		outcome := p.advance(ctx, time.Time{})
		complete = outcome.Solved || outcome.LowerBound > result.Cost && !errors.Is(r.meter.Err(), ErrMemoryLimit)
	}
	slices.SortFunc(result.Solutions, slices.Compare)
	moreExpanded, moreGenerated := r.meter.Counts()
	result.Expanded, result.Generated = result.Expanded+moreExpanded-expanded, result.Generated+moreGenerated-generated
	if result.Elapsed += time.Since(r.began) - began; !complete {
		result.Status, result.Reason = Stopped, r.stopReason()
	}
}
