package main

import (
	"math/rand/v2"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Sides are repeated to make them more likely. Larger boards are rare, since one takes as long as many small ones.
var sides = []int{4, 5, 5, 5, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 8, 8, 9, 10, 11}

// randomProblem returns a problem with sides of up to a limit, turned upright as the solver turns it.
// Most are square and uniformly random, with the blank's home in a corner.
func randomProblem(source *rand.Rand, longestSide int) canonical.Problem {
	side := min(sides[source.IntN(len(sides))], longestSide)
	isWalked := source.IntN(12) == 0
	if isWalked {
		side = min(2*side, longestSide)
	}
	shape := puzzle.Shape{Rows: side, Cols: side}
	if source.IntN(8) == 0 {
		shape.Cols = 2 + source.IntN(side-1)
	}
	goal, _ := puzzle.First.Board(shape) // the shape is valid
	if source.IntN(8) == 0 || isWalked && source.IntN(2) == 0 {
		goal, _ = puzzle.New(shape, source.Perm(shape.Cells()))
	}
	start := puzzle.Random(source, goal)
	if isWalked {
		start = walk(source, goal, shape.Cells()*(1+source.IntN(12)))
	}
	return canonical.NewProblem(start, goal, grid.Upright(shape, goal.Blank()))
}

// walk tries so many random moves. Games scramble in this way, and the islands on a large board look much the same.
func walk(source *rand.Rand, b puzzle.Board, tries int) puzzle.Board {
	var moves puzzle.Path
	blank := b.Blank()
	for range tries {
		m := puzzle.Move(source.IntN(4))
		if next, isOnBoard := b.Shape().Step(blank, m); isOnBoard {
			moves = append(moves, m)
			blank = next
		}
	}
	b, _ = b.Apply(moves...) // they are legal
	return b
}
