package solve

import (
	"time"

	"github.com/tilestar/tilestar/internal/search/ida"
)

// A search with a checkpoint pauses this often to save its job.
const saveInterval = 10 * time.Second

// runIDAStar runs IDA* or iterative deepening, on one thread.
func runIDAStar(r *run) (State, error) {
	estimator, ok := r.fixedEstimator()
	if !ok {
		return r.stateUnchanged(), nil
	}
	defer estimator.close()
	p := newProver(r.machine, r.problem, r.plan, estimator)
	job := r.known.Job.Clone()
	for {
		outcome := p.advance(r.ctx, r.clock, job, ida.Search{Meter: r.meter, Pause: ida.Pause{At: r.nextPause(time.Time{})}})
		state := r.stateAfter(outcome, r.plan.Heuristic.Name)
		r.save(state, job)
		if state.Solved || r.isStopped() {
			return state, nil
		}
	}
}

// nextPause returns the time that is wanted or, if that is sooner, the time to save. The zero time is never.
func (r *run) nextPause(wanted time.Time) time.Time {
	if r.saver == nil {
		return wanted
	}
	return sooner(wanted, time.Now().Add(saveInterval))
}

// sooner returns the earlier of two times, where the zero time is never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
