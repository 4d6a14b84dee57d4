package beam

import (
	"math/bits"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/puzzle"
)

// A move is committed when it reaches some age. Only the nodes that agree with the best node
// on that move have children. So all the nodes of a level agree on the moves that are this
// old or older, and a History is long enough to hold every move on which they differ.
//
// In a wide beam, rival lines of descent live long, so to commit late saves 6% of the wasted moves on 10x10.
// A narrow beam gains nothing by that. The trainer's beams are narrow, and its weights depend on the early age.
const earlyCommitAge, lateCommitAge, widestNarrowBeam = 120, 248, 256

func commitAgeFor(width int) int {
	if width <= widestNarrowBeam {
		return earlyCommitAge
	}
	return lateCommitAge
}

// A History is the last 256 moves that led to a node. A move's age is the number of moves that were
// made after it. Each move takes two bits, and the newest is in the lowest bits of the first word:
//
//	           word 7               word 1         word 0
//	ages  | 255 ... 224 |  ...  | 63 ... 32 | 31 ... 2 1 0 |
//
// The bits for ages before the start are zero.
type History [8]uint64

const movesPerWord = 32

// At returns the move of an age from 0 to 255.
func (h *History) At(age int) puzzle.Move {
	word := h[age>>5&7] // age / movesPerWord; the mask spares a bounds check
	shift := 2 * (age & (movesPerWord - 1))
	return puzzle.Move(word >> shift & 3)
}

// Last returns the newest move.
func (h *History) Last() puzzle.Move { return h.At(0) }

// setAfter sets h to the history of a parent with one more move. h and parent may be the same.
func (h *History) setAfter(parent *History, m puzzle.Move) {
	h[7] = parent[7]<<2 | parent[6]>>62
	h[6] = parent[6]<<2 | parent[5]>>62
	h[5] = parent[5]<<2 | parent[4]>>62
	h[4] = parent[4]<<2 | parent[3]>>62
	h[3] = parent[3]<<2 | parent[2]>>62
	h[2] = parent[2]<<2 | parent[1]>>62
	h[1] = parent[1]<<2 | parent[0]>>62
	h[0] = parent[0]<<2 | uint64(m)
}

// movesSinceCommonAncestor returns how many moves ago the paths of two nodes of one level parted.
// That is one more than the age of the oldest move on which they differ: 3 for URDLL and URRDL.
func (h *History) movesSinceCommonAncestor(other *History) int {
	// The highest bit that differs belongs to that move.
	for i := len(h) - 1; i > 0; i-- {
		if h[i] != other[i] {
			return movesPerWord*i + (bits.Len64(h[i]^other[i])+1)/2
		}
	}
	return (bits.Len64(h[0]^other[0]) + 1) / 2
}

// A Cursor holds the tiles of one node at a time.
type Cursor struct {
	network.Position
	History History // of that node
}

// Set makes c a copy of another cursor, and reuses c's memory.
func (c *Cursor) Set(other *Cursor) {
	c.Position.Set(&other.Position)
	c.History = other.History
}

// Descend takes the cursor one level down. Any move does that.
func (c *Cursor) Descend() {
	m := puzzle.Up
	for !c.CanMove(m) {
		m++
	}
	c.Move(m)
	c.History.setAfter(&c.History, m)
}

// GoTo takes the cursor to a node of its own level. It undoes its moves back to the
// last ancestor that the two have in common, and then makes the node's moves from there.
func (c *Cursor) GoTo(node *History) {
	moves := c.History.movesSinceCommonAncestor(node)
	for age := range moves {
		c.Move(c.History.At(age).Opposite())
	}
	for age := moves - 1; age >= 0; age-- {
		c.Move(node.At(age))
	}
	c.History = *node
}
