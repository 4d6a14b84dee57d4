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
	open := pythonHeap{{board: start, f: handoutH(start, goal)}}
	seen := map[puzzle.Board]bool{start: true} // the states that are open or closed
	var closed int64
	for {
		n := open.pop()
		if n.board == goal {
			return EightRun{Moves: n.path(), Visited: closed}
		}
		closed++
		childG := n.g + 1
		childF := childG + handoutH(n.board, goal)
		for m := range puzzle.Right + 1 {
			child, err := n.board.Apply(m)
			if err != nil || seen[child] {
				continue
			}
			seen[child] = true
			open.push(&handoutNode{board: child, parent: n, move: m, g: childG, f: childF})
		}
	}
}

// handoutH is Manhattan distance with the blank counted as a tile.
func handoutH(b, goal puzzle.Board) (sum int) {
	for cell, home := range b.Homes(goal) {
		sum += b.Shape().Distance(cell, home)
	}
	return sum
}

// path returns the moves from the start to n.
func (n *handoutNode) path() puzzle.Path {
	var path puzzle.Path
	for ; n.parent != nil; n = n.parent {
		path = append(path, n.move)
	}
	slices.Reverse(path)
	return path
}

// A pythonHeap is a binary heap that orders nodes by f alone, and moves them as Python's heapq
// does. Package container/heap removes the least node in another way, so its ties would differ.
// The children of the node at index i are at 2i+1 and 2i+2.
type pythonHeap []*handoutNode

func (h *pythonHeap) push(n *handoutNode) {
	*h = append(*h, n)
	h.siftUp(len(*h) - 1)
}

// pop removes the root, and puts the last node in its place. That node then goes
// all the way down to a leaf, and from there up to where it belongs.
func (h *pythonHeap) pop() *handoutNode {
	nodes := *h
	root := nodes[0]
	last := len(nodes) - 1
	nodes[0] = nodes[last]
	*h = nodes[:last]
	leaf := h.siftRootToLeaf()
	h.siftUp(leaf)
	return root
}

// siftRootToLeaf swaps the root with its lesser child, the right one in a tie, until it is a leaf.
// It returns the index of that leaf.
func (h pythonHeap) siftRootToLeaf() int {
	i := 0
	for 2*i+1 < len(h) {
		child := 2*i + 1
		if right := child + 1; right < len(h) && h[right].f <= h[child].f {
			child = right
		}
		h[i], h[child] = h[child], h[i]
		i = child
	}
	return i
}

// siftUp swaps the node at index i with its parent for as long as it is less than the parent.
func (h pythonHeap) siftUp(i int) {
	for i > 0 {
		parent := (i - 1) / 2
		if h[i].f >= h[parent].f {
			return
		}
		h[i], h[parent] = h[parent], h[i]
		i = parent
	}
}
