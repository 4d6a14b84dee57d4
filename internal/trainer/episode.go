package main

// The scores of a level give each of its nodes a chance of being the one that leads to the solution:
//
//	chance = exp(-score) / the sum of that over the level
//
// The later levels know better. So the target for a node is the chance of its descendants there, where each level
// counts a little less than the one before, as in TD(λ) (Sutton, 1988). The last level's target is the goal. To use that
// alone would be right too, but it tells of one node in each level, and mostly by luck: it takes more boards to learn as much.
//
// The loss is the cross-entropy of targets and chances. Its derivative by a node's score is target - chance.
// A score is a sum over the moves to the node, so a move's weight is the sum of that over all the nodes that come after it.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/search/beam"
)

const (
	// This is λ. A target looks about 1/(1-λ) levels ahead.
	lookahead = 0.92
	// Most moves have little weight, so only a sample of about this share of them goes into the gradient.
	sampledShare = 0.3
)

// moveWeights returns the derivative of the loss by the score of each node's last move, in the shape of the levels.
func moveWeights(levels [][]beam.Node) [][]float64 {
	weights := make([][]float64, len(levels))
	for depth, nodes := range levels {
		weights[depth] = make([]float64, len(nodes))
	}
	last := len(levels) - 1
	targets := finalTargets(levels[last])
	for depth := last; depth > 0; depth-- {
		chances := chancesOf(levels[depth])
		parentTargets := make([]float64, len(levels[depth-1]))
		for i, node := range levels[depth] {
			weights[depth][i] += targets[i] - chances[i]
			weights[depth-1][node.Parent] += weights[depth][i]
			if depth == last {
				chances[i] = targets[i] // there is no doubt about this level
			}
			parentTargets[node.Parent] += lookahead*targets[i] + (1-lookahead)*chances[i]
		}
		targets = parentTargets
	}
	return weights
}

// finalTargets gives all to the goal or, if the search has stalled, to the node that is nearest to it.
func finalTargets(nodes []beam.Node) []float64 {
	targets := make([]float64, len(nodes))
	targets[slices.Index(nodes, nearest(nodes))] = 1
	return targets
}

func nearest(nodes []beam.Node) beam.Node {
	return slices.MinFunc(nodes, func(a, b beam.Node) int { return cmp.Compare(a.Distance, b.Distance) })
}

func chancesOf(nodes []beam.Node) []float64 {
	lowest := int64(math.MaxInt64)
	for i := range nodes {
		lowest = min(lowest, nodes[i].Score)
	}
	chances := make([]float64, len(nodes))
	sum := 0.0
	for i := range nodes {
		chances[i] = math.Exp(float64(lowest-nodes[i].Score) / network.Unit) // at most 1, so it cannot overflow
		sum += chances[i]
	}
	for i := range chances {
		chances[i] /= sum
	}
	return chances
}

// sample sets most of the small weights to 0, and raises the others so that each is right on average.
// To drop them all would teach the network that its scores are too close together.
func sample(weights [][]float64, source *rand.Rand) {
	total, moves := 0.0, 0
	for _, level := range weights[1:] {
		moves += len(level)
		for _, w := range level {
			total += math.Abs(w)
		}
	}
	least := total / (sampledShare * float64(moves))
	dropped := source.Float64() * least
	for _, level := range weights[1:] {
		for i, w := range level {
			if math.Abs(w) >= least {
				continue
			}
			level[i] = 0
			dropped += math.Abs(w)
			if dropped >= least {
				level[i] = math.Copysign(least, w)
				dropped -= least
			}
		}
	}
}

// addMoves adds the last move of each node to a gradient, with its weight.
func addMoves(g *network.Gradient, start *network.Position, levels [][]beam.Node, weights [][]float64) {
	cursor := beam.Cursor{Position: *start}
	for depth := 1; depth < len(levels); depth++ {
		for i := range levels[depth] {
			node := &levels[depth][i]
			if weight := int32(math.Round(weights[depth][i] * network.WeightUnit)); weight != 0 {
				cursor.GoTo(&levels[depth-1][node.Parent].History)
				g.AddMove(&cursor.Position, node.History.Last(), weight)
			}
		}
		cursor.Descend()
		cursor.GoTo(&levels[depth][0].History) // it must stay among the nodes, for a history holds only their last moves
	}
}
