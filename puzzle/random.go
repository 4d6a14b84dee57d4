package puzzle

import (
	"math/rand/v2"
	"slices"
)

// Random returns a board drawn uniformly from those that can reach goal.
func Random(source *rand.Rand, goal Board) Board {
	if goal.IsZero() {
		return goal
	}
	shape := goal.shape
	if shape.isLine() {
		return pack(shape, slices.Insert(goal.order(), source.IntN(shape.Cells()), 0))
	}
	for { // half of all arrangements are solvable
		if board := pack(shape, source.Perm(shape.Cells())); Solvable(board, goal) {
			return board
		}
	}
}
