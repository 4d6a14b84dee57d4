// Package prune lets a depth-first search skip most duplicate nodes without remembering any board.
// See Larry Taylor and Richard Korf, "Pruning Duplicate Nodes in Depth-First Search", 1993.
//
// Two sequences of moves that start from the same cell and rearrange the board in the same way
// are interchangeable. For example, with the blank in the top left corner, DRULDR and RDLURD both
// take it one and a half times round the same square, and leave the same board. A search needs only
// the first of such a family: the shortest, and among those the first in the order U, D, L, R.
// The others are redundant.
//
// A finite automaton reads the moves of the search's path, and forbids any move that would complete
// a redundant sequence. That costs the search one read of a table for each node.
//
// No optimal length is lost. Take the shortest solution that comes first in the order U, D, L, R.
// If it contained a redundant sequence, replacing that by the first of its family would give a
// shorter or an earlier solution. So it contains none, and every automaton lets it through.
//
// The argument holds only where all moves cost the same and one solution is enough.
// Other searches use [NoReturn].
package prune

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Forbidden takes the place of a state after a move that leaves the board or completes a redundant sequence.
const Forbidden = grid.Off

// An Automaton gives, for each state and move, the next state or [Forbidden].
// A search whose blank is in cell c starts in state c.
type Automaton [][4]int32

// NoReturn returns the automaton that only forbids undoing the last move.
// Unlike those of [Build], it is right under any costs.
func NoReturn(shape puzzle.Shape) Automaton {
	// Each cell has five states: its start state, and one for each move that may have led there.
	//
	//	| start: cell 0, 1, ... | after U: cell 0, 1, ... | after D: ... | after L: ... | after R: ... |
	cells := shape.Cells()
	stateAfter := func(move int, cell int32) int32 { return int32(cells*(move+1)) + cell }

	automaton := make(Automaton, 5*cells)
	for cell, neighbours := range grid.Steps(shape) {
		row := neighbours // a move off the board is Forbidden already
		for move, neighbour := range neighbours {
			if neighbour != grid.Off {
				row[move] = stateAfter(move, neighbour)
			}
		}
		automaton[cell] = row
		for lastMove := range row {
			state := stateAfter(lastMove, int32(cell))
			automaton[state] = row
			automaton[state][puzzle.Move(lastMove).Opposite()] = Forbidden
		}
	}
	return automaton
}
