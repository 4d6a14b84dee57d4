package main

// Learning is stochastic gradient descent in batches, with the steps of Adam (Kingma and Ba, 2015).
// Adam keeps moving averages of each parameter's gradient and of its square. It divides the first
// by the root of the second, so that every parameter moves at about the same speed.

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

const (
	batchSize = 256
	// A batch is cut into this many shards, which run at once. The number does not follow the cores,
	// because sums in floating point depend on their order.
	shardCount = 2

	// At each step, Adam's two averages keep this much of their old values.
	meanDecay       = 0.9
	meanSquareDecay = 0.998
	// This is added to the root of the mean square, so that a step never divides by nearly 0.
	epsilon = 0.01
	// Each step also pulls a parameter towards 0, by this much of the parameter times the step's size.
	parameterDecay = 0.02
)

// embeddingTable has an embedding for each layer and code.
type embeddingTable [network.Layers][network.Codes]network.Embedding

// A learner holds the parameters while they are trained.
type learner struct {
	parameters *network.Parameters
	embeddings embeddingTable // each the sum of its parts in the parameters, made once for a batch
	shards     [shardCount]shard

	mean, meanSquare network.Parameters // Adam's averages, for each parameter
	steps            float64            // so far
}

// newLearner begins with little more than the tiles' distances as the estimate: the windows have small
// random embeddings, and their channels count for and against the score by turns.
func newLearner(source *rand.Rand) *learner {
	p := new(network.Parameters)
	flat := p.Flat()
	for i := range flat {
		flat[i] = 0.05 * float32(source.NormFloat64())
	}
	for i := range p.Layers {
		for c := range network.Channels {
			sign := float32(c%2*2 - 1)
			p.Layers[i].Output[c] = sign * 0.15
		}
	}
	p.Linear = 0.8
	p.Convex = 0.6
	return &learner{parameters: p}
}

// learn goes once through the examples, and returns the sum of their losses.
func (l *learner) learn(examples []example, learningRate float64) (loss float64) {
	for batch := range slices.Chunk(examples, batchSize) {
		l.sumEmbeddings()
		var group sync.WaitGroup
		for i := range l.shards {
			from := i * len(batch) / shardCount
			to := (i + 1) * len(batch) / shardCount
			group.Go(func() { l.shards[i].computeGradient(l, batch[from:to]) })
		}
		group.Wait()
		for i := range l.shards {
			loss += l.shards[i].loss
		}
		l.step(l.totalGradient(), learningRate)
	}
	return loss
}

func (l *learner) sumEmbeddings() {
	for layer := range l.embeddings {
		for code := range l.embeddings[layer] {
			l.embeddings[layer][code] = l.parameters.Layers[layer].Embedding(code)
		}
	}
}

// totalGradient adds the gradients of the other shards to that of the first, and returns it.
func (l *learner) totalGradient() []float32 {
	total := l.shards[0].gradient.Flat()
	for i := 1; i < shardCount; i++ {
		for k, x := range l.shards[i].gradient.Flat() {
			total[k] += x
		}
	}
	return total
}

// step changes the parameters by one step of Adam.
func (l *learner) step(gradient []float32, learningRate float64) {
	l.steps++
	// The averages begin at 0, so at first they are too small by these factors.
	meanBias := 1 - math.Pow(meanDecay, l.steps)
	meanSquareBias := 1 - math.Pow(meanSquareDecay, l.steps)
	size := float32(learningRate * math.Sqrt(meanSquareBias) / meanBias)

	parameters := l.parameters.Flat()
	mean, meanSquare := l.mean.Flat(), l.meanSquare.Flat()
	for k, x := range gradient {
		x += 1e-12 // keeps the averages from sinking to subnormal numbers, which are slow
		mean[k] += (1 - meanDecay) * (x - mean[k])
		meanSquare[k] += (1 - meanSquareDecay) * (x*x - meanSquare[k])
		rootMeanSquare := float32(math.Sqrt(float64(meanSquare[k])))
		changed := parameters[k] - size*(mean[k]/(rootMeanSquare+epsilon)+parameterDecay*parameters[k])
		parameters[k] = min(max(changed, -network.MaxParameter), network.MaxParameter)
	}
}
