package tilestar

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/puzzle"
)

// A run takes one problem to its result.
type run struct {
	*Solver
	position  int
	result    Result
	search    *solve.Run       // or nil, if the result needs none
	file      *checkpoint.File // or nil
	announced int              // the cost of the last solution that was
}

// newRun settles all that needs no search. The result's status stays empty if one is needed.
func (s *Solver) newRun(position int, p Problem, inputErr error) *run {
	if p = p.WithDefaultGoal(); p.ID == "" {
		p.ID = strconv.Itoa(position + 1)
	}
	r := &run{Solver: s, position: position, result: Result{Problem: p, Algorithm: s.options.Algorithm, Costs: s.options.Costs}, announced: -1}
	cells, reason := p.Start.Shape().Cells(), inputErr
	if reason == nil {
		reason = puzzle.Check(p.Start, p.Goal)
	}
	if reason == nil && s.options.Algorithm.textbook() && s.options.Heuristic == PatternDB && cells > pdb.MaxCells {
		reason = fmt.Errorf("pattern databases serve boards of up to %d cells, and this one has %d: use the heuristic %s", pdb.MaxCells, cells, LinearConflict)
	}
	switch _, unsolvable := errors.AsType[*puzzle.UnsolvableError](reason); {
	case unsolvable && inputErr == nil:
		r.result.Status, r.result.Reason = Unsolvable, reason
	case reason != nil:
		r.result.Status, r.result.Reason = Invalid, reason
	default:
		r.search = s.machine.NewRun(s.plan, p.Start, p.Goal)
		r.search.Hooks = r.hooks()
	}
	return r
}

func (r *run) hooks() (h solve.Hooks) {
	if custom := r.options.CustomHeuristic; custom != nil {
		h.Custom, h.Admissible = func() heuristic.Heuristic { return custom.onTiles(r.result.Goal) }, custom.Admissible
	}
	if r.options.Trace != nil {
		h.WatchLists, h.WatchIterations = r.traceBestFirst, r.traceIterations
	}
	if r.options.Improved != nil {
		h.Improved = func(record checkpoint.Record) {
			if result, err := r.resultOf(record); err == nil {
				r.announce(result)
			}
		}
	}
	if r.options.Progress != nil {
		h.Progress = func(soFar checkpoint.Record, cost int) {
			r.report(Progress{ID: r.result.ID, Cost: cost, LowerBound: soFar.LowerBound, Expanded: soFar.Expanded, Elapsed: time.Duration(soFar.Nanos)})
		}
	}
	return h
}

func (r *run) fingerprint() string {
	if r.result.Status == Invalid {
		return checkpoint.NoBoard
	}
	return checkpoint.Fingerprint(r.result.Start, r.result.Goal)
}

// solve searches, unless the result is known, and completes the result.
func (r *run) solve(ctx context.Context) error {
	if r.search == nil {
		return nil
	}
	r.search.File, r.search.Position, r.search.Earlier = r.file, r.position, r.saved()
	record, saveErr := r.search.Solve(ctx)
	result, err := r.resultOf(record)
	if err != nil {
		return errors.Join(err, saveErr)
	}
	if record.Solved && result.Cost != r.announced {
		r.announce(result)
	}
	stopped := !record.Solved && (record.Moves == nil || r.options.Optimal)
	if r.options.All && result.Optimal && saveErr == nil {
		list := r.search.ListSolutions(ctx, &record, r.options.MaxSolutions)
		result.Solutions, result.MoreSolutions, stopped = list.Solutions, list.More, list.Stopped
		result.Expanded, result.Generated, result.Elapsed = record.Expanded, record.Generated, time.Duration(record.Nanos)
	}
	if stopped {
		result.Status, result.Reason = Stopped, r.search.StopReason()
	}
	r.result = result
	return saveErr
}

// saved returns what the checkpoint knows of the board, unless that lacks the steps that are now wanted.
func (r *run) saved() checkpoint.Record {
	if r.file != nil {
		if record := r.file.Get(r.position); !record.Solved || !r.options.PathNodes || len(record.Steps) > 0 || !r.options.Algorithm.BestFirst() {
			return record
		}
	}
	return checkpoint.Record{}
}

func (r *run) announce(result Result) {
	if r.announced = result.Cost; r.options.Improved != nil {
		r.callback.Lock()
		defer r.callback.Unlock()
		r.options.Improved(result)
	}
}

func (r *run) resultOf(record checkpoint.Record) (Result, error) {
	result := Result{
		Problem: r.result.Problem, LowerBound: record.LowerBound,
		Expanded: record.Expanded, Generated: record.Generated, Opened: record.Opened, Closed: record.Closed, PeakOpen: record.PeakOpen,
		Costs: r.options.Costs, Algorithm: r.options.Algorithm, Heuristic: Heuristic(record.Heuristic), Elapsed: time.Duration(record.Nanos),
	}
	if !record.Solved && record.Moves == nil {
		return result, nil
	}
	custom := r.options.CustomHeuristic
	cost, optimal, err := solve.Judge(record, result.Start, result.Goal, result.Costs)
	if err != nil && custom != nil {
		err = errors.New("the custom heuristic is declared admissible, but it overestimates")
	}
	if err != nil {
		return result, fmt.Errorf("board %q: %w", result.ID, err)
	}
	result.Status, result.Moves, result.Cost, result.Optimal = Solved, record.Moves, cost, optimal && (custom == nil || custom.Admissible)
	for _, s := range record.Steps {
		result.PathNodes = append(result.PathNodes, publicNode(s))
	}
	if r.plan.CountsLevels && result.PathNodes != nil {
		costs := r.options.Costs.OfTiles(result.Start.Shape().Cells())
		for i, tile := range slices.Collect(result.Start.MovedTiles(result.Moves)) {
			result.PathNodes[i+1].G = result.PathNodes[i].G + costs[tile]
		}
	}
	return result, nil
}
