package beam

import (
	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/puzzle"
)

// A patience says when a search has stalled.
type patience struct {
	levels       int // in a row that do not pay
	movesPerStep int // moves pay if they lower the Manhattan distance by more than 1 for so many
}

func (p patience) isPaidFor(moves, gain int) bool { return moves < p.movesPerStep*gain }

// search runs one beam search on a problem that has the given Manhattan distance.
//
// The last levels before a stall waste moves, so it returns only those up to its
// end node. That is the goal, or else the last node for which the moves have paid.
func (r *runner) search(p canonical.Problem, distance int, patience patience) puzzle.Path {
	b := r.beam
	b.begin(p, r.Network, distance)
	end := *b.best
	endDepth := 0
	var committed puzzle.Path // the moves that have reached b.commitAge

	for end.Distance > 0 && b.depth-endDepth < patience.levels {
		r.control.beginLevel(len(b.nodes), int(b.best.Distance))
		if !r.control.hasTime() {
			break
		}
		oldMove := b.nextToCommit(b.best)
		if !b.advance(r.control.width, &r.quota) {
			break
		}
		if b.depth > b.commitAge {
			committed = append(committed, oldMove)
		}

		node := b.goalOrBest()
		isBetterEnd := node.Distance == 0 || patience.isPaidFor(b.depth-endDepth, int(end.Distance-node.Distance))
		if isBetterEnd {
			end = *node
			endDepth = b.depth
		}
	}

	// The path to the end is the moves that were committed by its level, and then those in its history.
	inHistory := min(endDepth, b.commitAge)
	moves := committed[:endDepth-inHistory]
	for age := inHistory - 1; age >= 0; age-- {
		moves = append(moves, end.History.At(age))
	}
	return moves
}
