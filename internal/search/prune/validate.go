package prune

import (
	"fmt"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// In a file, a state is its four next states, of 32 bits each.
const stateBytes = 4 * 4

// FromBytes returns the automaton that a file holds, which shares the memory of content.
// It returns an error unless a search on the given shape can follow the automaton with no checks of its own:
//
//   - The content is a whole number of states, and at least one for each cell.
//   - Every move leads to one of those states, or is [Forbidden].
//   - A start state allows every move that stays on the board.
//   - No path that the automaton allows takes the blank off the board.
//
// It cannot tell whether the automaton forbids a sequence that is needed. Only a comparison with [Build] shows that.
func FromBytes(content []byte, shape puzzle.Shape) (Automaton, error) {
	if len(content)%stateBytes != 0 {
		return nil, fmt.Errorf("the automaton has %d bytes, which is not a whole number of states", len(content))
	}
	automaton := Automaton(memory.Cast[[4]int32](content))
	if len(automaton) < shape.Cells() {
		return nil, fmt.Errorf("the automaton has %d states, too few for a %v board", len(automaton), shape)
	}
	if err := automaton.checkStateNumbers(); err != nil {
		return nil, err
	}
	neighbours := grid.Steps(shape)
	if err := automaton.checkStartStates(neighbours); err != nil {
		return nil, err
	}
	if err := automaton.checkPathsStayOnBoard(neighbours); err != nil {
		return nil, err
	}
	return automaton, nil
}

func (a Automaton) checkStateNumbers() error {
	for state := range a {
		for _, next := range &a[state] {
			exists := 0 <= next && int(next) < len(a)
			if !exists && next != Forbidden {
				return fmt.Errorf("the automaton's state %d leads to state %d, which does not exist", state, next)
			}
		}
	}
	return nil
}

func (a Automaton) checkStartStates(neighbours [][4]int32) error {
	for cell := range neighbours {
		for move, neighbour := range neighbours[cell] {
			if neighbour != grid.Off && a[cell][move] == Forbidden {
				return fmt.Errorf("the automaton forbids a first move from cell %d", cell)
			}
		}
	}
	return nil
}

// checkPathsStayOnBoard visits each pair of a state and the blank's cell that a search can reach.
// Minimizing can merge states of different cells, so a state alone does not say where the blank is.
// Few states serve more than one cell, so there are about as many pairs as states.
func (a Automaton) checkPathsStayOnBoard(neighbours [][4]int32) error {
	type pair struct{ state, blank int32 }
	cells := len(neighbours)
	seen := make([]uint64, len(a)*cells/64+1) // a bit for each pair
	var open []pair
	add := func(p pair) {
		i := uint(p.state)*uint(cells) + uint(p.blank)
		if seen[i/64]>>(i%64)&1 == 0 {
			seen[i/64] |= 1 << (i % 64)
			open = append(open, p)
		}
	}

	for cell := range int32(cells) {
		add(pair{state: cell, blank: cell})
	}
	for len(open) > 0 {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		for move, nextState := range &a[p.state] {
			if nextState == Forbidden {
				continue
			}
			nextBlank := neighbours[p.blank][move]
			if nextBlank == grid.Off {
				return fmt.Errorf("the automaton's state %d lets the blank leave the board from cell %d", p.state, p.blank)
			}
			add(pair{state: nextState, blank: nextBlank})
		}
	}
	return nil
}
