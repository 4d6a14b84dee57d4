package dispatch

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// One worker has a board to itself for this long. Any iteration that it has begun by then is begun again.
	openingTime = 500 * time.Millisecond
	// A worker keeps the engines of up to this many boards.
	mostSearchers = 64
	// Trying the best child first about halves the last iteration, but leaves some 20 KB of units for each thread. A page has room for this many such.
	mostStacks = 32
)

// A Worker does tasks on all the cores of its machine, one at a time.
type Worker struct {
	Name string

	machine   *solve.Machine
	opening   time.Duration
	busy      sync.Mutex
	searchers map[string]*solve.PartSearcher
}

// NewWorker returns a worker. Its name must be its own.
func NewWorker(name string, machine *solve.Machine) *Worker {
	return &Worker{Name: name, machine: machine, opening: openingTime, searchers: map[string]*solve.PartSearcher{}}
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
	for _, p := range t.Problems {
		if err := puzzle.Check(p.Start, p.Goal); err != nil {
			return Report{}, err
		}
	}
	hasOneBoard := len(t.Problems) == 1
	switch {
	case t.Kind == Open:
		return w.open(ctx, t)
	case t.Kind == Shorten && hasOneBoard:
		return w.shorten(ctx, t)
	case t.Kind == Explore && hasOneBoard && t.Known.Job != nil:
		return w.explore(ctx, t, progress)
	}
	return Report{}, fmt.Errorf("a task of the kind %q with %d boards makes no sense", t.Kind, len(t.Problems))
}

func (w *Worker) reportOf(states ...solve.State) Report {
	report := Report{Version: Version, Worker: w.Name}
	for _, state := range states {
		report.Records = append(report.Records, recordOf(state))
	}
	return report
}

// provingPlan is that of "tilestar solve --optimal".
func provingPlan(costs puzzle.Costs) solve.Plan {
	auto, _ := solve.FindAlgorithm(solve.AutoName)
	estimate, _ := heuristic.Find(auto.DefaultHeuristic)
	return solve.Plan{Algorithm: auto, Heuristic: estimate, Weight: search.One, Costs: costs, Optimal: true}
}

// open begins one board after another, on all the cores, until the time is up.
func (w *Worker) open(ctx context.Context, t Task) (Report, error) {
	plan := provingPlan(t.Costs)
	plan.TimeLimit = w.opening
	waiting := make([]solve.Waiting, len(t.Problems))
	for i, p := range t.Problems {
		waiting[i] = w.machine.Expect(plan, p.Goal)
	}

	var group errgroup.Group
	group.SetLimit(w.machine.Cores.Count())
	states := make([]solve.State, len(t.Problems))
	deadline := time.Now().Add(t.Time)
	begun := 0
	for i, p := range t.Problems {
		waiting[i].End()
		isOver := time.Now().After(deadline) || ctx.Err() != nil
		if i > 0 && isOver {
			continue
		}
		begun++
		group.Go(func() error {
			sharesTables := func() bool { return true } // with the tasks to come
			report, err := w.machine.Solve(ctx, solve.Request{Plan: plan, Start: p.Start, Goal: p.Goal, SharesTables: sharesTables})
			states[i] = report.State
			return err
		})
	}
	err := group.Wait()
	return w.reportOf(states[:begun]...), err
}

func (w *Worker) shorten(ctx context.Context, t Task) (Report, error) {
	beam, _ := solve.FindAlgorithm(solve.BeamName)
	report, err := w.machine.Solve(ctx, solve.Request{
		Plan:  solve.Plan{Algorithm: beam, Weight: search.One, Costs: t.Costs, TimeLimit: t.Time},
		Start: t.Problems[0].Start,
		Goal:  t.Problems[0].Goal,
		Known: t.Known.state(),
	})
	return w.reportOf(report.State), err
}

func (w *Worker) explore(ctx context.Context, t Task, progress func(Report)) (Report, error) {
	state, err := w.searcherFor(t).Search(ctx, solve.Part{
		Job:     &t.Known.Job.Job,
		InOrder: t.Width*w.machine.Cores.Count() > mostStacks,
		Time:    t.Time,
		Units:   t.Pieces,
		Report:  func(s solve.State) { progress(w.reportOf(s)) },
	})
	return w.reportOf(state), err
}

// searcherFor returns the one that has served the task's board, or else a new one.
func (w *Worker) searcherFor(t Task) *solve.PartSearcher {
	key := fmt.Sprint(t.Problems, t.Costs)
	if w.searchers[key] == nil {
		if len(w.searchers) == mostSearchers {
			clear(w.searchers)
		}
		w.searchers[key] = w.machine.NewPartSearcher(provingPlan(t.Costs), t.Problems[0].Start, t.Problems[0].Goal)
	}
	return w.searchers[key]
}
