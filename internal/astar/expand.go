package astar

import (
	"github.com/tilestar/tilestar/internal/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// A child is a state on its way to the open list.
type child struct {
	state []uint32
	slot  slot
	move  puzzle.Move
	steps int // in that direction
	cost  int
	h     int
}

// expand returns a node's children in the order U, D, L, R, without its parent.
// All are made before any is offered, so that their waits for the hash table overlap.
func (s *Search) expand(n node, tiles []uint16, children []child) []child {
	blank := s.nodes.unpack(n.state(), tiles, s.problem.Home)
	if s.problem.Slides {
		return s.slides(n, tiles, blank, children)
	}
	for m, from := range s.steps[blank] {
		move := puzzle.Move(m)
		if from == grid.Off || n.parent() != none && move == n.move().Opposite() {
			continue
		}
		children = children[:len(children)+1]
		c := &children[len(children)-1]
		c.state, c.move, c.h = append(c.state[:0], n.state()...), move, n.h()+s.heuristic.Change(tiles, int(from), blank)
		s.nodes.swap(c.state, tiles, blank, int(from))
		c.slot, c.steps, c.cost = s.seen.start(c.state), 1, s.problem.CostOf(tiles[from])
	}
	for i := range children {
		s.seen.warm(children[i].slot)
	}
	return children
}

// slides is expand where a slide of any length is one move; the shorter comes first.
// Those along the line of the last slide are left out, since the parent made them.
func (s *Search) slides(n node, tiles []uint16, blank int, children []child) []child {
	for m := range puzzle.Right + 1 {
		if n.parent() != none && (m == n.move() || m == n.move().Opposite()) {
			continue
		}
		for to, steps := int32(blank), 1; s.steps[to][m] != grid.Off; to, steps = s.steps[to][m], steps+1 {
			tiles[to], tiles[s.steps[to][m]] = tiles[s.steps[to][m]], tiles[to]
			state := s.nodes.pack(tiles)
			children = append(children, child{state, s.seen.start(state), m, steps, 1, s.heuristic.Estimate(tiles)})
		}
		s.nodes.unpack(n.state(), tiles, s.problem.Home)
	}
	return children
}
