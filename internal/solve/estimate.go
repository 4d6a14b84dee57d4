package solve

import (
	"context"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/tables"
)

// A Heuristic names an estimate, as results and checkpoints do. The empty one is 0 everywhere.
type Heuristic string

// The heuristics.
const (
	Misplaced Heuristic = "misplaced"
	Manhattan Heuristic = "manhattan"
	Conflict  Heuristic = "conflict"
	PatternDB Heuristic = "pdb"
	Custom    Heuristic = "custom"
)

// estimator returns a function that makes a heuristic for each thread, and the
// tables behind it, which the caller must release. If it cannot get those, it
// stops the meter and returns a nil function.
func (r *Run) estimator(ctx context.Context, name Heuristic) (func() heuristic.Heuristic, *tables.Set) {
	shape, blank := r.problem.Shape, r.problem.Home
	switch {
	case name == Custom:
		return r.Custom, nil
	case name != PatternDB || min(shape.Rows, shape.Cols) == 1:
		return func() heuristic.Heuristic { return simpleHeuristic(name, r.problem) }, nil
	}

	upright, goal := grid.Upright(shape, blank), costdb.NewGoal(shape, blank, r.problem.Costs)
	if goal.IsLength() {
		goal.Shape, goal.Home = upright.Shape(shape), upright.Cell(shape, blank)
	}
	var set *tables.Set
	var err error
	r.awaitTables(ctx, func(ctx context.Context) { set, err = r.Tables.Textbook(ctx, goal, r.tableDeadline()) })
	switch {
	case err != nil:
		r.meter.Running() // the clock or the context is the better reason, where either is one
		r.meter.Stop(err)
		return nil, nil
	case goal.IsLength():
		return func() heuristic.Heuristic { return pdb.NewSum(set.Catalog, shape, blank, upright) }, set
	}
	return func() heuristic.Heuristic { return heuristic.Func(set.NewGuide().Start) }, set
}

// simpleHeuristic returns one that needs no tables. In place of those it gives Manhattan distance, which is exact on a line.
func simpleHeuristic(name Heuristic, p canonical.Problem) heuristic.Heuristic {
	switch {
	case name == "":
		return heuristic.Zero{}
	case p.Slides:
		byAxis := heuristic.SlidesByAxis(p.Shape, p.Home)
		p.Slides = false
		switch steps := heuristic.PerSlide(simpleHeuristic(name, p), p.Shape); name {
		case Misplaced:
			return steps
		case Conflict:
			return heuristic.Func(func(tiles []uint16) int { return max(byAxis(tiles), steps(tiles)) })
		}
		return byAxis
	case p.Weights != nil && name == Misplaced:
		return heuristic.WeightedMisplaced(p.Home, p.Weights)
	case p.Weights != nil && name == Conflict:
		return heuristic.WeightedConflict(p.Shape, p.Home, p.Weights)
	case p.Weights != nil:
		return heuristic.WeightedManhattan(p.Shape, p.Home, p.Weights)
	case name == Misplaced:
		return heuristic.Misplaced{Blank: p.Home}
	case name == Conflict:
		return heuristic.NewConflict(p.Shape, p.Home)
	}
	return heuristic.NewManhattan(p.Shape, p.Home)
}
