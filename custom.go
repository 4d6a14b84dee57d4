package tilestar

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/puzzle"
)

// A CustomHeuristic is the caller's own, for AStar, Greedy or IDAStar.
type CustomHeuristic struct {
	// Estimate returns about what it costs to take a board to the goal. A search takes it
	// for 0 at the goal and where it is negative. A Solver may call it from several goroutines.
	Estimate func(board, goal puzzle.Board) int
	// Admissible declares that it never overestimates. Only then can a result be optimal.
	Admissible bool
}

// onTiles returns the heuristic for renamed tiles.
func (c CustomHeuristic) onTiles(goal puzzle.Board) heuristic.Func {
	const greatest = 1 << 28 // that a node can hold
	numbers := make([]int, goal.Shape().Cells())
	return func(tiles []uint16) int {
		if canonical.IsGoal(tiles) {
			return 0
		}
		for cell, tile := range tiles {
			numbers[cell] = goal.Tile(int(tile))
		}
		board, _ := puzzle.New(goal.Shape(), numbers) // they are the goal's
		return min(max(c.Estimate(board, goal), 0), greatest)
	}
}

// A HeuristicReport holds the boards nearest to the goal on which a heuristic goes wrong. Each is nil if there is none.
type HeuristicReport struct {
	// Overestimate has an Estimate above its Cost, which is the least that reaches the goal.
	Overestimate *Flaw
	// Inconsistency has an Estimate that one move, to Next, lowers by more than the Cost of that move.
	Inconsistency *Flaw
}

// A Flaw is a board on which a heuristic goes wrong.
type Flaw struct {
	Board, Next    puzzle.Board
	Estimate, Cost int
}

// CheckHeuristic tests an estimate against the exact cost of every board that can reach a goal of up to 9 cells.
func CheckHeuristic(ctx context.Context, estimate func(board, goal puzzle.Board) int, goal puzzle.Board, costs puzzle.Costs) (v HeuristicReport, err error) {
	switch cells := goal.Shape().Cells(); {
	case estimate == nil || cells == 0:
		return v, errors.New("a check needs an estimate and a goal")
	case cells > exhaustibleCells:
		return v, fmt.Errorf("a check visits every board, so it serves up to %d cells, and this goal has %d", exhaustibleCells, cells)
	case costs.Validate() != nil:
		return v, costs.Validate()
	}
	for board, least := range outwards(goal, costs) {
		h := estimate(board, goal)
		if v.Overestimate == nil && h > least {
			v.Overestimate = &Flaw{Board: board, Estimate: h, Cost: least}
		}
		for next, cost := range neighbours(board, costs) {
			if v.Inconsistency == nil && h > cost+estimate(next, goal) {
				v.Inconsistency = &Flaw{board, next, h, cost}
			}
		}
		if v.Overestimate != nil && v.Inconsistency != nil || ctx.Err() != nil {
			break
		}
	}
	return v, ctx.Err()
}
