package tilestar

import (
	"context"
	"io"
	"time"

	"github.com/tilestar/tilestar/internal/astar"
	"github.com/tilestar/tilestar/internal/checkpoint"
)

// bestFirst runs A* or one of the searches that differ from it only in their order.
func (r *run) bestFirst(ctx context.Context) (checkpoint.Record, error) {
	newHeuristic, set := r.estimator(ctx, r.options.Heuristic)
	if newHeuristic == nil {
		return r.unchanged(), nil
	}
	defer set.Release()
	if r.earlier.LowerBound > astar.MaxCost {
		r.meter.Stop(ErrMemoryLimit)
		return r.unchanged(), nil
	}
	problem := r.problem
	if r.countsLevels() {
		problem.Weights = nil
	}
	s := astar.New(problem, newHeuristic(), r.order(), r.budget)
	defer s.Free()
	if r.options.Trace != nil {
		s.Watch = r.traceBestFirst(s)
	}
	if r.file != nil {
		began := time.Now()
		err := r.file.LoadNodes(r.position, func(nodes io.Reader, size int64) error { return s.Load(ctx, nodes, size) })
		if r.discount(time.Since(began), true); err != nil { // or a short limit would never get past the loading
			r.meter.Stop(err)
			return r.unchanged(), nil
		}
	}

	record := r.record(s.Run(r.meter), r.options.Heuristic)
	record.Opened, record.Closed, record.PeakOpen = s.Counts()
	record.PeakOpen = max(record.PeakOpen, r.earlier.PeakOpen)
	if record.Solved && r.options.Steps {
		record.Steps = s.Steps()
	}
	switch {
	case r.file == nil:
	case record.Solved:
		r.file.Put(r.position, record)
	default:
		return record, r.file.PutNodes(r.position, record, s.Save)
	}
	return record, nil
}

// countsLevels reports whether the search goes by the number of moves although they have other costs.
func (r *run) countsLevels() bool {
	return r.options.Costs.ByTile() && (r.options.Algorithm == BreadthFirst || r.options.Algorithm == DepthFirst)
}

func (r *run) order() astar.Order {
	switch r.options.Algorithm {
	case AStar:
		return astar.AStar(r.options.weight())
	case Greedy:
		return astar.Greedy()
	case DepthFirst:
		return astar.DepthFirst()
	}
	return astar.UniformCost()
}

// unchanged returns the record of a search that was stopped before it could begin.
func (r *run) unchanged() checkpoint.Record {
	record := r.earlier
	record.LowerBound, record.Heuristic = r.problem.RoundUp(record.LowerBound), string(r.options.Heuristic)
	return record
}
