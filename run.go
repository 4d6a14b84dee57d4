package tilestar

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar/internal/checkpoint"
	"github.com/tilestar/tilestar/internal/grid"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
)

const progressInterval = 100 * time.Millisecond

// A run takes one board from its problem to its result.
type run struct {
	*Solver
	position int
	result   Result
	symmetry grid.Symmetry    // in which the search sees the board
	ladder   *tables.Ladder   // for auto, on a board that can have tables
	file     *checkpoint.File // or nil
	batch    *batch           // or nil

	// These are set when the search begins.
	problem  search.Problem
	meter    *search.Meter
	earlier  checkpoint.Record // what the checkpoint knew
	began    time.Time         // put off by any wait for tables
	reported time.Time
	cost     int           // of the best solution so far, or 0
	noRoom   bool          // for a first solution
	tried    time.Duration // by a try that has ended
}

func (r *run) fingerprint() string {
	if r.result.Status == Invalid {
		return checkpoint.NoBoard
	}
	return checkpoint.Fingerprint(r.result.Start, r.result.Goal)
}

// solve searches, unless the result is known, and completes the result.
func (r *run) solve(ctx context.Context) error {
	if r.result.Status == Invalid || r.result.Status == Unsolvable {
		return nil
	}
	if r.file != nil {
		r.earlier = r.file.Get(r.position)
	}
	if r.earlier.Solved && r.options.Steps && len(r.earlier.Steps) == 0 && r.options.Algorithm.BestFirst() {
		r.earlier = checkpoint.Record{}
	}
	if r.earlier.Solved && !r.options.All {
		return r.finish(r.earlier)
	}

	r.cores.Take()
	defer r.cores.Release()
	r.problem = search.NewProblem(r.result.Start, r.result.Goal, r.symmetry)
	r.problem.Costs, r.cost = search.NewCosts(r.options.Costs, r.result.Goal, r.symmetry), r.costOf(r.earlier.Moves)
	r.startMeter(ctx)
	r.earlier.LowerBound = max(r.earlier.LowerBound, simpleHeuristic(LinearConflict, r.problem).Estimate(r.problem.Tiles))

	var record checkpoint.Record
	var err error
	switch algorithm := r.options.Algorithm; {
	case r.earlier.Solved:
		record = r.earlier
	case algorithm.BestFirst():
		record, err = r.bestFirst(ctx)
	case algorithm.textbook():
		record = r.deepen(ctx)
	case algorithm == Reduce || r.problem.Shape.Cols == 1:
		record = r.byReduction()
	default:
		record = r.anytime(ctx)
	}
	if err = errors.Join(r.finish(record), err); err == nil && r.options.All && r.result.Optimal {
		r.listSolutions(ctx)
	}
	r.tried, r.meter.Tick = time.Since(r.began), nil // which would keep the engine until the result is printed
	return err
}

func (r *run) costOf(moves puzzle.Path) int { return r.options.Costs.OfPath(r.result.Start, moves) }

// trusts reports whether what the search proves is true, as it is with any heuristic of ours.
func (r *run) trusts() bool { return r.options.Custom == nil || r.options.Custom.Admissible }

// lowerBound returns the best bound that is known, given the search's own.
func (r *run) lowerBound(bound int) int {
	if !r.trusts() {
		bound = 0
	}
	return r.problem.RoundUp(max(bound, r.earlier.LowerBound))
}

// startMeter starts the clock and the counts. A second try has only the time that the
// first left and, if it goes on from a checkpoint, only the nodes.
func (r *run) startMeter(ctx context.Context) {
	first, left := r.meter, r.options.Time
	r.meter = search.NewMeter(ctx)
	r.meter.MaxExpanded, r.meter.Tick = r.options.Nodes, r.showProgress
	if first != nil {
		left -= r.tried
		if expanded, _ := first.Counts(); r.file != nil && r.options.Nodes > 0 {
			r.meter.MaxExpanded = max(r.options.Nodes-expanded, 1)
		}
	}
	r.began = time.Now()
	if r.reported = r.began; r.options.Time > 0 {
		r.meter.Deadline = r.began.Add(left)
	}
}

// record adds an outcome to what was known before this run.
func (r *run) record(outcome search.Outcome, used Heuristic) checkpoint.Record {
	r.symmetry.Restore(outcome.Moves)
	expanded, generated := r.meter.Counts()
	return checkpoint.Record{
		Solved:     outcome.Solved,
		Moves:      outcome.Moves,
		LowerBound: r.lowerBound(outcome.LowerBound),
		Heuristic:  string(used),
		Expanded:   r.earlier.Expanded + expanded,
		Generated:  r.earlier.Generated + generated,
		Nanos:      r.earlier.Nanos + int64(time.Since(r.began)),
	}
}

// finish sets the run's result, and reports its solution if that is the first or the shortest.
func (r *run) finish(record checkpoint.Record) error {
	result, err := r.resultOf(record)
	if err != nil {
		return err
	}
	if result.Cost != r.cost && record.Solved {
		r.announce(result)
	}
	if !record.Solved && (record.Moves == nil || r.options.Optimal) {
		result.Status, result.Reason = Stopped, r.stopReason()
	}
	r.result = result
	return nil
}

