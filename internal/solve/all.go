package solve

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/puzzle"
)

// A List is the optimal solutions of a board.
type List struct {
	Solutions []puzzle.Path
	More      bool // there were too many
	Stopped   bool
}

// ListSolutions follows a [Run.Solve] that has proved a record's solution, and adds its work to that
// record. It takes one more iteration of IDA*, at the proven cost, with no pruning of duplicates.
func (r *Run) ListSolutions(ctx context.Context, record *checkpoint.Record, most int) (list List) {
	cost := record.LowerBound
	if shape := r.problem.Shape; cost == 0 || min(shape.Rows, shape.Cols) == 1 {
		return List{Solutions: []puzzle.Path{record.Moves}}
	}
	r.Cores.Take()
	defer r.end()
	p := &prover{Run: r, job: &ida.Job{Bound: search.One.F(cost, 0), Enough: cost + 1}}
	name := Conflict
	if r.plan.Family >= Deepen && r.plan.Heuristic == PatternDB {
		name = PatternDB
	}
	newHeuristic, set := r.estimator(ctx, name)
	defer func() { set.Release(); p.rest() }()

	var reserved int64
	defer func() { r.Budget.Release(reserved) }()
	p.newHeuristic, p.collect = newHeuristic, func(moves puzzle.Path) bool {
		if list.More = len(list.Solutions) == most; list.More {
			return false
		}
		if err := r.Budget.Reserve(search.TrailBytes(len(moves))); err != nil {
			r.meter.Stop(err)
			return true
		}
		reserved, moves = reserved+search.TrailBytes(len(moves)), slices.Clone(moves)
		r.symmetry.Restore(moves)
		list.Solutions = append(list.Solutions, moves)
		return true
	}

	before, complete := r.soFar(), false
	for !complete && r.meter.Resume() {
		outcome := p.advance(ctx, time.Time{})
		complete = outcome.Solved || outcome.LowerBound > cost && !errors.Is(r.meter.Err(), memory.ErrLimit)
	}
	slices.SortFunc(list.Solutions, slices.Compare)
	after := r.soFar()
	record.Expanded += after.Expanded - before.Expanded
	record.Generated += after.Generated - before.Generated
	record.Nanos += after.Nanos - before.Nanos
	list.Stopped = !complete
	return list
}
