package tilestar

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

// A batch reads ahead by this many cells, some thousands of small boards. That
// keeps the cores busy past a hard board, and shows whether large tables will pay.
const windowCells = 1 << 16

// SolveAll solves boards on all cores, and yields their results in the same
// order. It reads only so far ahead, from another goroutine, so the problems may
// be without end. One that comes with an error gets the status [Invalid].
//
// If ctx is done, the boards that were begun are the last results. An error is
// as for [Solver.Solve], and ends the sequence.
func (s *Solver) SolveAll(ctx context.Context, problems iter.Seq2[Problem, error]) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		file, err := s.openCheckpoint()
		if err != nil {
			yield(Result{}, err)
			return
		}
		b := newBatch(s, file)
		defer b.forget()
		more, err := b.run(ctx, problems, yield)
		if file != nil {
			err = errors.Join(err, file.Close())
		}
		if err != nil && more {
			yield(Result{}, err)
		}
	}
}

// A batch is a reader, a worker for each thread, and the caller, who takes the results.
type batch struct {
	*Solver
	file   *checkpoint.File
	boards atomic.Int64 // read so far

	window  *semaphore.Weighted // of cells
	memory  *semaphore.Weighted // a search takes one share, or all to be alone
	waiting chan *ticket        // to the workers
	ordered chan *ticket        // to the caller
	refusal error               // set before ordered is closed

	remembered int64      // bytes, by the reader
	release    sync.Mutex // the reader may outlive the batch
	reserved   int64
	ended      bool
}

// A ticket follows a board through the batch.
type ticket struct {
	*run
	cells   int64 // its share of the window
	done    chan error
	dequeue func()
}

func newBatch(s *Solver, file *checkpoint.File) *batch {
	const mostTickets = windowCells / 16
	return &batch{
		Solver: s, file: file,
		window: semaphore.NewWeighted(windowCells), memory: semaphore.NewWeighted(int64(s.machine.Cores.Count())),
		waiting: make(chan *ticket, mostTickets), ordered: make(chan *ticket, mostTickets),
	}
}

// run yields the results, and reports whether the caller wants more.
func (b *batch) run(ctx context.Context, problems iter.Seq2[Problem, error], yield func(Result, error) bool) (bool, error) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	for range b.machine.Cores.Count() {
		workers.Go(func() { b.work(ctx) })
	}
	idle := make(chan struct{})
	go func() { workers.Wait(); close(idle) }()
	defer func() { cancel(); <-idle }()
	go b.read(ctx, problems) // not waited for: it may be blocked on its input

	for {
		t, ok := receive(b.ordered, idle)
		if t == nil {
			if ok {
				return true, b.refusal
			}
			return true, nil
		}
		err, begun := receive(t.done, idle)
		if !begun {
			return true, nil
		}
		if b.window.Release(t.cells); t.result.Status != "" && !yield(t.result, nil) {
			return false, nil
		}
		if err != nil {
			return true, err
		}
	}
}

// receive waits on a channel until the workers are idle, and reports whether it gave anything or was closed.
func receive[T any](from <-chan T, idle <-chan struct{}) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	case <-idle:
	}
	select {
	case value = <-from:
		return value, true
	default:
		return value, false
	}
}

// read queues the problems. Those that a checkpoint knows are held back until all have matched it.
func (b *batch) read(ctx context.Context, problems iter.Seq2[Problem, error]) {
	defer close(b.waiting)
	defer close(b.ordered)
	var held []*run
	var fingerprints []string
	known := 0
	if b.file != nil {
		known = b.file.Len()
	}
	for p, err := range problems {
		r := b.newRun(int(b.boards.Add(1))-1, p, err)
		r.file, held = b.file, append(held, r)
		if b.refusal = b.remember(r); b.refusal != nil {
			return
		}
		if r.position < known {
			if fingerprints = append(fingerprints, r.fingerprint()); len(fingerprints) < known {
				continue
			}
			if b.refusal = b.resume(b.file, fingerprints); b.refusal != nil {
				return
			}
		}
		for _, r := range held {
			if b.file != nil {
				b.file.Enrol(r.position, r.fingerprint())
			}
			if !b.queue(ctx, r) {
				return
			}
		}
		held, fingerprints = nil, nil
	}
	if int(b.boards.Load()) < known {
		b.refusal = b.resume(b.file, fingerprints)
	}
}

// remember counts the memory that a checkpoint keeps for a board. The first few megabytes are free.
func (b *batch) remember(r *run) error {
	const free = 8 << 20
	if b.file == nil {
		return nil
	}
	shape := r.result.Start.Shape()
	size := int64(1024 + 8*shape.Cells())
	if shape.Cells() > pdb.MaxCells {
		size += search.TrailBytes(min(2*shape.Cells()*(shape.Rows+shape.Cols), checkpoint.MaxMoves))
	}
	if b.remembered += size; b.remembered <= free {
		return nil
	}
	b.release.Lock()
	defer b.release.Unlock()
	if b.ended || b.machine.Budget.Reserve(size) != nil {
		return fmt.Errorf("%w %s: it needs a higher memory limit to hold more than %d boards", ErrCheckpoint, b.options.Checkpoint, r.position)
	}
	b.reserved += size
	return nil
}

func (b *batch) forget() {
	b.release.Lock()
	defer b.release.Unlock()
	b.ended = true
	b.machine.Budget.Release(b.reserved)
}

func (b *batch) queue(ctx context.Context, r *run) bool {
	fewest := int64(4 * b.machine.Cores.Count()) // boards in the window
	t := &ticket{run: r, cells: min(int64(max(r.result.Start.Shape().Cells(), 16)), windowCells/fewest), done: make(chan error, 1), dequeue: func() {}}
	if b.options.Algorithm == DepthFirst || b.options.Algorithm == Greedy || b.options.Weight > 1 || b.options.All || t.cells > 1024 {
		t.cells = windowCells / fewest // their solutions can be very long
	}
	if b.window.Acquire(ctx, t.cells) != nil {
		return false
	}
	if r.search != nil {
		r.search.SharesTables, t.dequeue = b.hasSeveral, r.search.Queue()
	}
	b.ordered <- t
	b.waiting <- t
	return true
}

func (b *batch) hasSeveral() bool { return b.boards.Load() > 1 }

func (b *batch) work(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case t, ok := <-b.waiting:
			if !ok {
				return
			}
			t.dequeue()
			t.done <- b.solve(ctx, t.run)
		case <-ctx.Done():
		}
	}
	for len(b.waiting) > 0 {
		if t, _ := receive(b.waiting, ctx.Done()); t != nil {
			t.dequeue()
		}
	}
}

// solve gives a search that ran out of shared memory a second try alone, so
// that its result does not depend on its neighbours.
func (b *batch) solve(ctx context.Context, r *run) error {
	all := int64(b.machine.Cores.Count())
	for share := int64(1); b.memory.Acquire(ctx, share) == nil; share = all {
		err := r.solve(ctx)
		b.memory.Release(share)
		if err != nil || share == all || !b.hasSeveral() || !errors.Is(r.result.Reason, ErrMemoryLimit) {
			return err
		}
	}
	return nil
}
