package dispatch

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// One worker has a board to itself for this long. Any iteration that it has begun by then is begun again.
	openingTime = 500 * time.Millisecond
	// A worker keeps the engines of up to this many boards.
	mostExplorers = 64
	// Trying the best child first about halves the last iteration, but leaves some 20 KB of units for each thread. A page has room for this many such.
	mostStacks = 32
)

// A Worker does tasks on all the cores of its machine, one at a time.
type Worker struct {
	Name string

	machine   *solve.Machine
	opening   time.Duration
	busy      sync.Mutex
	explorers map[string]*solve.Explorer
}

// NewWorker returns a worker. Its name must be its own.
func NewWorker(name string, machine *solve.Machine) *Worker {
	return &Worker{Name: name, machine: machine, opening: openingTime, explorers: map[string]*solve.Explorer{}}
}

// Check returns an error for a task that this worker would misread.
func (w *Worker) Check(t Task) error {
	if t.Version != Version {
		return fmt.Errorf("worker %s is refused: it splits work as version %d does, and the job as version %d", w.Name, Version, t.Version)
	}
	return nil
}

// Do does a task, or as much of it as ctx allows. Any report that it gives to progress can stand in for the last.
func (w *Worker) Do(ctx context.Context, t Task, progress func(Report)) (Report, error) {
	if err := w.Check(t); err != nil {
		return Report{}, err
	}
	w.busy.Lock()
	defer w.busy.Unlock()
	report := func(records ...checkpoint.Record) Report { return Report{Version, w.Name, records} }
	runs := make([]*solve.Run, len(t.Problems))
	for i, p := range t.Problems {
		if err := puzzle.Check(p.Start, p.Goal); err != nil {
			return Report{}, err
		}
		runs[i] = w.machine.NewRun(w.planFor(t), p.Start, p.Goal)
		runs[i].SharesTables = func() bool { return true }
	}
	switch {
	case t.Kind == Open:
		records, err := w.open(ctx, runs, t.Time)
		return report(records...), err
	case t.Kind == Shorten && len(runs) == 1:
		runs[0].Earlier = t.Known
		record, err := runs[0].Solve(ctx)
		return report(record), err
	case t.Kind == Explore && len(runs) == 1 && t.Known.Job != nil:
		t.Known.Job.InOrder = t.Width*w.machine.Cores.Count() > mostStacks
		record, err := w.explorer(t, runs[0]).Explore(ctx, t.Known.Job, t.Time, t.Pieces, func(r checkpoint.Record) { progress(report(r)) })
		return report(record), err
	}
	return Report{}, fmt.Errorf("a task of the kind %q with %d boards makes no sense", t.Kind, len(runs))
}

func (w *Worker) planFor(t Task) solve.Plan {
	plan := solve.Plan{Heuristic: solve.PatternDB, Weight: search.One, Costs: t.Costs, Optimal: true}
	switch t.Kind {
	case Open:
		plan.Time = w.opening
	case Shorten:
		plan.Family, plan.Heuristic, plan.Optimal, plan.Time = solve.Beam, "", false, t.Time
	}
	return plan
}

// open begins one run after another, on all the cores, until the time is up.
func (w *Worker) open(ctx context.Context, runs []*solve.Run, limit time.Duration) ([]checkpoint.Record, error) {
	var group errgroup.Group
	group.SetLimit(w.machine.Cores.Count())
	records, dequeue := make([]checkpoint.Record, len(runs)), make([]func(), len(runs))
	for i, r := range runs {
		dequeue[i] = r.Queue()
	}
	begun, deadline := 0, time.Now().Add(limit)
	for i, r := range runs {
		if dequeue[i](); i > 0 && (time.Now().After(deadline) || ctx.Err() != nil) {
			continue
		}
		begun++
		group.Go(func() (err error) {
			records[i], err = r.Solve(ctx)
			return err
		})
	}
	return records[:begun], group.Wait()
}

// explorer returns the one that has served the task's board, or else one for the run.
func (w *Worker) explorer(t Task, r *solve.Run) *solve.Explorer {
	key := fmt.Sprint(t.Problems, t.Costs)
	if w.explorers[key] == nil {
		if len(w.explorers) == mostExplorers {
			clear(w.explorers)
		}
		w.explorers[key] = solve.NewExplorer(r)
	}
	return w.explorers[key]
}
