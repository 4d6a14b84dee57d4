package main

// Learning is stochastic gradient descent, with the steps of Adam (Kingma and Ba, 2015).
// Adam keeps moving averages of each parameter's gradient and of its square. It divides the first
// by the root of the second, so that every parameter moves at about the same speed.

import (
	"math"
	"math/rand/v2"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

const (
	// At each step, Adam's two averages keep this much of their old values.
	meanDecay       = 0.9
	meanSquareDecay = 0.998
	// This is added to the root of the mean square, so that a step never divides by nearly 0.
	epsilon = 0.01
	// Each step also pulls a parameter towards 0, by this much of the parameter times the step's size.
	parameterDecay = 0.02
)

// A learner holds the parameters while they are trained.
type learner struct {
	parameters       *network.Parameters
	mean, meanSquare network.Parameters // Adam's averages, for each parameter
	steps            float64            // so far
}

// newLearner begins with little more than the tiles' distances as the estimate: the windows have small random embeddings.
func newLearner(source *rand.Rand) *learner {
	p := new(network.Parameters)
	flat := p.Flat()
	for i := range flat {
		flat[i] = 0.05 * float32(source.NormFloat64())
	}
	p.Linear = 0.8
	p.Convex = 0.6
	return &learner{parameters: p}
}

// step changes the parameters by one step of Adam.
func (l *learner) step(gradient *network.Parameters, learningRate float64) {
	l.steps++
	// The averages begin at 0, so at first they are too small by these factors.
	meanBias := 1 - math.Pow(meanDecay, l.steps)
	meanSquareBias := 1 - math.Pow(meanSquareDecay, l.steps)
	size := float32(learningRate * math.Sqrt(meanSquareBias) / meanBias)

	parameters := l.parameters.Flat()
	mean, meanSquare := l.mean.Flat(), l.meanSquare.Flat()
	for k, x := range gradient.Flat() {
		x += 1e-12 // keeps the averages from sinking to subnormal numbers, which are slow
		mean[k] += (1 - meanDecay) * (x - mean[k])
		meanSquare[k] += (1 - meanSquareDecay) * (x*x - meanSquare[k])
		rootMeanSquare := float32(math.Sqrt(float64(meanSquare[k])))
		changed := parameters[k] - size*(mean[k]/(rootMeanSquare+epsilon)+parameterDecay*parameters[k])
		parameters[k] = min(max(changed, -network.MaxParameter), network.MaxParameter)
	}
}
