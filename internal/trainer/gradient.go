package main

// The loss of an example is logistic in the difference between the scores of its two nodes:
//
//	margin = score of the bad node - score of the good node
//	loss   = log(1 + exp(-margin))
//
// It is near 0 if the good node scores much lower, and grows if the two are in the wrong order.
// Teaching the network the number of moves left as well gives no shorter solutions, and more stalls.
//
// The gradient is found by backpropagation: forward computes the scores and keeps the hidden
// values, and backward follows the same formula in reverse. The comment of package network has it.

import (
	"math"

	"github.com/tilestar/tilestar/internal/heuristic/network"
)

// A shard computes the loss and the gradient for a part of a batch.
type shard struct {
	gradient network.Parameters
	// embeddingGradient is the gradient for each code's whole embedding, before it is passed on to the parts.
	embeddingGradient embeddingTable
	hidden            []network.Vector // for each window of the example at hand
	loss              float64
}

// computeGradient sets s.loss and s.gradient to their sums over the examples.
func (s *shard) computeGradient(l *learner, examples []example) {
	*s = shard{hidden: s.hidden} // clears the sums
	p := l.parameters
	for _, e := range examples {
		s.hidden = s.hidden[:0]
		badScore := p.Linear*e.linear + p.Convex*e.convex + s.forward(l, e.bad)
		goodScore := s.forward(l, e.good)
		margin := badScore - goodScore
		s.loss += math.Log1p(math.Exp(-float64(margin)))

		derivative := float32(-1 / (1 + math.Exp(float64(margin)))) // of the loss by the margin
		s.gradient.Linear += derivative * e.linear
		s.gradient.Convex += derivative * e.convex
		badHidden, goodHidden := s.hidden[:len(e.bad)], s.hidden[len(e.bad):]
		s.backward(p, e.bad, badHidden, derivative)
		s.backward(p, e.good, goodHidden, -derivative)
	}
	s.passGradientToParts()
}

// forward returns the score of some windows, and appends their hidden values to s.hidden.
func (s *shard) forward(l *learner, windows []network.Window) (score float32) {
	for _, w := range windows {
		layer := &l.parameters.Layers[w.Layer]
		location, output := &layer.Location[w.Location], &layer.Output
		embedding := func(slot int) *network.Vector { return &l.embeddings[w.Layer][w.Codes[slot]][slot] }
		e0, e1, e2 := embedding(0), embedding(1), embedding(2)
		e3, e4, e5 := embedding(3), embedding(4), embedding(5)
		e6, e7, e8 := embedding(6), embedding(7), embedding(8)
		s.hidden = append(s.hidden, network.Vector{})
		hidden := &s.hidden[len(s.hidden)-1]
		for c := range hidden {
			// The CPU can add up the groups at the same time.
			sum := (location[c] + e0[c] + e1[c]) + (e2[c] + e3[c] + e4[c]) + (e5[c] + e6[c]) + (e7[c] + e8[c])
			hidden[c] = relu(sum)
			score += hidden[c] * output[c]
		}
	}
	return score
}

// relu returns max(x, 0) without a branch. It clears all the bits of x if its sign bit is set.
func relu(x float32) float32 {
	bits := math.Float32bits(x)
	allIfNegative := uint32(int32(bits) >> 31)
	return math.Float32frombits(bits &^ allIfNegative)
}

// oneIfPositive returns 1 or 0 for a result of relu, without a branch. The bits of a positive float are
// a positive integer too, and negating that sets the highest bit.
func oneIfPositive(x float32) int { return int(-math.Float32bits(x) >> 31) }

// backward adds the gradient for some windows, given their hidden values and the derivative of the loss by their score.
func (s *shard) backward(p *network.Parameters, windows []network.Window, hidden []network.Vector, derivative float32) {
	for i, w := range windows {
		// A channel whose hidden value is 0 has no gradient, so only the others are listed.
		var active [network.Channels + 1]uint8
		count := 0
		for c, x := range &hidden[i] {
			active[count] = uint8(c)
			count += oneIfPositive(x)
		}

		output := &p.Layers[w.Layer].Output
		// All these point into the gradient.
		layer := &s.gradient.Layers[w.Layer]
		location := &layer.Location[w.Location]
		embedding := func(slot int) *network.Vector { return &s.embeddingGradient[w.Layer][w.Codes[slot]][slot] }
		e0, e1, e2 := embedding(0), embedding(1), embedding(2)
		e3, e4, e5 := embedding(3), embedding(4), embedding(5)
		e6, e7, e8 := embedding(6), embedding(7), embedding(8)
		for _, c := range active[:count] {
			c %= network.Channels // changes nothing, but spares the bounds checks below
			// The hidden value is a sum of ten terms, so each of them has the same derivative.
			byTerm := derivative * output[c]
			layer.Output[c] += derivative * hidden[i][c]
			location[c] += byTerm
			e0[c] += byTerm
			e1[c] += byTerm
			e2[c] += byTerm
			e3[c] += byTerm
			e4[c] += byTerm
			e5[c] += byTerm
			e6[c] += byTerm
			e7[c] += byTerm
			e8[c] += byTerm
		}
	}
}

// passGradientToParts adds the gradient of each code's embedding to that of each part of which it is the sum.
func (s *shard) passGradientToParts() {
	for layer := range s.embeddingGradient {
		for code := range s.embeddingGradient[layer] {
			for _, part := range s.gradient.Layers[layer].Parts(code) {
				for slot := range part {
					addVector(&part[slot], &s.embeddingGradient[layer][code][slot])
				}
			}
		}
	}
}

func addVector(sum, v *network.Vector) {
	for c, x := range v {
		sum[c] += x
	}
}
