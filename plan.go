package tilestar

import (
	"math"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/solve"
)

// plan turns options that have been checked into the terms of the engines.
func (o Options) plan() solve.Plan {
	const roundingError = 1e-6 // 1.001 is a little less as a float
	p := solve.Plan{
		Family: solve.BestFirst, Heuristic: solve.Heuristic(o.Heuristic), Costs: o.Costs, Optimal: o.Optimal, Time: o.TimeLimit, Nodes: o.NodeLimit, Steps: o.PathNodes,
		Weight: search.Weight(math.Floor(o.Weight*float64(search.One) + roundingError)),
	}
	switch o.Algorithm {
	case Auto:
		p.Family = solve.Anytime
	case Beam:
		p.Family = solve.Beam
	case Reduce:
		p.Family = solve.Reduce
	case IterativeDeepening, IDAStar:
		p.Family = solve.Deepen
	case AStar:
		p.Order = astar.AStar(p.Weight)
	case Greedy:
		p.Order = astar.Greedy()
	case UniformCost:
		p.Order = astar.UniformCost()
	case BreadthFirst:
		p.Order, p.CountsLevels = astar.UniformCost(), o.Costs.ByTile()
	case DepthFirst:
		p.Order, p.CountsLevels = astar.DepthFirst(), o.Costs.ByTile()
	}
	return p
}
