// Package network is the learned estimate that guides the beam search. It may
// be wrong either way, so it never feeds a bound or a proof.
//
// A tile is described by its gap: the rows and columns from it to its home. A
// board's score is a sum over its tiles of a convex function of the gap, plus a
// sum over all 3x3 windows of a small network:
//
//	score of a window = out · max(0, place + Σ embedding[slot][gap of the tile there])
//
// where place stands for the window's offset from the blank's home. The windows
// are taken twice, by two layers: with each tile where it is, which shows the
// moves at hand, and with each tile at its home, which shows who will be in whose
// way at the end. As the same layers serve every window, they serve every shape;
// and a move changes only 21 windows. The lower score is the better.
//
// Package trainer makes the weights.
package network

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

const (
	// Channels is the width of the hidden layer, and Slots the cells of a window.
	Channels = 32
	Slots    = 9

	// Gaps and offsets beyond these look alike.
	gapReach   = 7
	nearReach  = 3
	placeReach = 5

	gapSide, nearSide, placeSide = 2*gapReach + 1, 2*nearReach + 1, 2*placeReach + 1

	// A cell's code stands for its tile's gap, or is one of these.
	wallCode  = gapSide * gapSide
	blankCode = wallCode + 1
	// Codes and Places are the numbers of codes and of places.
	Codes  = blankCode + 1
	Places = placeSide * placeSide

	// MaxWeight keeps every sum within 16 bits.
	MaxWeight = 1.5
)

// A Vector has a value for each channel.
type Vector [Channels]float32

// An Embedding has a vector for each slot.
type Embedding [Slots]Vector

// The layers, by where they see a tile.
const (
	atCell = iota
	atHome
	Layers
)

// Weights are the network as it is trained.
type Weights struct {
	Layers         [Layers]Layer
	Linear, Convex float32 // a tile scores Linear×d + Convex×d^1.5 for its rows, and for its columns
}

// A Layer scores windows. A gap's embedding is a sum of three, so that rare gaps
// learn from common ones. The blank's is zero.
type Layer struct {
	ByRow, ByCol [gapSide]Embedding
	Near         [nearSide * nearSide]Embedding
	Wall         Embedding
	Place        [Places]Vector
	Out          Vector
}

// Parts returns the embeddings that add up to a code's.
func (w *Layer) Parts(code int) []*Embedding {
	switch row, col := code/gapSide, code%gapSide; code {
	case wallCode:
		return []*Embedding{&w.Wall}
	case blankCode:
		return nil
	default:
		return []*Embedding{&w.ByRow[row], &w.ByCol[col], &w.Near[clipped(row-gapReach, col-gapReach, nearReach)]}
	}
}

// clipped numbers the offsets within a reach, row by row.
func clipped(rows, cols, reach int) int {
	return (min(max(rows, -reach), reach)+reach)*(2*reach+1) + min(max(cols, -reach), reach) + reach
}

// Sum returns a code's embedding.
func (w *Layer) Sum(code int) (sum Embedding) {
	for _, part := range w.Parts(code) {
		for slot := range part {
			for c, x := range &part[slot] {
				sum[slot][c] += x
			}
		}
	}
	return sum
}

// Flat returns all the weights as one slice, which shares their memory.
func (w *Weights) Flat() []float32 { return memory.View[float32](w) }

// A file has each weight as a little-endian 16-bit number of these.
const fileUnit = 1.0 / 4096

// Encode returns the weights as a file.
func (w *Weights) Encode() (file []byte) {
	for _, x := range w.Flat() {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(math.Round(float64(x)/fileUnit))))
	}
	return file
}

// Decode is the inverse of [Weights.Encode].
func Decode(file []byte) *Weights {
	w := new(Weights)
	flat := w.Flat()
	for i := range flat {
		flat[i] = float32(int16(binary.LittleEndian.Uint16(file[2*i:]))) * fileUnit
	}
	return w
}

//go:embed weights.bin
var trained []byte

// Trained returns the network that comes with tilestar.
var Trained = sync.OnceValue(func() *Network { return New(Decode(trained)) })
