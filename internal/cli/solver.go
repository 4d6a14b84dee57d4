package cli

import (
	"context"
	"runtime/debug"

	"github.com/tilestar/tilestar"
)

// A solver is the library's, with the tally that shows its progress.
type solver struct {
	*tilestar.Solver
	tally *tally
	stop  func()
}

// newSolver returns a solver, and a context that Ctrl-C cancels.
func (a *app) newSolver(options tilestar.Options) (context.Context, *solver, error) {
	t := &tally{console: a.console, limit: options.Time}
	options.Progress = t.show
	if options.Memory > 0 { // large blocks are outside the heap, which has the margin above the limit
		debug.SetMemoryLimit(options.Memory/10 + 20<<20)
	}
	s, err := tilestar.NewSolver(options)
	if err != nil {
		return nil, nil, inputError{err}
	}
	ctx, stop := interruptible()
	return ctx, &solver{s, t, stop}, nil
}

func (s *solver) close() {
	s.stop()
	s.Close()
}
