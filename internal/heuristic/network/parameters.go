package network

import (
	_ "embed"
	"encoding/binary"
	"math"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

const (
	// Channels is the number of hidden values of a window.
	Channels = 32
	// Slots is the number of cells in a window. They are numbered row by row.
	Slots = 9

	// The network tells displacements apart up to this many rows and columns. Larger ones are clamped to it.
	maxDisplacement  = 7
	displacementSide = 2*maxDisplacement + 1
	// The limit for [Layer.Near], in the same way.
	maxNear  = 3
	nearSide = 2*maxNear + 1
	// The limit for a window's offset from the blank's home, in the same way.
	maxLocation  = 5
	locationSide = 2*maxLocation + 1

	// A code says what a cell holds. The codes below these two are the [clampedIndex] of a tile's displacement.
	paddingCode = displacementSide * displacementSide // the cell is outside the board
	blankCode   = paddingCode + 1
	// Codes is the number of codes.
	Codes = blankCode + 1
	// Locations is the number of a window's offsets from the blank's home that are told apart.
	Locations = locationSide * locationSide

	// MaxParameter limits the size of each parameter, which keeps every rounded sum within 16 bits.
	MaxParameter = 1.5
)

// clampedIndex numbers the offsets of up to limit rows and columns, row by row.
// An offset beyond those gets the number of the nearest one. For a limit of 1:
//
//	            cols ≤ -1   0   ≥ 1
//	rows ≤ -1           0   1   2
//	rows = 0            3   4   5
//	rows ≥ 1            6   7   8
func clampedIndex(rows, cols, limit int) int {
	row := min(max(rows, -limit), limit) + limit
	col := min(max(cols, -limit), limit) + limit
	return row*(2*limit+1) + col
}

// A Vector has a value for each channel.
type Vector [Channels]float32

// An Embedding is what a code adds to the hidden values of a window, by the slot that the code is in.
type Embedding [Slots]Vector

// The layers are named for the cell in which they see a tile.
const (
	atCell = iota // where the tile is
	atHome        // where the tile belongs
	// Layers is their number.
	Layers
)

// Parameters are the numbers that training finds. The order of the fields, here and in
// [Layer], is the order of the file.
type Parameters struct {
	Layers [Layers]Layer
	// A tile that is d rows from home scores Linear×d + Convex×d^1.5, and the same for its columns.
	Linear, Convex float32
}

// A Layer holds the parameters that score a window.
//
// The embedding of a displacement is a sum of three parts, each of which is shared with other
// displacements, so that rare ones learn from common ones. The blank's embedding is zero.
type Layer struct {
	ByRow, ByCol [displacementSide]Embedding    // by the displacement's rows alone, and its columns alone
	Near         [nearSide * nearSide]Embedding // by both, clamped to maxNear
	Padding      Embedding                      // of a cell outside the board
	Location     [Locations]Vector
	Output       Vector
}

// Parts returns the embeddings that add up to that of a code.
func (l *Layer) Parts(code int) []*Embedding {
	switch code {
	case paddingCode:
		return []*Embedding{&l.Padding}
	case blankCode:
		return nil
	}
	row, col := code/displacementSide, code%displacementSide
	near := clampedIndex(row-maxDisplacement, col-maxDisplacement, maxNear)
	return []*Embedding{&l.ByRow[row], &l.ByCol[col], &l.Near[near]}
}

// Embedding returns the embedding of a code, which is the sum of its parts.
func (l *Layer) Embedding(code int) (sum Embedding) {
	for _, part := range l.Parts(code) {
		for slot := range part {
			for channel, x := range &part[slot] {
				sum[slot][channel] += x
			}
		}
	}
	return sum
}

// Flat returns all the parameters as one slice, which shares their memory.
func (p *Parameters) Flat() []float32 { return memory.View[float32](p) }

// A file has no header. It holds the parameters in the order of [Parameters.Flat], each as a
// little-endian signed 16-bit number that is to be multiplied by fileUnit.
const fileUnit = 1.0 / 4096

// trainedFile holds the parameters of [Trained].
//
//go:embed weights.bin
var trainedFile []byte

// Encode returns the parameters as a file.
func (p *Parameters) Encode() (file []byte) {
	for _, x := range p.Flat() {
		units := int16(math.Round(float64(x) / fileUnit))
		file = binary.LittleEndian.AppendUint16(file, uint16(units))
	}
	return file
}

// Decode is the inverse of [Parameters.Encode].
func Decode(file []byte) *Parameters {
	p := new(Parameters)
	flat := p.Flat()
	for i := range flat {
		units := int16(binary.LittleEndian.Uint16(file[2*i:]))
		flat[i] = float32(units) * fileUnit
	}
	return p
}
