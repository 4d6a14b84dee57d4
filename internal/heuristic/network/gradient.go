package network

// A window's score has the square of each hidden value, and that value is a sum of ten vectors. So the derivative of
// the score by any of those vectors is a multiple of the hidden values, and that of a move is after less before.
//
// The derivatives are added up as whole numbers. Their sum then does not depend on the order, nor on the threads.

import (
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// WeightUnit is the weight of a move that stands for 1.0.
const WeightUnit = 256

// A Gradient is the derivative of a weighted sum of moves' scores, by each parameter. The zero value has no moves.
type Gradient struct {
	layers     [layers]layerSums
	byDistance [256]int32 // the weight of each of [Position.axisScores]
}

// A sumVector holds hidden values times weights, added up.
type sumVector [channels]int32

// layerSums has a sumVector for each vector of a [roundedLayer], so at twice its offset in bytes.
type layerSums struct {
	embeddings [codes][slots + 1]sumVector
	locations  [locations]sumVector
}

// AddMove adds a legal move from a position, on a board with sides of up to 256.
func (g *Gradient) AddMove(p *Position, m puzzle.Move, weight int32) {
	from, to := p.blank+p.offsets[m], p.blank // the cells of the tile
	oldDistance, newDistance := p.displacements[from].axisDistances(m)
	g.byDistance[oldDistance] -= weight
	g.byDistance[newDistance] += weight

	after := p.displacements[from].after(m)
	oldCode, newCode := p.planes[atCell].codes[from], after.code()
	addDerivatives(&p.planes[atCell], p.cellWindows[m], to, oldCode, newCode, &g.layers[atCell], weight)
	addDerivatives(&p.planes[atHome], p.homeWindows, p.home(to, after), oldCode, newCode, &g.layers[atHome], weight)
}

// addDerivatives is to the sums what [scoreChange] is to the score.
var addDerivatives = addDerivativesGo

func addDerivativesGo(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32, sums *layerSums, weight int32) {
	for _, w := range windows {
		corner := cell + int(w.corner)
		before, after := p.hidden(w, cell, oldCode, newCode)
		for c := range channels {
			change := weight * int32(after[c]-before[c])
			sums.locations[p.locations[corner]][c] += change
			for slot := range slots {
				sums.embeddings[p.codeIn(corner, slot)][slot][c] += change
			}
			// The tile's old embedding has no part in after, and its new one has none in before.
			sums.embeddings[oldCode/codeBytes][w.from][c] -= weight * int32(after[c])
			sums.embeddings[newCode/codeBytes][w.to][c] += weight * int32(after[c])
		}
	}
}

// Add adds the moves of another gradient.
func (g *Gradient) Add(other *Gradient) {
	sums := memory.View[int32](g)
	for i, x := range memory.View[int32](other) {
		sums[i] += x
	}
}

// Parameters returns the derivative by each parameter, in that parameter's place.
func (g *Gradient) Parameters() *Parameters {
	p := new(Parameters)
	for distance, weight := range g.byDistance {
		p.Linear += float32(float64(weight) / WeightUnit * float64(distance))
		p.Convex += float32(float64(weight) / WeightUnit * convexTerm(distance))
	}
	for i := range g.layers {
		g.layers[i].passTo(&p.Layers[i])
	}
	return p
}

// passTo is [roundedLayer.set] in reverse: each part gets the derivative of every vector that it is in.
func (s *layerSums) passTo(layer *Layer) {
	for code := range codes {
		parts := layer.parts(code)
		for slot := range slots {
			d := derivative(&s.embeddings[code][slot], &s.embeddings[transposeCode(code)][transpose(slot, windowSide)])
			for _, part := range parts {
				part[slot].add(&d)
			}
		}
	}
	for i := range locations {
		layer.Location[i] = derivative(&s.locations[i], &s.locations[transpose(i, locationSide)])
	}
}

// derivative is [Vector.roundInto] in reverse.
func derivative(asItIs, transposed *sumVector) (d Vector) {
	// The derivative of a square is twice its root, and a rounded number changes scale times as fast as its parameter.
	const factor = 2.0 * scale / Unit / WeightUnit
	for c := range d {
		d[c] = factor * float32(signOf(c)*(asItIs[c]+transposed[learnedChannels+c]))
	}
	return d
}
