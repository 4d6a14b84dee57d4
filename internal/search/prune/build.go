package prune

// This file finds the redundant sequences, the shortest first. For each length:
//
//  1. From each cell, try every sequence that the automaton so far allows, in the order of the package
//     comment. A sequence is redundant if an earlier one left the same board.
//  2. Make a new automaton that also forbids those (forbid.go).
//
// A sequence that contains a shorter redundant one is therefore never tried, and never listed.
// The last automaton is minimized (minimize.go).
//
// The time goes into the map of boards in step 1, which gets an entry for each sequence that is tried.

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/platform/preempt"
	"github.com/tilestar/tilestar/puzzle"
)

// Build returns the automaton that forbids every redundant sequence of up to depth moves.
// Time and memory grow about 2.3 times with each move.
func Build(ctx context.Context, shape puzzle.Shape, depth, threads int) (Automaton, error) {
	neighbours := grid.Steps(shape)
	finders := make([]finder, min(threads, shape.Cells()))
	for i := range finders {
		finders[i] = newFinder(neighbours)
	}

	var redundant []sequence
	automaton := forbid(neighbours, nil)
	for length := 2; length <= depth; length++ {
		found, err := findFromAllCells(ctx, finders, automaton, int32(length))
		if err != nil {
			return nil, err
		}
		redundant = append(redundant, found...)
		automaton = forbid(neighbours, redundant)
	}
	return automaton.minimized(shape.Cells()), nil
}

// findFromAllCells returns the redundant sequences of one length that the automaton still allows.
// Each finder runs on a thread of its own. The order of the result does not depend on their number.
func findFromAllCells(ctx context.Context, finders []finder, automaton Automaton, length int32) ([]sequence, error) {
	cells := len(finders[0].neighbours)
	foundByCell := make([][]sequence, cells)
	var threads errgroup.Group
	for i := range finders {
		threads.Go(func() error {
			for cell := i; cell < cells && preempt.Err(ctx) == nil; cell += len(finders) {
				foundByCell[cell] = finders[i].findFrom(int32(cell), automaton, length)
			}
			return context.Cause(ctx)
		})
	}
	if err := threads.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(foundByCell...), nil
}

// A finder is one thread's depth-first search for redundant sequences.
type finder struct {
	neighbours [][4]int32
	automaton  Automaton           // forbids the shorter redundant sequences
	tiles      []int32             // by cell, after the sequence that is being tried
	firstTo    map[uint64]sequence // by the hash of a board: the first sequence that led to it
	redundant  []sequence
}

func newFinder(neighbours [][4]int32) finder {
	f := finder{neighbours: neighbours, firstTo: map[uint64]sequence{}}
	f.tiles = f.tilesAfter(sequence{})
	return f
}

// findFrom returns the redundant sequences of one length from one cell.
func (f *finder) findFrom(cell int32, automaton Automaton, length int32) []sequence {
	f.automaton = automaton
	f.redundant = nil
	clear(f.firstTo)

	// The shorter sequences only fill the map. Two sequences that leave the blank in the same cell
	// differ in length by an even number, so every other length is skipped.
	for tried := length % 2; tried <= length; tried += 2 {
		f.tryAll(sequence{start: cell}, cell, cell, 0, tried)
	}
	return f.redundant
}

// tryAll tries every allowed sequence of the given length that begins with s.
// The blank's cell, the automaton's state and the board's hash are those after s.
func (f *finder) tryAll(s sequence, blank, state int32, hash uint64, length int32) {
	if s.length == length {
		earlier, seen := f.firstTo[hash]
		if !seen {
			f.firstTo[hash] = s
			return
		}
		// Two boards may share a hash, and to forbid a sequence that is needed could prove something false.
		if slices.Equal(f.tilesAfter(earlier), f.tiles) {
			f.redundant = append(f.redundant, s)
		}
		return
	}
	for move, nextState := range f.automaton[state] {
		if nextState == Forbidden {
			continue
		}
		cell := f.neighbours[blank][move]
		tile := f.tiles[cell]
		nextHash := hash ^ hashOf(tile, cell) ^ hashOf(tile, blank)
		f.tiles[blank], f.tiles[cell] = f.tiles[cell], f.tiles[blank]
		f.tryAll(s.followedBy(move), cell, nextState, nextHash, length)
		f.tiles[blank], f.tiles[cell] = f.tiles[cell], f.tiles[blank]
	}
}

// tilesAfter returns the board that a sequence makes of the one with tile c in each cell c.
func (f *finder) tilesAfter(s sequence) []int32 {
	tiles := make([]int32, len(f.neighbours))
	for cell := range tiles {
		tiles[cell] = int32(cell)
	}
	blank := s.start
	for i := range s.length {
		next := f.neighbours[blank][s.move(i)]
		tiles[blank], tiles[next] = tiles[next], tiles[blank]
		blank = next
	}
	return tiles
}

// hashOf returns a well-mixed number for a tile in a cell. A move changes a board's hash by the
// exclusive or of two such numbers, as in Zobrist hashing.
func hashOf(tile, cell int32) uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // 2^64 divided by the golden ratio
	x := (uint64(tile)<<32 | uint64(cell)) + 1
	x *= multiplier
	x ^= x >> 29
	x *= multiplier
	return x ^ x>>32
}
