package tilestar

// The callbacks of a solver, and of all that With makes of it, take turns. A callback may itself begin a search.
// That search cannot wait for the turn, which its caller has, so its callbacks run inside that turn instead.

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
)

// A turn lets one callback run at a time.
type turn struct {
	mu      sync.Mutex
	free    sync.Cond // signalled when a callback ends
	isTaken bool
	pending []func() // left for the goroutine that has the turn
}

func newTurn() *turn {
	t := &turn{}
	t.free.L = &t.mu
	return t
}

// wait waits for the turn, and runs a callback.
func (t *turn) wait(callback func()) {
	t.mu.Lock()
	for t.isTaken {
		t.free.Wait()
	}
	t.isTaken = true
	t.mu.Unlock()
	t.run(callback)
}

// try never waits, since the callback that has the turn may be waiting for the caller's tables.
// If the turn is taken, it leaves the callback to be run afterwards, or drops it if it is not needed.
func (t *turn) try(callback func(), isNeeded bool) {
	t.mu.Lock()
	if t.isTaken {
		if isNeeded {
			t.pending = append(t.pending, callback)
		}
		t.mu.Unlock()
		return
	}
	t.isTaken = true
	t.mu.Unlock()
	t.run(callback)
}

// run runs a callback and then the pending ones, and frees the turn even if one of them panics.
func (t *turn) run(callback func()) {
	defer func() {
		if next := t.nextOrFree(); next != nil {
			t.run(next)
		}
	}()
	callback()
}

func (t *turn) nextOrFree() (next func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.pending) == 0 {
		t.isTaken = false
		t.free.Signal()
		return nil
	}
	next = t.pending[0]
	t.pending = t.pending[1:]
	return next
}

// callers knows which goroutines are inside a callback, and of which solvers.
type callers struct {
	mu          sync.Mutex
	byGoroutine map[string][]*Solver // the outermost first
}

// enter records that the calling goroutine is inside the callbacks of some solvers, until leave is called.
func (c *callers) enter(solvers []*Solver) (leave func()) {
	id := goroutineID()
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.byGoroutine[id]
	c.byGoroutine[id] = solvers
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if before == nil {
			delete(c.byGoroutine, id)
		} else {
			c.byGoroutine[id] = before
		}
	}
}

// current returns the solvers whose callbacks the calling goroutine is inside.
func (c *callers) current() []*Solver {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.byGoroutine) == 0 {
		return nil // which is usual, and spares the look at the stack
	}
	return c.byGoroutine[goroutineID()]
}

// goroutineID reads the first line of a stack trace, such as "goroutine 7 [running]:". Go has no
// other name for a goroutine, and a callback is given no context that could carry a mark.
func goroutineID() string {
	var trace [32]byte
	return string(bytes.Fields(trace[:runtime.Stack(trace[:], false)])[1])
}

// callBack waits for the turn, and runs one of the solver's callbacks.
func (s *Solver) callBack(callback func()) { s.turn.wait(s.marked(callback)) }

// tryCallBack is callBack that never waits. See [turn.try].
func (s *Solver) tryCallBack(callback func(), isNeeded bool) {
	s.turn.try(s.marked(callback), isNeeded)
}

// marked returns a callback that [Solver.forThisCall] can tell it is inside.
func (s *Solver) marked(callback func()) func() {
	return func() {
		leave := s.callers.enter(s.inside)
		defer leave()
		callback()
	}
}

// forThisCall returns the solver that a public method is to use. That is a copy if the caller is a callback.
// If the callback is this solver's own, the copy has none, or each would begin another without end.
func (s *Solver) forThisCall() *Solver {
	outer := s.callers.current()
	if outer == nil {
		return s
	}
	nested := *s
	nested.turn = newTurn()
	nested.inside = append(slices.Clone(outer), s)
	if slices.Contains(outer, s) {
		nested.options.Trace = nil
		nested.options.Improved = nil
		nested.options.Progress = nil
	}
	return &nested
}
