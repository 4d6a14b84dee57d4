package main

// The loss is logistic in the difference between two scores, and the steps are Adam's (Kingma and Ba, 2015).
// Teaching the network the number of moves left as well gives no shorter solutions, and more stalls.

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

const (
	batchSize = 256
	// A batch is cut into this many shards, whatever the number of cores.
	shards = 2
)

type learner struct {
	weights        *network.Weights
	cells          [network.Layers][network.Codes]network.Embedding // the sums of their parts
	shards         [shards]shard
	mean, variance network.Weights
	steps          float64
}

// A shard sums the gradient of some examples.
type shard struct {
	gradient network.Weights
	cells    [network.Layers][network.Codes]network.Embedding
	hidden   []network.Vector
	loss     float64
}

// newLearner begins with distance alone as the estimate.
func newLearner(source *rand.Rand) *learner {
	w := new(network.Weights)
	for i := range w.Flat() {
		w.Flat()[i] = 0.05 * float32(source.NormFloat64())
	}
	for i := range w.Layers {
		for c := range network.Channels {
			w.Layers[i].Out[c] = float32(c%2*2-1) * 0.15
		}
	}
	w.Linear, w.Convex = 0.8, 0.6
	return &learner{weights: w}
}

// learn goes once through the examples, and returns the sum of their losses.
func (l *learner) learn(examples []example, rate float64) (loss float64) {
	for batch := range slices.Chunk(examples, batchSize) {
		for i := range l.cells {
			for code := range l.cells[i] {
				l.cells[i][code] = l.weights.Layers[i].Sum(code)
			}
		}
		var group sync.WaitGroup
		for i := range l.shards {
			group.Go(func() { l.shards[i].sum(l, batch[i*len(batch)/shards:(i+1)*len(batch)/shards]) })
		}
		group.Wait()
		for i := range l.shards {
			loss += l.shards[i].loss
		}
		l.step(rate)
	}
	return loss
}

func (s *shard) sum(l *learner, examples []example) {
	*s = shard{hidden: s.hidden}
	w := l.weights
	for _, e := range examples {
		s.hidden = s.hidden[:0]
		margin := w.Linear*e.linear + w.Convex*e.convex + s.forward(l, e.loser)
		margin -= s.forward(l, e.winner)
		s.loss += math.Log1p(math.Exp(-float64(margin)))
		slope := float32(-1 / (1 + math.Exp(float64(margin))))
		s.gradient.Linear += slope * e.linear
		s.gradient.Convex += slope * e.convex
		s.backward(w, e.loser, s.hidden, slope)
		s.backward(w, e.winner, s.hidden[len(e.loser):], -slope)
	}
	for i := range s.cells {
		for code := range s.cells[i] {
			for _, part := range s.gradient.Layers[i].Parts(code) {
				for slot := range part {
					add(&part[slot], &s.cells[i][code][slot])
				}
			}
		}
	}
}

// forward returns the score of some windows, and appends their hidden layers.
func (s *shard) forward(l *learner, views []network.View) (score float32) {
	for _, v := range views {
		place, out := &l.weights.Layers[v.Layer].Place[v.Place], &l.weights.Layers[v.Layer].Out
		cell := func(slot int) *network.Vector { return &l.cells[v.Layer][v.Codes[slot]][slot] }
		a, b, c, d, e, f, g, h, i := cell(0), cell(1), cell(2), cell(3), cell(4), cell(5), cell(6), cell(7), cell(8)
		s.hidden = append(s.hidden, network.Vector{})
		hidden := &s.hidden[len(s.hidden)-1]
		for k := range hidden {
			x := (place[k] + a[k] + b[k]) + (c[k] + d[k] + e[k]) + (f[k] + g[k]) + (h[k] + i[k])
			bits := math.Float32bits(x)
			hidden[k] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // max(x, 0), without a branch
			score += hidden[k] * out[k]
		}
	}
	return score
}

func (s *shard) backward(w *network.Weights, views []network.View, hidden []network.Vector, slope float32) {
	for n, v := range views {
		var active [network.Channels + 1]uint8
		count := 0
		for k, x := range &hidden[n] {
			active[count] = uint8(k)
			count += int(-math.Float32bits(x) >> 31)
		}
		layer, out := &s.gradient.Layers[v.Layer], &w.Layers[v.Layer].Out
		place := &layer.Place[v.Place]
		cell := func(slot int) *network.Vector { return &s.cells[v.Layer][v.Codes[slot]][slot] }
		a, b, c, d, e, f, g, h, i := cell(0), cell(1), cell(2), cell(3), cell(4), cell(5), cell(6), cell(7), cell(8)
		for _, k := range active[:count] {
			k %= network.Channels
			x := slope * out[k]
			layer.Out[k] += slope * hidden[n][k]
			place[k], a[k], b[k], c[k], d[k] = place[k]+x, a[k]+x, b[k]+x, c[k]+x, d[k]+x
			e[k], f[k], g[k], h[k], i[k] = e[k]+x, f[k]+x, g[k]+x, h[k]+x, i[k]+x
		}
	}
}

func add(to, v *network.Vector) {
	for c, x := range v {
		to[c] += x
	}
}

func (l *learner) step(rate float64) {
	const meanDecay, varianceDecay, weightDecay = 0.9, 0.998, 0.02
	l.steps++
	size := float32(rate * math.Sqrt(1-math.Pow(varianceDecay, l.steps)) / (1 - math.Pow(meanDecay, l.steps)))
	weights, mean, variance := l.weights.Flat(), l.mean.Flat(), l.variance.Flat()
	gradient := l.shards[0].gradient.Flat()
	for i := range l.shards[1:] {
		for k, x := range l.shards[i+1].gradient.Flat() {
			gradient[k] += x
		}
	}
	for k, x := range gradient {
		x += 1e-12 // keeps the averages from sinking to subnormal numbers, which are slow
		mean[k] += (1 - meanDecay) * (x - mean[k])
		variance[k] += (1 - varianceDecay) * (x*x - variance[k])
		w := weights[k] - size*(mean[k]/(float32(math.Sqrt(float64(variance[k])))+0.01)+weightDecay*weights[k])
		weights[k] = min(max(w, -network.MaxWeight), network.MaxWeight)
	}
}
