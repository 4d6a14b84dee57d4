package solve

import (
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/beam"
	"github.com/tilestar/tilestar/internal/search/reduce"
	"github.com/tilestar/tilestar/internal/search/shorten"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// The first pass of the beam has about this many nodes, and each is this many times wider than the last.
	firstPassNodes = 1 << 14
	firstPassTime  = 10 * time.Millisecond
	narrowest      = 8
	widening       = 4
	// With no time limit, no pass has more nodes than this: a minute or two.
	mostPassNodes = 1 << 28
	// More time has ceased to help after this many passes in a row have found nothing shorter.
	mostFruitless = 4
)

// A shortener holds the best solution so far, and looks for shorter ones: first by
// reduction, then with ever wider beams.
type shortener struct {
	*Run
	best  puzzle.Path // as the input's board sees it; nil until there is one
	trail *search.Trail

	width, levels int // of the last pass
	took          time.Duration
	spent         time.Duration
	reducing      time.Duration
	cheapest      int // of this run's passes, which begin narrow even if a checkpoint has a better solution
	fruitless     int
	exhausted     bool
}

func newShortener(r *Run) *shortener {
	return &shortener{Run: r, best: r.Earlier.Moves, cheapest: math.MaxInt}
}

func (s *shortener) free() { s.trail.Free() }

// complete adds the best solution to a record that has none.
func (s *shortener) complete(record checkpoint.Record) checkpoint.Record {
	if !record.Solved && s.best != nil {
		record.Moves, record.Solved = s.best, s.cost <= record.LowerBound
	}
	return record
}

// schedule returns how long the prover should go on before the next try, and whether that is worth making.
func (s *shortener) schedule(share float64, proving time.Duration) (wait time.Duration, useful bool) {
	if s.best == nil && (len(s.problem.Tiles) > pdb.MaxCells || s.plan.Family == Beam) {
		return 0, true
	}
	if s.best == nil {
		return headStart - proving, true
	}
	width, expected := s.nextPass(share)
	if share >= 1 {
		expected = 0 // the prover can have what is left
	}
	return time.Duration(float64(s.spent+expected)/share) - proving, width > s.width && !s.exhausted && s.fruitless < mostFruitless
}

// nextPass returns the width of the next pass, and about how long it will take.
func (s *shortener) nextPass(share float64) (width int, expected time.Duration) {
	room := int((s.Budget.Left() - search.TrailBytes(len(s.best))) / 2 / beam.NodeBytes)
	if s.took == 0 {
		return min(max(firstPassNodes/len(s.best), narrowest), room), firstPassTime
	}
	growth := float64(widening)
	if s.meter.Deadline.IsZero() {
		room = min(room, mostPassNodes/s.levels)
	} else if fits := float64(time.Until(s.passDeadline(share))) / float64(s.took); fits < 1.5 {
		return 0, 0
	} else if fits < widening*widening*0.6 && share >= 1 || fits < widening {
		growth = 1.5 * fits // the last pass takes all the time; its pace narrows it as needed
	}
	width = min(int(float64(s.width)*growth), room)
	return width, time.Duration(float64(s.took) * float64(width) / float64(s.width))
}

// passDeadline returns when a beam must end, to keep to its share and to leave time for finishing its solution.
func (s *shortener) passDeadline(share float64) time.Time {
	if s.meter.Deadline.IsZero() {
		return time.Time{}
	}
	end := s.meter.Deadline.Add(-s.reducing - search.HandlingTime(len(s.best)) - s.plan.Time/100)
	if mine := time.Now().Add(time.Duration(float64(s.plan.Time)/(1+1/share)) - s.spent); mine.Before(end) {
		return mine
	}
	return end
}

// improve makes the next try.
func (s *shortener) improve(share float64) {
	began := time.Now()
	defer func() { s.spent += time.Since(began) }()
	if s.best == nil {
		s.reduce()
		s.reducing = time.Since(began)
		return
	}
	pass := beam.Pass{Network: network.Trained(), Deadline: s.passDeadline(share), Meter: s.meter, Cores: s.Cores, Budget: s.Budget}
	if pass.Width, _ = s.nextPass(share); pass.Width <= 0 {
		s.exhausted = true
		return
	}
	pass.Levels = s.levels
	trail := search.NewTrail(s.meter, s.Budget)
	levels, err := pass.Run(s.problem, trail)
	if err != nil {
		trail.Free()
		s.exhausted = true
		return
	}
	if s.meter.Err() == nil {
		s.width, s.levels, s.took = pass.Width, max(levels, 1), time.Since(began)
	}
	until := time.Now().Add(s.took/20 + time.Millisecond)
	if last := s.meter.Deadline.Add(-search.HandlingTime(len(trail.Moves))); !s.meter.Deadline.IsZero() && last.Before(until) {
		until = last
	}
	if s.problem.IsLength() {
		trail.Moves = shorten.Path(s.problem, trail.Moves, s.meter, until)
	}
	s.fruitless++
	if cost := s.offer(trail); cost < s.cheapest {
		s.cheapest, s.fruitless = cost, 0
	}
}

// reduce finds the first solution, or stops the search if the limits have no room for one.
func (s *shortener) reduce() {
	trail := search.NewTrail(s.meter, s.Budget)
	if err := reduce.Solve(s.problem, trail); err != nil {
		trail.Free()
		s.meter.Stop(err)
		s.noRoom = true
		return
	}
	s.offer(trail)
}

// offer keeps a solution if it is the cheapest so far, and returns its cost.
func (s *shortener) offer(trail *search.Trail) (cost int) {
	s.symmetry.Restore(trail.Moves)
	if cost = s.costOf(trail.Moves); s.best != nil && cost >= s.cost {
		trail.Free()
		return cost
	}
	s.trail.Free()
	s.best, s.trail = trail.Moves, trail
	s.improved(s.best, cost)
	return cost
}

// byReduction runs the algorithm reduce.
func (r *Run) byReduction() checkpoint.Record {
	s := newShortener(r)
	defer s.free()
	s.reduce()
	record := s.complete(r.record(search.Outcome{}, ""))
	record.Solved = s.best != nil
	r.save(record, nil)
	return record
}
