package solve

import (
	"context"
	"io"
	"time"

	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

// bestFirst runs A* or one of the searches that differ from it only in their order.
func (r *Run) bestFirst(ctx context.Context) (checkpoint.Record, error) {
	newHeuristic, set := r.estimator(ctx, r.plan.Heuristic)
	if newHeuristic == nil {
		return r.unchanged(), nil
	}
	defer set.Release()
	if r.Earlier.LowerBound > astar.MaxCost {
		r.meter.Stop(astar.ErrCost)
		return r.unchanged(), nil
	}
	problem := r.problem
	if r.plan.CountsLevels {
		problem.Weights = nil
	}
	s := astar.New(problem, newHeuristic(), r.plan.Order, r.Budget)
	defer s.Free()
	if r.WatchLists != nil {
		s.Watch = r.WatchLists(s)
	}
	if r.File != nil {
		began := time.Now()
		err := r.File.LoadNodes(r.Position, func(nodes io.Reader, size int64) error { return s.Load(ctx, nodes, size) })
		if r.discount(time.Since(began), true); err != nil { // or a short limit would never get past the loading
			r.meter.Stop(err)
			return r.unchanged(), nil
		}
	}

	record := r.record(s.Run(r.meter), r.plan.Heuristic)
	record.Opened, record.Closed, record.PeakOpen = s.Counts()
	record.PeakOpen = max(record.PeakOpen, r.Earlier.PeakOpen)
	if record.Solved && r.plan.Steps {
		record.Steps = s.Steps()
	}
	switch {
	case r.File == nil:
	case record.Solved:
		r.File.Put(r.Position, record)
	default:
		return record, r.File.PutNodes(r.Position, record, s.Save)
	}
	return record, nil
}
