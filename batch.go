package tilestar

// A batch has three kinds of goroutine. One reads the problems, a worker for each thread solves
// them, and the caller's own yields the results. Each board goes to the workers through one
// channel, and to the caller through another, which keeps the order of the input.

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

const (
	// A batch reads ahead by this many cells, some thousands of small boards. That
	// keeps the cores busy past a hard board, and shows whether large tables will pay.
	windowCells = 1 << 16
	// A board takes at least this many of them.
	smallestBoardCells = 16

	// A batch that ends early waits this long for its sequence of problems to return,
	// or only the shorter time if its context is done.
	readerGrace          = time.Second
	cancelledReaderGrace = 100 * time.Millisecond
)

// SolveAll solves boards on all cores, and yields their results in the same
// order. It reads only so far ahead, from another goroutine, so the problems may
// be without end. One that comes with an error gets the status [Invalid].
//
// If ctx is done, the boards that were begun are the last results. An error is
// as for [Solver.Solve], and ends the sequence.
//
// When the loop over the results has ended, so has the sequence of problems. The exception is one
// that stays blocked, as on an idle pipe: it is left after a second, or a tenth of that if
// ctx is done, and is told to stop when it next yields.
func (s *Solver) SolveAll(ctx context.Context, problems iter.Seq2[Problem, error]) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		b, err := newBatch(s.forThisCall())
		if err != nil {
			yield(Result{}, err)
			return
		}
		wantsMore, err := b.run(ctx, problems, yield)
		if err != nil && wantsMore {
			yield(Result{}, err)
		}
	}
}

type batch struct {
	solver  *Solver
	threads int64
	file    *checkpoint.File // or nil

	window *semaphore.Weighted // the cells that are read and not yet yielded
	turns  *semaphore.Weighted // a search takes one, or all of them to have the memory to itself

	toWorkers chan *batchItem
	toCaller  chan *batchItem

	// The reader sets these.
	boards          atomic.Int64
	checkpointBytes atomic.Int64 // that count against the memory limit
	readErr         error        // before it closes toCaller
}

// A batchItem is one board on its way through a batch.
type batchItem struct {
	*task
	cells   int64 // its part of the window
	waiting solve.Waiting
	done    chan error
}

func newBatch(s *Solver) (b *batch, err error) {
	const mostItems = windowCells / smallestBoardCells
	threads := int64(s.machine.Cores.Count())
	b = &batch{
		solver:    s,
		threads:   threads,
		window:    semaphore.NewWeighted(windowCells),
		turns:     semaphore.NewWeighted(threads),
		toWorkers: make(chan *batchItem, mostItems),
		toCaller:  make(chan *batchItem, mostItems),
	}
	if s.options.Checkpoint != "" {
		b.file, err = s.openCheckpoint()
	}
	return b, err
}

// run yields the results, and reports whether the caller wants more. It leaves nothing running or open.
func (b *batch) run(ctx context.Context, problems iter.Seq2[Problem, error], yield func(Result, error) bool) (wantsMore bool, err error) {
	working, stop := context.WithCancel(ctx)
	readerDone := goAll(1, func() { b.read(working, problems) })
	workersDone := goAll(int(b.threads), func() { b.work(working) })
	defer func() {
		stop()
		<-workersDone
		awaitReader(ctx, readerDone)
		err = errors.Join(err, b.close())
	}()
	return b.yieldResults(workersDone, yield)
}

// goAll runs a function on some goroutines, and returns a channel that is closed when all have returned.
func goAll(count int, f func()) <-chan struct{} {
	var group sync.WaitGroup
	for range count {
		group.Go(f)
	}
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	return done
}

func awaitReader(ctx context.Context, done <-chan struct{}) {
	grace := readerGrace
	if ctx.Err() != nil {
		grace = cancelledReaderGrace
	}
	select {
	case <-done:
	case <-time.After(grace):
	}
}

func (b *batch) close() error {
	for len(b.toWorkers) > 0 {
		item := <-b.toWorkers
		item.waiting.End()
	}
	b.solver.machine.Budget.Release(b.checkpointBytes.Swap(0))
	if b.file == nil {
		return nil
	}
	return b.file.Close()
}

func (b *batch) yieldResults(workersDone <-chan struct{}, yield func(Result, error) bool) (wantsMore bool, err error) {
	for {
		item, ok := receive(b.toCaller, workersDone)
		if !ok {
			return true, nil
		}
		if item == nil { // the channel is closed
			return true, b.readErr
		}
		err, wasBegun := receive(item.done, workersDone)
		if !wasBegun {
			return true, nil
		}
		b.window.Release(item.cells)
		if item.result.Status != "" && !yield(item.result, nil) {
			return false, nil
		}
		if err != nil {
			return true, err
		}
	}
}

// receive waits on a channel for as long as there are workers. It reports whether the channel gave a value or was closed.
func receive[T any](from <-chan T, workersDone <-chan struct{}) (value T, ok bool) {
	select {
	case value = <-from:
		return value, true
	case <-workersDone:
	}
	select { // the last worker may have sent it just before it returned
	case value = <-from:
		return value, true
	default:
		return value, false
	}
}

func (b *batch) work(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case item, ok := <-b.toWorkers:
			if !ok {
				return
			}
			item.waiting.End()
			item.done <- b.solve(ctx, item.task)
		case <-ctx.Done():
		}
	}
}

// solve gives a search that ran out of shared memory a second try alone, so that its result does not depend on its neighbours.
func (b *batch) solve(ctx context.Context, t *task) error {
	err := b.solveWithTurns(ctx, t, 1)
	hadNeighbours := b.threads > 1 && b.hasSeveral()
	if err == nil && hadNeighbours && errors.Is(t.result.Reason, ErrMemoryLimit) {
		return b.solveWithTurns(ctx, t, b.threads)
	}
	return err
}

func (b *batch) solveWithTurns(ctx context.Context, t *task, turns int64) error {
	if b.turns.Acquire(ctx, turns) != nil {
		return nil // the batch is ending, and the task stays as it is
	}
	defer b.turns.Release(turns)
	return t.solve(ctx)
}

func (b *batch) hasSeveral() bool { return b.boards.Load() > 1 }
