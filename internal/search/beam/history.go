package beam

import (
	"math/bits"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/puzzle"
)

// All the nodes of a level agree on the moves that are this old or older.
const lag = 120

// A History is a node's last 128 moves, two bits each, the newest lowest.
type History [4]uint64

// At returns the move that was made age moves before the last.
func (h *History) At(age int) puzzle.Move { return puzzle.Move(h[age>>5&3] >> (age & 31 * 2) & 3) }

// setAfter sets h to before, and one more move.
func (h *History) setAfter(before *History, m puzzle.Move) {
	h[3], h[2], h[1], h[0] = before[3]<<2|before[2]>>62, before[2]<<2|before[1]>>62, before[1]<<2|before[0]>>62, before[0]<<2|uint64(m)
}

// Apart returns the number of moves since two nodes of one level had the same ancestor.
func (h *History) Apart(other *History) int {
	for i := len(h) - 1; i > 0; i-- {
		if h[i] != other[i] {
			return 32*i + (bits.Len64(h[i]^other[i])+1)/2
		}
	}
	return (bits.Len64(h[0]^other[0]) + 1) / 2
}

// A Walker is a board that goes from node to node.
type Walker struct {
	network.Board
	History History
}

// Step makes a move.
func (w *Walker) Step(m puzzle.Move) {
	w.Move(m)
	w.History.setAfter(&w.History, m)
}

// Visit goes back to the last ancestor that it shares with a node of its level, and on to that node.
func (w *Walker) Visit(node *History) {
	apart := w.History.Apart(node)
	for age := range apart {
		w.Move(w.History.At(age).Opposite())
	}
	for age := apart - 1; age >= 0; age-- {
		w.Move(node.At(age))
	}
	w.History = *node
}
