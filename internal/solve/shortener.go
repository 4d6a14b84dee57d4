package solve

import (
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/beam"
	"github.com/tilestar/tilestar/internal/search/reduce"
	"github.com/tilestar/tilestar/internal/search/shorten"
)

// A shortener finds solutions with no proof: the first line by line, and then others with a beam.
// It offers each to its run, and keeps the history that the schedule goes by.
type shortener struct {
	run     *run
	history shorteningHistory
	// cheapest is of this run's passes only. They begin narrow even if a checkpoint has
	// a better solution, and must not count as fruitless while they catch up.
	cheapest int
}

func newShortener(r *run) *shortener { return &shortener{run: r, cheapest: math.MaxInt} }

// runReduce runs the algorithm reduce.
func runReduce(r *run) (State, error) {
	defer r.best.free()
	newShortener(r).findFirst()
	state := r.best.addTo(r.stateAfter(search.Outcome{}, ""))
	state.Solved = state.Moves != nil
	r.save(state, nil)
	return state, nil
}

// findFirst finds a solution line by line, or stops the search if the limits have no room for one.
func (s *shortener) findFirst() {
	r := s.run
	began := time.Now()
	builder := search.NewPathBuilder(r.meter, r.machine.Budget)
	if err := reduce.Solve(r.problem, builder); err != nil {
		builder.Free()
		r.meter.Stop(err)
		r.best.hasNoRoom = true
		return
	}
	r.offer(builder)
	s.history.reducing = time.Since(began)
	s.history.total += s.history.reducing
}

// runBeam makes one pass of the beam, and shortens its solution.
func (s *shortener) runBeam(width int, deadline time.Time) {
	r := s.run
	began := time.Now()
	defer func() { s.history.total += time.Since(began) }()
	pass := beam.Pass{
		Width:    width,
		Network:  network.Trained(),
		Deadline: deadline,
		Levels:   s.history.levels,
		Meter:    r.meter,
		Cores:    r.machine.Cores,
		Budget:   r.machine.Budget,
	}
	builder := search.NewPathBuilder(r.meter, r.machine.Budget)
	levels, err := pass.Run(r.problem, builder)
	if err != nil {
		builder.Free()
		s.history.isOutOfRoom = true
		return
	}
	if !r.isStopped() {
		s.history.width = width
		s.history.levels = max(levels, 1)
		s.history.passTime = time.Since(began)
	}
	if r.problem.IsLength() {
		builder.Moves = shorten.Path(r.problem, builder.Moves, r.meter, s.polishingDeadline(len(builder.Moves)))
	}

	s.history.fruitlessPasses++
	if cost := r.offer(builder); cost < s.cheapest {
		s.cheapest = cost
		s.history.fruitlessPasses = 0
	}
}

// polishingDeadline gives package shorten a twentieth of a pass's time, and leaves enough for making a result.
func (s *shortener) polishingDeadline(moves int) time.Time {
	deadline := time.Now().Add(s.history.passTime/20 + time.Millisecond)
	if limit := s.run.meter.Deadline; !limit.IsZero() {
		return sooner(deadline, limit.Add(-search.HandlingTime(moves)))
	}
	return deadline
}

// offer takes a solution of the run's problem, keeps it if it is the cheapest so far, and returns its cost.
func (r *run) offer(builder *search.PathBuilder) (cost int) {
	r.symmetry.Restore(builder.Moves)
	return r.best.offer(builder, r.stateSoFar)
}
