package ida

// Subtrees are too uneven to hand out in advance. So one thread starts on the
// whole tree, and any thread that sees an idle core gives its shallowest
// subtrees to a new one. A thread that finds no unit left simply ends.

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// An iteration is what the threads share while they search under one bound.
type iteration struct {
	Search
	expandedBeforeRun int64 // the meter's count, from which the pause is measured

	helpers    sync.WaitGroup
	hadHelpers atomic.Bool
	solved     atomic.Bool
	paused     atomic.Bool

	mu       sync.Mutex
	job      *Job
	solution puzzle.Path
}

// A thread is one goroutine's part in an iteration.
type thread struct {
	search.Quota
	iteration *iteration
	bound     int
	next      int // the least f above the bound that it has seen
	renewals  int // of its quota
}

func (it *iteration) run() {
	it.work()
	if it.hadHelpers.Load() {
		it.Cores.Release() // while this thread waits, a helper may use its core
		it.helpers.Wait()
		it.Cores.Take()
	}
}

func (it *iteration) work() {
	t := thread{Quota: search.NewQuota(it.Meter, it.Engine.cells()), iteration: it, bound: it.job.Bound, next: math.MaxInt}
	defer t.Flush()
	for {
		u, ok := t.takeUnit()
		if !ok {
			return
		}
		it.Engine.explore(u, &t)
	}
}

func (t *thread) takeUnit() (Unit, bool) {
	it := t.iteration
	it.mu.Lock()
	defer it.mu.Unlock()
	it.job.Next = min(it.job.Next, t.next)
	last := len(it.job.Pending) - 1
	isOver := it.solved.Load() || it.paused.Load() || it.Meter.Err() != nil
	if last < 0 || isOver {
		return Unit{}, false
	}
	u := it.job.Pending[last]
	it.job.Pending = it.job.Pending[:last]
	return u, true
}

// renewQuota asks the meter for more expansions, and reports whether to go on.
func (t *thread) renewQuota() bool {
	it := t.iteration
	t.renewals++
	if expanded, _ := it.Meter.Counts(); it.Pause.isDue(expanded - it.expandedBeforeRun) {
		it.paused.Store(true)
	}
	return !it.solved.Load() && !it.paused.Load() && t.Renew()
}

// takeIdleCore reports whether it took a core, in which case the caller must call startHelper.
// A search that ends within its first quota is too small to wake a thread for.
func (t *thread) takeIdleCore() bool {
	cores := t.iteration.Cores
	return t.renewals > 1 && cores != nil && cores.TakeIdle()
}

// startHelper starts a new thread on units that the caller will not search.
func (t *thread) startHelper(units ...Unit) {
	it := t.iteration
	t.putBack(units...)
	it.hadHelpers.Store(true)
	it.helpers.Go(func() {
		defer it.Cores.Release()
		it.work()
	})
}

// putBack returns unfinished units to the job. The last is taken first.
func (t *thread) putBack(units ...Unit) {
	it := t.iteration
	it.mu.Lock()
	defer it.mu.Unlock()
	it.job.Pending = append(it.job.Pending, units...)
}

// finish ends the iteration with a solution.
func (t *thread) finish(solution puzzle.Path) {
	it := t.iteration
	it.mu.Lock()
	defer it.mu.Unlock()
	it.solution = solution
	it.solved.Store(true)
}
