// Package ida is iterative-deepening A* (Korf, 1985).
//
// An iteration is a depth-first search that turns back where f = g + h exceeds
// a bound. If it finds no solution, none is that short, and the bound rises.
// It needs almost no memory, and its last iteration takes most of its time.
//
// A [Job] is the state of that proof: a bound, and the units of work that are
// left under it. It does not depend on the [Engine] that searches the units or
// on the number of threads, so either can change whenever the job is stopped.
package ida

import (
	"math"
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/puzzle"
)

// A Job is a search in progress. The zero Job is one that has not begun.
type Job struct {
	// Bound is the limit on f, as [search.Weight.F] gives it. Every bound below Bound-Leap is refuted.
	Bound int `json:"bound"`
	Leap  int `json:"leap,omitzero"`
	// Next is the least f above Bound in the units that are finished.
	Next int `json:"next"`
	// Pending holds the units that are not.
	Pending []Unit `json:"pending"`

	// Enough, unless it is 0, is a lower bound that proves a solution which the caller
	// has. Only the bounds below it need refuting, which saves the last iteration.
	Enough int `json:"-"`
	// MaxLeap lets a bound rise by up to this much more than it must, where f has so many values
	// that each iteration would add little. A solution is then not known to be the cheapest.
	MaxLeap int `json:"-"`

	// Part marks a job that has some of the units of another's iteration. It ends with them, and proves nothing alone.
	Part bool `json:"-"`
	// InOrder makes each thread leave one unit when it is stopped. [Batched] otherwise leaves hundreds, but finds a solution sooner.
	InOrder bool `json:"-"`

	stride         int
	work, lastWork int64 // the expansions of this iteration and of the last
}

// MaxLeap returns the [Job.MaxLeap] that suits some costs.
func MaxLeap(c canonical.Costs) int {
	if c.Weights == nil {
		return 0
	}
	return 4 * c.MeanCost()
}

// Clone returns a copy of a stopped job. For nil, it returns a job that has not begun.
func (j *Job) Clone() *Job {
	if j == nil {
		return &Job{}
	}
	return &Job{Bound: j.Bound, Leap: j.Leap, Next: j.Next, Pending: slices.Clone(j.Pending)}
}

// An Engine searches units of one problem.
type Engine interface {
	// cells returns the size of the board.
	cells() int
	// startF returns the start's f.
	startF() int
	// weight returns the factor of h in f.
	weight() search.Weight
	// explore searches a unit. It tells the worker of a solution, or of the part
	// that is left if the worker says to stop. Threads call it at the same time.
	explore(u Unit, w *worker)
}

// Run goes on with the job until it finds a solution, proves enough or is stopped. After
// a leap, the outcome may have moves and not be solved: the caller should set Enough by
// them, and run it again. It uses any idle cores beside its own; with nil cores it keeps to one thread.
func (j *Job) Run(e Engine, meter *search.Meter, cores *search.Cores) search.Outcome {
	f := e.startF()
	if j.Part {
		if f > j.Bound {
			j.Next, j.Pending = min(j.Next, f), nil
		}
		moves, _ := j.cover(e, meter, cores)
		return search.Outcome{Moves: moves}
	}
	if f > j.Bound || len(j.Pending) == 0 {
		j.Begin(max(f, j.Bound))
	}
	for j.Leap = min(j.Leap, j.Bound-f); ; j.Deepen() {
		proved := j.Proved(e.weight())
		if meter.ReportBound(proved); j.Enough > 0 && proved >= j.Enough {
			return search.Outcome{LowerBound: proved}
		}
		j.Trim(e.weight())
		if moves, found := j.cover(e, meter, cores); found || len(j.Pending) > 0 {
			return search.Outcome{Solved: found && j.Leap == 0, Moves: moves, LowerBound: proved}
		}
	}
}

// cover searches the pending units.
func (j *Job) cover(e Engine, meter *search.Meter, cores *search.Cores) (solution puzzle.Path, found bool) {
	before, _ := meter.Counts()
	t := team{engine: e, meter: meter, cores: cores, job: j}
	t.run()
	after, _ := meter.Counts()
	j.Count(after - before)
	return t.solution, t.solved.Load()
}

// Begin begins the iteration under a bound that no solution is below.
func (j *Job) Begin(bound int) {
	j.Bound, j.Leap, j.Next, j.Pending = bound, 0, math.MaxInt, append(j.Pending[:0], Unit{})
	j.work, j.lastWork = 0, j.work
}

// Deepen begins the next iteration. Every unit of the last must be finished.
func (j *Job) Deepen() {
	leap := j.nextLeap()
	j.Begin(j.Next)
	j.Bound, j.Leap = j.Bound+leap, leap
}

// Proved returns the cost that no solution is below.
func (j *Job) Proved(w search.Weight) int { return w.Bound(j.Bound - j.Leap) }

// Trim takes back the part of a leap that goes beyond Enough.
func (j *Job) Trim(w search.Weight) {
	if needless := min(j.Bound-w.F(j.Enough-1, 0), j.Leap); j.Enough > 0 && needless > 0 {
		j.Bound, j.Leap = j.Bound-needless, j.Leap-needless
	}
}

// Count adds to the expansions of the iteration, by which the next leap is sized.
func (j *Job) Count(expanded int64) { j.work += expanded }

// nextLeap aims at iterations that grow by about three times, which wastes least.
func (j *Job) nextLeap() int {
	if j.work < 2*j.lastWork {
		j.stride = min(2*j.stride+1, j.MaxLeap)
	} else if j.work > 5*j.lastWork {
		j.stride /= 2
	}
	return search.One.F(j.stride, 0)
}
