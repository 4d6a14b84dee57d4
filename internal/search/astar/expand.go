package astar

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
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

// A board is one node's state, unpacked.
type board struct {
	tiles []uint16
	blank int
	node  nodeID
}

// goTo sets the board. Most nodes are taken right after their parent, and are one move away.
func (s *Search) goTo(id nodeID, n node) {
	b := &s.board
	if b.node != none && n.parent() == b.node && !s.problem.Slides {
		from := int(s.steps[b.blank][n.move()])
		b.tiles[b.blank], b.tiles[from], b.blank = b.tiles[from], b.tiles[b.blank], from
	} else {
		b.blank = s.nodes.unpack(n.state(), b.tiles, s.problem.Home)
	}
	b.node = id
}

// expand returns a node's children in the order U, D, L, R, without its parent.
// All are made before any is offered, so that their waits for the hash table overlap.
func (s *Search) expand(id nodeID, n node, children []child) []child {
	s.goTo(id, n)
	tiles, blank := s.board.tiles, s.board.blank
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
		c.move, c.h = move, n.h()+s.heuristic.Change(tiles, int(from), blank)
		copyState(c.state, n.state())
		s.nodes.swap(c.state, tiles, blank, int(from))
		c.slot, c.steps, c.cost = s.seen.start(c.state), 1, s.problem.CostOf(tiles[from])
		s.seen.warm(c.slot)
	}
	for i := range children {
		if c := &children[i]; c.h < n.h() {
			s.lookAhead(c, tiles, blank)
		}
	}
	return children
}

// lookAhead asks for the slots of a child's children. A child that is nearer to the goal is mostly
// taken next, and would otherwise spend a third of its time waiting for them.
func (s *Search) lookAhead(c *child, tiles []uint16, parentBlank int) {
	blank := int(s.steps[parentBlank][c.move])
	tiles[blank], tiles[parentBlank] = tiles[parentBlank], tiles[blank]
	for _, from := range &s.steps[blank] {
		if from != grid.Off && int(from) != parentBlank {
			s.nodes.swap(c.state, tiles, blank, int(from))
			s.seen.warm(s.seen.start(c.state))
			s.nodes.swap(c.state, tiles, blank, int(from))
		}
	}
	tiles[blank], tiles[parentBlank] = tiles[parentBlank], tiles[blank]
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
