package prune

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Build returns the automaton that forbids every redundant string of up to
// depth moves. Time and memory grow about 2.3 times with each move.
func Build(ctx context.Context, shape puzzle.Shape, depth, threads int) (Automaton, error) {
	steps := grid.Steps(shape)
	var redundant []word
	known := forbid(steps, nil)
	finders := make([]finder, min(threads, len(steps)))
	for length := 2; length <= depth; length++ {
		found := make([][]word, len(steps))
		var group errgroup.Group
		for i := range finders {
			group.Go(func() error {
				f := &finders[i]
				f.steps, f.known = steps, known
				for cell := i; cell < len(steps) && ctx.Err() == nil; cell += len(finders) {
					found[cell] = f.redundantWords(int32(cell), int32(length))
				}
				return context.Cause(ctx)
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		redundant = append(redundant, slices.Concat(found...)...)
		known = forbid(steps, redundant)
	}
	return known.minimized(len(steps)), nil
}

// A finder tries every string that the known automaton allows, and looks for
// those that do to the board what an earlier one did.
type finder struct {
	steps [][4]int32
	known Automaton
	board []int32
	first map[uint64]word // by the hash of a board: the first word that led to it
	found []word
}

// redundantWords returns the redundant words of one length from one cell.
func (f *finder) redundantWords(cell, length int32) []word {
	if f.first == nil {
		f.first, f.board = map[uint64]word{}, f.after(word{})
	}
	clear(f.first)
	f.found = nil
	for shorter := length % 2; shorter <= length; shorter += 2 { // equal words have the same parity
		f.extend(word{cell: cell}, cell, cell, 0, shorter)
	}
	return f.found
}

func (f *finder) extend(w word, blank, state int32, hash uint64, length int32) {
	if w.length == length {
		// A hash only nominates: forbidding a needed word could prove something false.
		if earlier, seen := f.first[hash]; !seen {
			f.first[hash] = w
		} else if slices.Equal(f.after(earlier), f.board) {
			f.found = append(f.found, w)
		}
		return
	}
	for m, next := range f.known[state] {
		if next == Forbidden {
			continue
		}
		cell := f.steps[blank][m]
		tile := f.board[cell]
		f.board[blank], f.board[cell] = tile, f.board[blank]
		f.extend(w.then(m), cell, next, hash^scramble(tile, cell)^scramble(tile, blank), length)
		f.board[blank], f.board[cell] = f.board[cell], tile
	}
}

// after returns the board that a word makes of the identity.
func (f *finder) after(w word) []int32 {
	board := make([]int32, len(f.steps))
	for cell := range board {
		board[cell] = int32(cell)
	}
	blank := w.cell
	for i := range w.length {
		next := f.steps[blank][w.move(i)]
		board[blank], board[next], blank = board[next], board[blank], next
	}
	return board
}

// scramble returns a well-mixed number for a tile in a cell.
func scramble(tile, cell int32) uint64 {
	const golden = 0x9e3779b97f4a7c15
	x := (uint64(tile)<<32 | uint64(cell) + 1) * golden
	x = (x ^ x>>29) * golden
	return x ^ x>>32
}
