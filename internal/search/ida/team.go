package ida

// Subtrees are too uneven to deal out in advance. So one thread starts on the
// whole tree, and any thread that sees an idle core gives its shallowest
// subtrees to a new one. A thread that finds no unit left simply ends.

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// A team is the threads that work on one iteration.
type team struct {
	engine  Engine
	meter   *search.Meter
	cores   *search.Cores
	helpers sync.WaitGroup
	shared  atomic.Bool
	solved  atomic.Bool

	mu       sync.Mutex
	job      *Job
	solution puzzle.Path
}

// A worker is one thread of a team.
type worker struct {
	search.Tally
	team  *team
	bound int
	next  int // the least f above the bound that it has seen
	draws int
}

// run returns when a solution is found, no unit is left, or the meter has
// stopped and every unfinished unit is back in the job.
func (t *team) run() {
	t.work()
	if t.shared.Load() {
		t.cores.Release()
		t.helpers.Wait()
		t.cores.Take()
	}
}

func (t *team) work() {
	w := worker{Tally: search.NewTally(t.meter, t.engine.cells()), team: t, bound: t.job.Bound, next: math.MaxInt}
	defer w.Settle()
	for u, ok := w.claim(); ok; u, ok = w.claim() {
		t.engine.explore(u, &w)
	}
}

func (w *worker) claim() (Unit, bool) {
	t := w.team
	t.mu.Lock()
	defer t.mu.Unlock()
	t.job.Next = min(t.job.Next, w.next)
	last := len(t.job.Pending) - 1
	if last < 0 || t.solved.Load() || t.meter.Err() != nil {
		return Unit{}, false
	}
	u := t.job.Pending[last]
	t.job.Pending = t.job.Pending[:last]
	return u, true
}

// draw takes a new lot of expansions, and reports whether to go on.
func (w *worker) draw() bool {
	w.draws++
	return !w.team.solved.Load() && w.Draw()
}

// findsIdleCore reports whether it took an idle core, in which case the caller
// must call share. The first lot is too little work to wake a thread for.
func (w *worker) findsIdleCore() bool {
	return w.draws > 1 && w.team.cores != nil && w.team.cores.TakeIdle()
}

// share starts a new thread on units that the caller will not search.
func (w *worker) share(units ...Unit) {
	t := w.team
	w.leave(units...)
	t.shared.Store(true)
	t.helpers.Go(func() {
		defer t.cores.Release()
		t.work()
	})
}

// leave returns unfinished units to the job. The last is taken first.
func (w *worker) leave(units ...Unit) {
	w.team.mu.Lock()
	defer w.team.mu.Unlock()
	w.team.job.Pending = append(w.team.job.Pending, units...)
}

// solve ends the iteration with a solution.
func (w *worker) solve(moves puzzle.Path) {
	w.team.mu.Lock()
	defer w.team.mu.Unlock()
	w.team.solution = moves
	w.team.solved.Store(true)
}
