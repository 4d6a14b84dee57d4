// Package network is the learned estimate that guides the beam search. It gives each
// arrangement of the tiles a score, and the lower score is the better. It may be wrong
// either way, so it never feeds a bound or a proof.
//
// # The idea
//
// The network does not see the number of a tile, only its displacement: the rows and the
// columns from the tile to its home. The score is a sum of two kinds of terms.
//
// Each tile adds a convex function of its distance from home in rows, and the same function
// of its distance in columns. This is like Manhattan distance, but far tiles count for more.
//
// Each window of 3x3 cells adds the output of a small network with one hidden layer of 32 channels:
//
//	hidden = max(0, location + Σ embedding[displacement of the tile in the slot][slot])
//	score  = (Σ hidden² over half of the channels - Σ hidden² over the others) / 8
//
// The first sum is over the nine cells of the window, which are called slots. An embedding is a learned
// vector, and location is a learned vector for the window's offset from the blank's home. A square
// holds the product of each pair of slots, and so can tell which two tiles are in each other's way.
//
// The windows are taken twice, by two layers that have separate parameters. The first sees
// each tile where it is, which shows the moves that are at hand. The second sees each tile
// at its home, which shows which tiles will be in each other's way at the end. As in a
// convolutional network, the same parameters serve every window, so they serve every shape.
//
// Exchanging rows and columns changes no solution's length. So only 16 channels are learned,
// and the other 16 apply the same parameters to the transposed window.
//
// # Outline
//
//   - parameters.go has the network in floating point, as the command trainer makes it.
//   - This file rounds that to 16-bit numbers, which are faster.
//   - position.go holds the tiles in the form that the network reads, and scores moves.
//   - window.go and change.go find the windows that a move changes, and their change of score.
//   - gradient.go finds how that change depends on the parameters, for the trainer.
//
// # Where the time goes
//
// A search never needs a whole score, only what a move adds to it. A move changes 12 windows
// of the first layer and 9 of the second, whatever the size of the board. Most of the time
// goes into adding up the vectors of those 21 windows, which is done in AVX2 or AVX-512 if the CPU has it.
package network

import (
	"math"
	"sync"
)

const (
	// A parameter is multiplied by scale, and then rounded to a whole number.
	scale = 256
	// Unit is the score that stands for 1.0 in floating point. A window's score is made of
	// squares of rounded numbers, so it has the scale twice, and it is not divided by 8.
	Unit = 8 * scale * scale

	channels = 2 * learnedChannels
)

// A Network is [Parameters] in the form that scores moves fast. It is safe for concurrent use.
type Network struct {
	layers         [layers]roundedLayer // first, so that each vector fills a cache line
	linear, convex float64
}

// A roundedVector is two [Vector] times scale, in 64 bytes. The signs are those of the channels' squares in the score:
//
//	channel   0 ... 7 | 8 ... 15 | 16 ... 23 | 24 ... 31
//	sign         +    |    -     |     +     |     -
//	window       as it is        |       transposed
type roundedVector [channels]int16

// A roundedLayer is a [Layer] times scale, with the parts of each embedding added up.
type roundedLayer struct {
	// The assembly takes this field to be the first. The vector of the extra slot, outsideSlot, is zero.
	embeddings [codes][slots + 1]roundedVector
	locations  [locations]roundedVector
}

// codeBytes is the size of one code's vectors in roundedLayer.embeddings. A position stores each code
// multiplied by it. That is the vectors' offset in bytes, which saves the assembly a multiplication.
const codeBytes = (slots + 1) * channels * 2

// Trained returns the network that comes with tilestar.
var Trained = sync.OnceValue(func() *Network { return New(Decode(trainedFile)) })

// New returns the network that has the given parameters, rounded.
func New(p *Parameters) *Network {
	n := &Network{linear: float64(p.Linear), convex: float64(p.Convex)}
	for i := range n.layers {
		n.layers[i].set(&p.Layers[i])
	}
	return n
}

// axisScore returns a tile's score for its distance from home in rows, or in columns.
func (n *Network) axisScore(distance int) float64 {
	return n.linear*float64(distance) + n.convex*convexTerm(distance)
}

func convexTerm(distance int) float64 { return float64(distance) * math.Sqrt(float64(distance)) }

func (r *roundedLayer) set(layer *Layer) {
	for code := range codes {
		parts := layer.parts(code)
		for slot := range slots {
			var sum Vector
			for _, part := range parts {
				sum.add(&part[slot])
			}
			sum.roundInto(&r.embeddings[code][slot], &r.embeddings[transposeCode(code)][transpose(slot, windowSide)])
		}
	}
	for i := range locations {
		layer.Location[i].roundInto(&r.locations[i], &r.locations[transpose(i, locationSide)])
	}
}

// roundInto sets the first half of one rounded vector, and the second half of the one for the transposed window.
func (v *Vector) roundInto(asItIs, transposed *roundedVector) {
	for c, x := range v {
		asItIs[c] = int16(math.RoundToEven(float64(x) * scale))
		transposed[learnedChannels+c] = asItIs[c]
	}
}
