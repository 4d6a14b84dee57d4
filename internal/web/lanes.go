package web

// Every search gets a short try in one lane, and only what that leaves open waits
// in the other. So hard boards cannot keep an easy one waiting.

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/solve"
)

const (
	quickTry = 25 * time.Millisecond
	// A try with fewer nodes than this hardly had the processor, and gets another before it is refused.
	starved    = 5000
	quickQueue = 128
	slowQueue  = 8
)

// A lane runs a few jobs at once, and lets some more wait.
type lane struct{ running, admitted chan struct{} }

func newLane(running, waiting int) *lane {
	return &lane{make(chan struct{}, running), make(chan struct{}, running+waiting)}
}

var errBusy = failure{http.StatusTooManyRequests, "the server is busy with other searches: try again shortly"}

func (l *lane) run(ctx context.Context, job func() error) error {
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return errBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return job()
	case <-ctx.Done():
		return failure{http.StatusServiceUnavailable, "the request was cancelled while it waited"}
	}
}

// search runs a job with a solver for the options: briefly and then, unless it is done, in full.
// Only the full run reports its progress.
func (s *Server) search(ctx context.Context, options tilestar.Options, job func(*tilestar.Solver) (done bool, err error)) error {
	done := false
	attempt := func(l *lane, options tilestar.Options) error {
		solver, err := s.solver.With(options)
		if err != nil {
			return badRequest("%v", err)
		}
		return l.run(ctx, func() (err error) {
			done, err = job(solver)
			return err
		})
	}
	brief := options
	if brief.Improved, brief.Progress = nil, nil; options.TimeLimit == 0 || options.TimeLimit > quickTry {
		brief.TimeLimit = quickTry
	}
	if err := attempt(s.quick, brief); err != nil || done || brief.TimeLimit == options.TimeLimit {
		return err
	}
	return attempt(s.slow, options)
}

// isFinal reports whether more time would not change a result.
func isFinal(r tilestar.Result) bool {
	if r.Status == tilestar.Solved {
		algorithm, _ := solve.FindAlgorithm(string(r.Algorithm))
		return r.Optimal || !algorithm.Anytime
	}
	return !errors.Is(r.Reason, tilestar.ErrTimeLimit)
}
