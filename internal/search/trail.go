package search

import (
	"time"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// What a move takes of the memory, with the copies that growing and printing make,
	// and of the time, to be turned upright and replayed.
	moveBytes = 6
	moveTime  = 12 * time.Nanosecond

	// A trail looks at the limits after this many moves. The first lot is free.
	trailLot = 1 << 16
)

// A Trail is a solution in the making, which may be far too long for the limits.
type Trail struct {
	Moves puzzle.Path

	meter    *Meter
	budget   *memory.Budget
	allowed  int
	reserved int64
}

// NewTrail returns an empty trail. Its memory counts against the budget until [Trail.Free].
func NewTrail(meter *Meter, budget *memory.Budget) *Trail {
	return &Trail{Moves: puzzle.Path{}, meter: meter, budget: budget, allowed: trailLot}
}

// Add appends a move, or removes the last if it undoes that.
func (t *Trail) Add(m puzzle.Move) {
	if last := len(t.Moves) - 1; last >= 0 && t.Moves[last] == m.Opposite() {
		t.Moves = t.Moves[:last]
	} else {
		t.Moves = append(t.Moves, m)
	}
}

// MayGrow returns the limit that leaves no room for more moves, or nil.
func (t *Trail) MayGrow() error {
	for len(t.Moves) >= t.allowed {
		if !t.meter.Running() {
			return t.meter.Err()
		}
		if !t.meter.Deadline.IsZero() && time.Until(t.meter.Deadline) < HandlingTime(len(t.Moves)) {
			return ErrTime
		}
		if err := t.budget.Reserve(trailLot * moveBytes); err != nil {
			return err
		}
		t.allowed, t.reserved = t.allowed+trailLot, t.reserved+trailLot*moveBytes
	}
	return nil
}

// TrailBytes returns about what a solution takes of the budget.
func TrailBytes(moves int) int64 { return int64(moves) * moveBytes }

// HandlingTime returns about how long it takes to make a result of a solution.
func HandlingTime(moves int) time.Duration { return time.Duration(moves) * moveTime }

// Free gives the trail's memory back to the budget. A nil trail has none.
func (t *Trail) Free() {
	if t != nil && t.reserved > 0 {
		t.budget.Release(t.reserved)
		t.reserved = 0
	}
}
