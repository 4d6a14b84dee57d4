package search

import (
	"time"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A move takes this much memory, with the copies that growing and printing make.
	moveBytes = 6
	// Turning a move back from the upright board, and replaying it, takes this long.
	moveTime = 12 * time.Nanosecond

	// A builder looks at the limits after this many moves. The first so many are free.
	movesPerCheck = 1 << 16
)

// A PathBuilder collects the moves of a solution, which may turn out far too long for the limits.
type PathBuilder struct {
	Moves puzzle.Path

	meter    *Meter
	budget   *memory.Budget
	allowed  int
	reserved int64
}

// NewPathBuilder returns an empty builder. Its memory counts against the budget until [PathBuilder.Free].
func NewPathBuilder(meter *Meter, budget *memory.Budget) *PathBuilder {
	return &PathBuilder{Moves: puzzle.Path{}, meter: meter, budget: budget, allowed: movesPerCheck}
}

// Add appends a move, or removes the last if it undoes that.
func (b *PathBuilder) Add(m puzzle.Move) {
	if last := len(b.Moves) - 1; last >= 0 && b.Moves[last] == m.Opposite() {
		b.Moves = b.Moves[:last]
	} else {
		b.Moves = append(b.Moves, m)
	}
}

// MayGrow returns the limit that leaves no room for more moves, or nil.
func (b *PathBuilder) MayGrow() error {
	for len(b.Moves) >= b.allowed {
		if !b.meter.Running() {
			return b.meter.Err()
		}
		if !b.meter.Deadline.IsZero() && time.Until(b.meter.Deadline) < HandlingTime(len(b.Moves)) {
			return ErrTime
		}
		if err := b.budget.Reserve(movesPerCheck * moveBytes); err != nil {
			return err
		}
		b.allowed += movesPerCheck
		b.reserved += movesPerCheck * moveBytes
	}
	return nil
}

// PathBytes returns about what a solution takes of the budget.
func PathBytes(moves int) int64 { return int64(moves) * moveBytes }

// HandlingTime returns about how long it takes to make a result of a solution.
func HandlingTime(moves int) time.Duration { return time.Duration(moves) * moveTime }

// Free gives the builder's memory back to the budget. A nil builder has none.
func (b *PathBuilder) Free() {
	if b != nil && b.reserved > 0 {
		b.budget.Release(b.reserved)
		b.reserved = 0
	}
}