// resultOf makes the result of a record. Only here is a solution called optimal.
func (r *run) resultOf(record checkpoint.Record) (Result, error) {
	result := Result{
		Problem: r.result.Problem, LowerBound: record.LowerBound,
		Expanded: record.Expanded, Generated: record.Generated, Opened: record.Opened, Closed: record.Closed, PeakOpen: record.PeakOpen,
		Costs: r.options.Costs, Algorithm: r.options.Algorithm, Heuristic: Heuristic(record.Heuristic), Elapsed: time.Duration(record.Nanos),
	}
	if !record.Solved && record.Moves == nil {
		return result, nil
	}
	end, err := result.Start.Apply(record.Moves...)
	switch cost := r.costOf(record.Moves); {
	case err == nil && end == result.Goal && cost >= record.LowerBound:
		result.Status, result.Moves, result.Cost = Solved, record.Moves, cost
	case r.options.Custom != nil:
		return result, fmt.Errorf("board %q: the custom heuristic is declared admissible, but it overestimates", result.ID)
	default:
		return result, fmt.Errorf("board %q: the solution failed its check, which is a bug in tilestar", result.ID)
	}
	result.Optimal = result.Cost == result.LowerBound && r.trusts()
	for _, s := range record.Steps {
		result.Steps = append(result.Steps, publicStep(s))
	}
	if r.countsLevels() && result.Steps != nil {
		costs := r.options.Costs.OfTiles(result.Start.Shape().Cells())
		for i, tile := range slices.Collect(result.Start.Moved(result.Moves)) {
			result.Steps[i+1].G = result.Steps[i].G + costs[tile]
		}
	}
	return result, nil
}

// improved reports a solution that is cheaper than any before it.
func (r *run) improved(moves puzzle.Path, cost int) {
	if r.cost = cost; r.options.Improved == nil {
		return
	}
	record := r.record(search.Outcome{LowerBound: r.meter.Bound()}, "")
	record.Moves = moves
	if result, err := r.resultOf(record); err == nil {
		r.announce(result)
	}
}

// A stopError words the reason for a stop, and keeps its cause for [errors.Is].
type stopError struct {
	text  string
	cause error
}

func (e stopError) Error() string { return e.text }
func (e stopError) Unwrap() error { return e.cause }

func (r *run) stopReason() error {
	switch err := r.meter.Err(); {
	case errors.Is(err, tables.ErrNoTime):
		return stopError{fmt.Sprintf("the time limit of %v is too short to build the tables", r.options.Time), ErrTimeLimit}
	case r.noRoom && errors.Is(err, ErrTimeLimit):
		return stopError{fmt.Sprintf("even a first solution needs more than the time limit of %v", r.options.Time), err}
	case r.noRoom && errors.Is(err, ErrMemoryLimit):
		return stopError{fmt.Sprintf("even a first solution needs more than the memory limit of %s", humanize.IBytes(uint64(r.options.Memory))), err}
	case errors.Is(err, ErrTimeLimit):
		return stopError{fmt.Sprintf("the time limit of %v was reached", r.options.Time), err}
	case errors.Is(err, ErrNodeLimit):
		return stopError{fmt.Sprintf("the node limit of %d was reached", r.options.Nodes), err}
	case errors.Is(err, ErrMemoryLimit):
		return stopError{fmt.Sprintf("the memory limit of %s was reached", humanize.IBytes(uint64(r.options.Memory))), err}
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return stopError{"the search was interrupted", err}
	default:
		return err
	}
}

func (r *run) showProgress(now time.Time) {
	if r.options.Progress == nil || now.Sub(r.reported) < progressInterval {
		return
	}
	r.reported = now
	expanded, _ := r.meter.Counts()
	r.report(Progress{
		ID:         r.result.ID,
		Cost:       r.cost,
		LowerBound: r.lowerBound(r.meter.Bound()),
		Expanded:   r.earlier.Expanded + expanded,
		Elapsed:    time.Duration(r.earlier.Nanos) + now.Sub(r.began),
	})
}

// tableDeadline returns the time by which tables must be ready. Those that a batch shares have none.
func (r *run) tableDeadline() time.Time {
	if r.batch != nil && r.batch.boards.Load() > 1 {
		return time.Time{}
	}
	return r.meter.Deadline
}

// awaitTables calls get, and keeps its time off the search's clock.
func (r *run) awaitTables(ctx context.Context, get func(context.Context)) {
	deadline, began := r.tableDeadline(), time.Now()
	if !deadline.IsZero() {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	get(ctx)
	r.discount(time.Since(began), deadline.IsZero())
}

// discount takes a wait out of the search's time and, if it is free, out of its limit too.
func (r *run) discount(waited time.Duration, free bool) {
	if r.began = r.began.Add(waited); free && !r.meter.Deadline.IsZero() {
		r.meter.Deadline = r.meter.Deadline.Add(waited)
	}
}
