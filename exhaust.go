package tilestar

import (
	"iter"

	"github.com/tilestar/tilestar/puzzle"
)

// Every board of up to this many cells can be visited in about a second.
const exhaustibleCells = 9

// outwards yields every board that can reach a goal with its least cost, the cheapest first. It is Dijkstra's search.
func outwards(goal puzzle.Board, costs puzzle.Costs) iter.Seq2[puzzle.Board, int] {
	return func(yield func(puzzle.Board, int) bool) {
		least, byCost := map[puzzle.Board]int{goal: 0}, map[int][]puzzle.Board{0: {goal}}
		for cost := 0; len(byCost) > 0; cost++ {
			for _, board := range byCost[cost] {
				if least[board] < cost {
					continue
				}
				if !yield(board, cost) {
					return
				}
				for next, step := range neighbours(board, costs) {
					if known, seen := least[next]; !seen || cost+step < known {
						least[next], byCost[cost+step] = cost+step, append(byCost[cost+step], next)
					}
				}
			}
			delete(byCost, cost)
		}
	}
}

// neighbours yields the boards that one move reaches, and what it costs.
func neighbours(board puzzle.Board, costs puzzle.Costs) iter.Seq2[puzzle.Board, int] {
	return func(yield func(puzzle.Board, int) bool) {
		for m := range puzzle.Right + 1 {
			for next, steps := board, 0; steps == 0 || costs.Metric == puzzle.MultiTile; steps++ {
				if _, legal := board.Shape().Step(next.Blank(), m); !legal {
					break
				}
				if next, _ = next.Apply(m); !yield(next, costs.OfPath(board, puzzle.Path{m})) {
					return
				}
			}
		}
	}
}
