package cli

import (
	"context"
	"runtime/debug"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/solve"
)

// A solver is the library's, with the tally that shows its progress.
type solver struct {
	*tilestar.Solver
	tally *tally
	stop  func()
}

// newSolver returns a solver, and a context that Ctrl-C cancels.
func (a *app) newSolver(options tilestar.Options) (context.Context, *solver, error) {
	t := &tally{console: a.console, limit: options.TimeLimit}
	options.Progress = t.show
	limitHeap(options.MemoryLimit)
	s, err := tilestar.NewSolver(options)
	if err != nil {
		return nil, nil, inputError{err}
	}
	ctx, stop := interruptible()
	return ctx, &solver{s, t, stop}, nil
}

// newMachine is for the commands that work below the library.
func (a *app) newMachine(o tilestar.Options) *solve.Machine {
	resources := solve.Resources{Memory: o.MemoryLimit, Threads: o.Threads, CacheDir: o.CacheDir, CacheLimit: o.CacheLimit}
	return solve.NewMachine(resources, solve.Listener{Note: a.console.note, Progress: a.console.task})
}

func (s *solver) close() {
	s.stop()
	s.Close()
}

// limitHeap keeps the Go heap within the margin above a limit, since large blocks are outside it.
func limitHeap(limit int64) {
	if limit > 0 {
		debug.SetMemoryLimit(limit/10 + 20<<20)
	}
}
