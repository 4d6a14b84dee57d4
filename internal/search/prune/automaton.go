// Package prune lets a depth-first search skip most duplicate states without
// remembering any (Taylor and Korf, 1993).
//
// Two strings of moves that start from the same cell and rearrange the board in
// the same way are interchangeable. Of each such family only the first is
// needed: the shortest, and among those the first in the order U, D, L, R. An
// automaton reads the search's moves and forbids any move that completes one of
// the others. The first shortest solution contains no forbidden string, or it
// would not be the first, so it survives every automaton whatever its depth.
//
// This holds only where all moves cost the same and one solution is enough.
package prune

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Forbidden marks a move that leaves the board or completes a redundant string.
const Forbidden = grid.Off

// An Automaton gives, for each state and move, the next state or [Forbidden].
// With the blank in cell c, a search starts in state c.
type Automaton [][4]int32

// NoReturn returns the automaton that only forbids undoing the last move.
// Unlike the deeper ones, it is right under any costs.
func NoReturn(shape puzzle.Shape) Automaton {
	steps := grid.Steps(shape)
	after := func(cell int32, m int) int32 { return int32(len(steps)*(m+1)) + cell }
	a := make(Automaton, 5*len(steps))
	for cell, row := range steps {
		for m, next := range row {
			if next != grid.Off {
				row[m] = after(next, m)
			}
		}
		a[cell] = row
		for last := range row {
			state := after(int32(cell), last)
			a[state] = row
			a[state][puzzle.Move(last).Opposite()] = Forbidden
		}
	}
	return a
}

// A word is a string of moves from a given cell.
type word struct {
	moves  uint64 // two bits each, the first move lowest
	cell   int32
	length int32
}

func (w word) move(i int32) int { return int(w.moves >> (2 * i) & 3) }

func (w word) then(m int) word {
	return word{w.moves | uint64(m)<<(2*w.length), w.cell, w.length + 1}
}

// forbid returns the Aho-Corasick automaton that forbids the words. None of
// them may contain another.
func forbid(steps [][4]int32, words []word) Automaton {
	// A trie with a root for each cell; 0 is an edge that it does not have.
	a := make(Automaton, len(steps))
	for _, w := range words {
		state := w.cell
		for i := range w.length - 1 {
			if a[state][w.move(i)] == 0 {
				a[state][w.move(i)] = int32(len(a))
				a = append(a, [4]int32{})
			}
			state = a[state][w.move(i)]
		}
		a[state][w.move(w.length-1)] = Forbidden
	}

	// A missing edge goes where it would from the longest suffix that is in the
	// trie. For a root that is the root of the next cell.
	type visit struct {
		state    int32
		fallback *[4]int32
	}
	queue := make([]visit, 0, len(a))
	for cell := range steps {
		queue = append(queue, visit{int32(cell), &steps[cell]})
	}
	for i := 0; i < len(queue); i++ {
		row, fallback := &a[queue[i].state], queue[i].fallback
		for m, next := range row {
			if next == 0 {
				row[m] = fallback[m]
			} else if next != Forbidden {
				queue = append(queue, visit{next, &a[fallback[m]]})
			}
		}
	}
	return a
}

// minimized merges the states that allow the same futures (Moore's algorithm),
// so that more of the automaton stays in the cache. The start states keep their numbers.
func (a Automaton) minimized(cells int) Automaton {
	class := make([]int32, len(a))
	for cell := range cells {
		class[cell] = int32(cell + 1)
	}
	rename := func(row [4]int32) [4]int32 {
		for m, next := range row {
			if next != Forbidden {
				row[m] = class[next]
			}
		}
		return row
	}
	type future struct {
		class int32
		next  [4]int32
	}
	classes := map[future]int32{}
	for count := -1; count != len(classes); {
		count = len(classes)
		clear(classes)
		refined := make([]int32, len(a))
		for state, row := range a {
			f := future{class[state], rename(row)}
			id, known := classes[f]
			if !known {
				id = int32(len(classes))
				classes[f] = id
			}
			refined[state] = id
		}
		class = refined
	}
	merged := make(Automaton, len(classes))
	for state, row := range a {
		merged[class[state]] = rename(row)
	}
	return merged
}
