package beam

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
)

// A recorded search ends after this many levels in a row whose best nodes came no nearer to the goal.
const recordedPatience = 48

// Record runs one beam search until it reaches the goal or stalls, and returns all its levels. The first is the start.
func (p Pass) Record(problem canonical.Problem) (levels [][]Node, err error) {
	b, err := newBeam(p.Width, p.Meter, p.Cores, p.Budget)
	if err != nil {
		return nil, err
	}
	defer b.free()
	quota := newQuota(p.Meter)
	defer quota.Flush()

	b.begin(problem, p.Network, heuristic.NewManhattan(problem.Shape, problem.Home).Estimate(problem.Tiles))
	levels = append(levels, slices.Clone(b.nodes))
	nearest, nearestDepth := b.best.Distance, 0
	for nearest > 0 && b.depth-nearestDepth < recordedPatience && b.advance(p.Width, &quota) {
		levels = append(levels, slices.Clone(b.nodes))
		if distance := b.goalOrBest().Distance; distance < nearest {
			nearest = distance
			nearestDepth = b.depth
		}
	}
	return levels, nil
}
