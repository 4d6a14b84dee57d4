package solve

// Auto has two kinds of work: proving raises the lower bound, and shortening lowers the cost of the best
// solution. This file decides which comes next. It is plain functions of a situation, and reads no clock.
//
// How they share the time depends on the hope of a proof. Even where only a proof will do, shortening earns its
// small share: once there is a shortest solution, the proof can skip its last iteration, which is often its longest.

import (
	"cmp"
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/beam"
)

const (
	// SmallCells is the size of the largest board on which a random start can be proved. Its solutions are short.
	SmallCells = 25
	// A small board gets this long for its proof alone, so that an easy one pays for nothing else.
	headStart = 20 * time.Millisecond
	// Any board of up to this many cells is expected to be proved.
	provableCells = 20
	// Each iteration of the proof takes about this many times as long as the last.
	iterationGrowth = 7
	// A proof gets at least this long before it is given up, since its first steps say little of its pace.
	leastProving = 300 * time.Millisecond
	// With no time limit, a proof that would take longer than this is not hoped for.
	longestHopedProof = 10 * time.Minute

	// The first pass of the beam has about this many nodes, and each is this many times wider than the last.
	firstPassNodes = 1 << 14
	firstPassTime  = 10 * time.Millisecond
	narrowestBeam  = 8
	widening       = 4
	// With no time limit, no pass has more nodes than this: a minute or two.
	mostPassNodes = 1 << 28
	// More time has ceased to help after this many passes in a row have found nothing shorter.
	mostFruitlessPasses = 4
)

// A situation is all that the schedule knows.
type situation struct {
	now       time.Time
	deadline  time.Time // zero if there is no time limit
	timeLimit time.Duration
	proves    bool // false for beam, which is auto without the proof
	optimal   bool // only a proof will do
	cells     int

	hasSolution bool
	length      int // of the best solution
	gap         int // about how many moves lie between the lower bound and that solution
	freeMemory  int64

	proving    time.Duration // so far
	proofLeft  time.Duration // as forecast for the best solution; 0 if there is no telling
	shortening shorteningHistory
}

// A shorteningHistory is what the shortening of one run has done.
type shorteningHistory struct {
	total    time.Duration
	reducing time.Duration // of that, for the first solution

	// These are of the last whole pass of the beam, and zero before the first.
	width, levels int
	passTime      time.Duration

	fruitlessPasses int  // in a row
	isOutOfRoom     bool // a pass has failed for lack of time or memory
}

// An action is what auto does next.
type action struct {
	kind actionKind
	// until is when proving pauses, or when a pass of the beam must end. The zero time is never.
	until time.Time
	width int // of that pass
}

type actionKind int

const (
	prove actionKind = iota
	findFirstSolution
	shortenByBeam
	giveUp
)

// nextAction decides what comes next for a board that is not proved.
func nextAction(s situation) action {
	if !s.hasSolution {
		getsHeadStart := s.proves && s.cells <= SmallCells && s.proving < headStart
		if getsHeadStart {
			return action{kind: prove, until: s.now.Add(headStart - s.proving)}
		}
		return action{kind: findFirstSolution}
	}

	share := shorteningShare(s)
	width, expected := nextPass(s, share)
	history := s.shortening
	if width > history.width && !history.isOutOfRoom && history.fruitlessPasses < mostFruitlessPasses {
		if share >= 1 {
			expected = 0 // the pass need not wait until it has been earned; the proof can have what is left
		}
		if owed := time.Duration(float64(history.total+expected)/share) - foreseenProving(s); owed > 0 {
			return action{kind: prove, until: s.now.Add(owed)}
		}
		return action{kind: shortenByBeam, width: width, until: passDeadline(s, share)}
	}

	// No more passes are worth making.
	switch {
	case share <= 1:
		return action{kind: prove}
	case s.proves && s.proving < leastProving:
		return action{kind: prove, until: s.now.Add(leastProving - s.proving)}
	}
	return action{kind: giveUp}
}

// foreseenProving adds to the proving so far what is all but sure to follow: the forecast, up to one more iteration.
// Shortening takes its share of that in advance, since it can save only work that is still to come.
func foreseenProving(s situation) time.Duration {
	return s.proving + min(s.proofLeft, iterationGrowth*s.proving)
}

// shorteningShare returns the time for shortening for each unit of proving. It is above 1 where there is no hope of a proof.
func shorteningShare(s situation) float64 {
	switch {
	case !s.proves:
		return math.Inf(1)
	case s.optimal || s.cells <= provableCells || isProofNear(s):
		return 1.0 / 10
	case s.cells <= SmallCells:
		return 1
	}
	return 20
}

// isProofNear reports whether the iterations that are left seem to fit in the time. Each raises the bound by 2.
func isProofNear(s situation) bool {
	left := longestHopedProof
	if !s.deadline.IsZero() {
		left = s.deadline.Sub(s.now)
	}
	if s.proofLeft > 0 {
		return s.proofLeft < left
	}
	iterations := s.gap/2 - 1
	needed := (s.proving + time.Millisecond).Seconds() * math.Pow(iterationGrowth, float64(iterations))
	return s.gap > 0 && needed < left.Seconds()
}

// nextPass returns the width of the next pass, and about how long it will take. The width is 0 if there is no time for one.
func nextPass(s situation, share float64) (width int, expected time.Duration) {
	last := s.shortening
	widest := int((s.freeMemory - search.PathBytes(s.length)) / 2 / beam.NodeBytes)
	if last.passTime == 0 {
		return min(max(firstPassNodes/s.length, narrowestBeam), widest), firstPassTime
	}

	growth := float64(widening)
	if s.deadline.IsZero() {
		widest = min(widest, mostPassNodes/last.levels)
	} else {
		// The time that is left would hold this many passes like the last.
		fits := float64(passDeadline(s, share).Sub(s.now)) / float64(last.passTime)
		if fits < 1.5 {
			return 0, 0
		}
		hasNoTimeForTwo := share >= 1 && fits < 0.6*widening*widening
		if hasNoTimeForTwo || fits < widening {
			growth = 1.5 * fits // this pass takes all the time, and narrows as it goes so as to end by then
		}
	}
	width = min(int(float64(last.width)*growth), widest)
	return width, time.Duration(float64(last.passTime) * float64(width) / float64(last.width))
}

// passDeadline returns when a pass must end, to keep to its share and to leave time for finishing its solution.
func passDeadline(s situation, share float64) time.Time {
	if s.deadline.IsZero() {
		return time.Time{}
	}
	// A run that was given a solution has not timed reduce, which takes about four times as long as handling a good one.
	reducing := cmp.Or(s.shortening.reducing, 4*search.HandlingTime(s.length))
	finishing := reducing + search.HandlingTime(s.length) + s.timeLimit/100
	allowed := time.Duration(float64(s.timeLimit) / (1 + 1/share))
	return sooner(s.deadline.Add(-finishing), s.now.Add(allowed-s.shortening.total))
}
