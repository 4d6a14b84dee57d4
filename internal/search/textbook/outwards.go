package textbook

import (
	"iter"

	"github.com/tilestar/tilestar/puzzle"
)

// Outwards yields every board that can reach a goal, with the least cost of doing so, the cheapest first.
// It is Dijkstra's search from the goal, which serves because every move can be undone at the same cost.
func Outwards(goal puzzle.Board, costs puzzle.Costs) iter.Seq2[puzzle.Board, int] {
	return func(yield func(puzzle.Board, int) bool) {
		least := map[puzzle.Board]int{goal: 0}
		openByCost := map[int][]puzzle.Board{0: {goal}}
		for cost := 0; len(openByCost) > 0; cost++ {
			for _, board := range openByCost[cost] {
				if least[board] < cost {
					continue // a cheaper path was found while it waited
				}
				if !yield(board, cost) {
					return
				}
				for moves, next := range Successors(board, costs) {
					nextCost := cost + costs.OfPath(board, moves)
					if known, reached := least[next]; !reached || nextCost < known {
						least[next] = nextCost
						openByCost[nextCost] = append(openByCost[nextCost], next)
					}
				}
			}
			delete(openByCost, cost)
		}
	}
}
