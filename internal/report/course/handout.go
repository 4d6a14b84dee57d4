package course

// The 8-puzzle handout's counts of states visited are not those of textbook A*.
// This search reproduces them. It differs from A* in four ways, and can miss
// the shortest path:
//
//   - h counts the blank as a tile.
//   - A child's f is its own g plus its parent's h.
//   - A state that is open or closed is never updated.
//   - Ties fall as they do in Python's binary heap.

import (
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

type handoutNode struct {
	board  puzzle.Board
	parent *handoutNode
	move   puzzle.Move
	g, f   int
}

// handoutRun searches from a start that can reach the goal.
func handoutRun(start, goal puzzle.Board) EightRun {
	h := func(b puzzle.Board) (sum int) {
		for cell, home := range b.Homes(goal) {
			sum += b.Shape().Distance(cell, home)
		}
		return sum
	}
	open, seen := pythonHeap{{board: start, f: h(start)}}, map[puzzle.Board]bool{start: true}
	for closed := int64(0); ; closed++ {
		n := open.pop()
		if n.board == goal {
			return EightRun{n.path(), closed}
		}
		f := n.g + 1 + h(n.board)
		for m := range puzzle.Right + 1 {
			if child, err := n.board.Apply(m); err == nil && !seen[child] {
				seen[child] = true
				open.push(&handoutNode{child, n, m, n.g + 1, f})
			}
		}
	}
}

func (n *handoutNode) path() puzzle.Path {
	var path puzzle.Path
	for ; n.parent != nil; n = n.parent {
		path = append(path, n.move)
	}
	slices.Reverse(path)
	return path
}

// A pythonHeap orders nodes by f alone. Package container/heap sinks an entry
// differently, so it would break ties in another way.
type pythonHeap []*handoutNode

func (h *pythonHeap) push(n *handoutNode) {
	*h = append(*h, n)
	h.raise(len(*h) - 1)
}

// pop sinks the last entry from the root all the way to a leaf, and then raises it.
func (h *pythonHeap) pop() *handoutNode {
	first, last := (*h)[0], len(*h)-1
	(*h)[0], *h = (*h)[last], (*h)[:last]
	nodes, at := *h, 0
	for child := 1; child < last; at, child = child, 2*child+1 {
		if child+1 < last && nodes[child+1].f <= nodes[child].f {
			child++
		}
		nodes[at], nodes[child] = nodes[child], nodes[at]
	}
	nodes.raise(at)
	return first
}

func (h pythonHeap) raise(at int) {
	for parent := (at - 1) / 2; at > 0 && h[at].f < h[parent].f; at, parent = parent, (parent-1)/2 {
		h[at], h[parent] = h[parent], h[at]
	}
}
