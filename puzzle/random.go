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
		// The tiles of a line keep their order, so only the blank's cell is free to choose.
		blank := source.IntN(shape.Cells())
		return pack(shape, slices.Insert(goal.tileOrder(), blank, 0))
	}
	// Half of all arrangements are solvable, so this takes two tries on average.
	for {
		board := pack(shape, source.Perm(shape.Cells()))
		if Solvable(board, goal) {
			return board
		}
	}
}
