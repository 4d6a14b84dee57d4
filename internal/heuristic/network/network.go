package network

import "math"

const (
	// Embeddings and outputs are whole numbers of 1/scale, and so scores of 1/Unit.
	scale = 256
	// Unit is the score that stands for 1 in the weights.
	Unit = scale * scale
)

// A lane is a vector in 16 bits. It fills a cache line.
type lane [Channels]int16

// A Network is weights in the form that scores moves fast. It is safe for concurrent use.
type Network struct {
	layers *[Layers]layer                 // or nil
	byAxis func(distance float64) float64 // a tile's score for its rows, or for its columns
}

type layer struct {
	cells  [Codes][Slots + 1]lane // the last slot is zero, for a cell outside the window
	places [Places]lane
	out    lane
}

// A board holds each code times this, which makes it an offset into a layer's cells.
const codeBytes = (Slots + 1) * Channels * 2

// New rounds the weights.
func New(w *Weights) *Network {
	linear, convex := float64(w.Linear), float64(w.Convex)
	n := &Network{new([Layers]layer), func(d float64) float64 { return linear*d + convex*d*math.Sqrt(d) }}
	for i := range n.layers {
		from, to := &w.Layers[i], &n.layers[i]
		for code := range to.cells {
			for slot, v := range from.Sum(code) {
				to.cells[code][slot] = round(&v)
			}
		}
		for place := range to.places {
			to.places[place] = round(&from.Place[place])
		}
		to.out = round(&from.Out)
	}
	return n
}

func round(v *Vector) (l lane) {
	for c, x := range v {
		l[c] = int16(math.Round(float64(x) * scale))
	}
	return l
}

// Far is the estimate for boards whose tiles are too far from home for windows to
// matter. It squares each distance, and sends the blank on a tour.
var Far = &Network{byAxis: func(d float64) float64 { return d * d }}

// A window is one of those that a move changes.
type window struct {
	corner   int32 // its first cell, from the cell that the tile arrives in
	from, to int32 // the tile's slots, or Slots where it is outside
}

// A sheet is a board as one layer sees it.
type sheet struct {
	*layer
	codes  []uint32
	places []uint8 // by the first cell of a window
	stride int
}

// change returns what is added to the scores of some windows as a tile arrives in a
// cell, and its code goes from before to after.
var change = changeGo

func changeGo(s *sheet, windows []window, cell int, before, after uint32) int32 {
	var total lane
	for _, w := range windows {
		corner := cell + int(w.corner)
		at := func(slot int) *lane { return &s.cells[s.codes[corner+slot/3*s.stride+slot%3]/codeBytes][slot] }
		a, b, c, d, e, f, g, h, i := at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)
		place, leaves, arrives := &s.layer.places[s.places[corner]], &s.cells[before/codeBytes][w.from], &s.cells[after/codeBytes][w.to]
		for k := range total {
			x := place[k] + a[k] + b[k] + c[k] + d[k] + e[k] + f[k] + g[k] + h[k] + i[k]
			y := x - leaves[k] + arrives[k]
			total[k] += y&^(y>>15) - x&^(x>>15)
		}
	}
	var score int32
	for k, x := range &total {
		score += int32(x) * int32(s.out[k])
	}
	return score
}
