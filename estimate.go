package tilestar

import (
	"context"

	"github.com/tilestar/tilestar/internal/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/pdb"
	"github.com/tilestar/tilestar/internal/tables"
)

// estimator returns a function that makes a heuristic for each thread, and the
// tables behind it, which the caller must release. If it cannot get those, it
// stops the meter and returns a nil function.
func (r *run) estimator(ctx context.Context, name Heuristic) (func() heuristic.Heuristic, *tables.Set) {
	shape, blank := r.problem.Shape, r.problem.Home
	if name == PatternDB && min(shape.Rows, shape.Cols) == 1 {
		name = Manhattan // which is exact on a line
	}
	switch name {
	case Misplaced:
		return func() heuristic.Heuristic { return heuristic.Misplaced{Blank: blank} }, nil
	case Manhattan:
		return func() heuristic.Heuristic { return heuristic.NewManhattan(shape, blank) }, nil
	case LinearConflict:
		return func() heuristic.Heuristic { return heuristic.NewConflict(shape, blank) }, nil
	case PatternDB:
		upright := grid.Upright(shape, blank)
		var set *tables.Set
		var err error
		r.awaitTables(ctx, func(ctx context.Context) {
			set, err = r.tables.Textbook(ctx, upright.Shape(shape), upright.Cell(shape, blank), r.tableDeadline())
		})
		if err != nil {
			r.meter.Running() // the clock or the context is the better reason, where either is one
			r.meter.Stop(err)
			return nil, nil
		}
		return func() heuristic.Heuristic { return pdb.NewSum(set.Catalog, shape, blank, upright) }, set
	}
	return func() heuristic.Heuristic { return heuristic.Zero{} }, nil
}
