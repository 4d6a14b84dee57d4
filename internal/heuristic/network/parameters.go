package network

import (
	_ "embed"
	"encoding/binary"
	"math"

	"github.com/tilestar/tilestar/internal/platform/memory"
)

const (
	learnedChannels = 16
	windowSide      = 3
	// The cells of a window are its slots. They are numbered row by row.
	slots = windowSide * windowSide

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
	codes       = blankCode + 1
	// So many of a window's offsets from the blank's home are told apart.
	locations = locationSide * locationSide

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

// transpose exchanges the row and the column of an index into a square that is numbered row by row.
func transpose(index, side int) int { return index%side*side + index/side }

func transposeCode(code int) int {
	if isTile := code < paddingCode; isTile {
		return transpose(code, displacementSide)
	}
	return code
}

// A Vector has a value for each channel that is learned.
type Vector [learnedChannels]float32

func (v *Vector) add(other *Vector) {
	for c, x := range other {
		v[c] += x
	}
}

// An Embedding is what a code adds to the hidden values of a window, by the slot that the code is in.
type Embedding [slots]Vector

// The layers are named for the cell in which they see a tile.
const (
	atCell = iota // where the tile is
	atHome        // where the tile belongs
	layers
)

// Parameters are the numbers that training finds. The order of the fields, here and in
// [Layer], is the order of the file.
type Parameters struct {
	Layers [layers]Layer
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
	Location     [locations]Vector
}

// parts returns the embeddings that add up to that of a code.
func (l *Layer) parts(code int) []*Embedding {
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

// Flat returns all the parameters as one slice, which shares their memory.
func (p *Parameters) Flat() []float32 { return memory.View[float32](p) }

// A file has no header. It holds the parameters in the order of [Parameters.Flat], each as a
// little-endian signed 16-bit number that is to be multiplied by fileUnit.
const fileUnit = 1.0 / 1024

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
