package astar

import (
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// A Fate is what became of a child.
type Fate int

// The fates.
const (
	Opened    Fate = iota
	Duplicate      // its step is that of the known node
	Reopened       // it replaces a node that has a dearer path
)

// A Birth is a child, as those who watch the search see it.
type Birth struct {
	Step
	Moves    puzzle.Path // from its parent
	Fate     Fate
	Replaced int64
}

func (s *Search) birth(c *child, parent node, id, known nodeID) Birth {
	b := Birth{Step: s.step(id), Moves: slices.Repeat(puzzle.Path{c.move}, c.steps)}
	switch {
	case id == known:
		b.Fate, b.G = Duplicate, parent.g()+c.cost
		b.Priority = s.order.Priority(b.G, b.H)
	case known != none:
		b.Fate, b.Replaced = Reopened, int64(known)
	}
	return b
}

// Open returns the IDs on the open list, in the order in which they would be taken.
func (s *Search) Open() (ids []int64) {
	for _, b := range s.open.inOrder() {
		for id := b.head; ; id = nodeID(s.nodes.at(id)[nextWord]) {
			if !s.nodes.at(id).is(isReplaced) {
				ids = append(ids, int64(id))
			}
			if id == b.tail {
				break
			}
		}
	}
	return ids
}
