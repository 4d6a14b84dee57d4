package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/search/beam"
)

// lengthRatio returns the moves for each step of Manhattan distance that some parameters take on the same small boards.
func lengthRatio(p *network.Parameters) float64 {
	t := new(totals)
	for i := range 8 {
		r := round{network: network.New(p), width: 16, longestSide: 4, seed: 99, firstBoard: i * boardsPerRound, totals: t}
		r.run(make([]network.Gradient, 1))
	}
	return t.ratio()
}

func TestTrainingShortensSolutions(t *testing.T) {
	before, after := lengthRatio(train(0, 1)), lengthRatio(train(2*roundsPerSide, 1))
	hasLearned := after < 0.97*before // false for NaN too
	if !hasLearned {
		t.Errorf("solutions went from %g to %g times their Manhattan distance", before, after)
	}
}

func TestTheCoresDoNotChangeTheResult(t *testing.T) {
	usualCores := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(usualCores)
	one := train(4, 1)
	runtime.GOMAXPROCS(3)
	if three := train(4, 1); *one != *three {
		t.Error("one seed gave two networks")
	}
}

func TestMovesTowardsTheGoalGetPositiveWeights(t *testing.T) {
	// The start has two children with equal scores. Only the second has children, and the first of those is the goal.
	levels := [][]beam.Node{
		{{Distance: 2}},
		{{Distance: 3}, {Distance: 1}},
		{{Distance: 0, Parent: 1}, {Distance: 2, Parent: 1}},
	}
	weights := moveWeights(levels)
	if got, want := slices.Concat(weights[1:]...), []float64{-0.5, 0.5, 0.5, -0.5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASampleIsRightOnAverage(t *testing.T) {
	const tries = 4000
	source := rand.New(rand.NewPCG(1, 1))
	weights := []float64{1, -0.3, 0.1, -0.05, 0.2, -0.6, 0, 0.02}
	means := make([]float64, len(weights))
	for range tries {
		sampled := slices.Clone(weights)
		sample([][]float64{{0}, sampled}, source)
		for i, w := range sampled {
			means[i] += w / tries
		}
	}
	if !slices.EqualFunc(means, weights, func(a, b float64) bool { return math.Abs(a-b) < 0.02 }) {
		t.Errorf("the means are %.2f, want %v", means, weights)
	}
}
