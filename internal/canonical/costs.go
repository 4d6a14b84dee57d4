package canonical

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// Costs are what moves cost once the tiles are renamed. Under the zero Costs each costs 1.
type Costs struct {
	Weights []int // by tile, with 0 for the blank; or nil
	Slides  bool  // a move in the direction of the last is free
}

// NewCosts renames the costs as [NewProblem] does the tiles.
func NewCosts(c puzzle.Costs, goal puzzle.Board, s grid.Symmetry) Costs {
	if !c.ByTile() {
		return Costs{Slides: c.Metric == puzzle.MultiTile}
	}
	byTile := c.OfTiles(goal.Shape().Cells())
	if slices.Max(byTile) <= 1 {
		return Costs{}
	}
	weights := make([]int, len(byTile))
	for cell := range weights {
		weights[s.Cell(goal.Shape(), cell)] = byTile[goal.Tile(cell)]
	}
	return Costs{Weights: weights}
}

// IsLength reports whether a path costs its length.
func (c Costs) IsLength() bool { return c.Weights == nil && !c.Slides }

// CostOf returns the cost of one step of a tile.
func (c Costs) CostOf(tile uint16) int {
	if c.Weights == nil {
		return 1
	}
	return c.Weights[tile]
}

// MeanCost returns about what a step costs, and at least 1.
func (c Costs) MeanCost() int {
	sum := 0
	for _, w := range c.Weights {
		sum += w
	}
	return max(sum/max(len(c.Weights)-1, 1), 1)
}

// RoundUp returns the least cost, no less than bound, that a solution can have. Each
// tile moves an even number of times more than its distance from home, and so does the blank.
func (p Problem) RoundUp(bound int) int {
	if p.Slides {
		return bound
	}
	parity := p.Shape.Distance(p.Blank, p.Home)
	if p.Weights != nil {
		parity = 0
		for cell, tile := range p.Tiles {
			parity += p.Weights[tile] * p.Shape.Distance(cell, int(tile))
		}
	}
	return bound + (bound+parity)%2
}

// BoundToProve returns the least lower bound that proves a solution of some cost optimal.
func (p Problem) BoundToProve(cost int) int {
	if cost > 0 && p.RoundUp(cost-1) == cost {
		return cost - 1
	}
	return cost
}
