package network

// A position surrounds the board with padding, so that a window at the edge needs no special
// case. Its cells are numbered row by row, with the padding. For a 2x3 board:
//
//	. . . . . . .
//	. . . . . . .      . is padding
//	. . # # # . .      # is a cell of the board
//	. . # # # . .
//	. . . . . . .
//	. . . . . . .
//	|-- stride -|
//
// In this package a "cell" is such a number, and a cell of the puzzle is a "board cell".

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/puzzle"
)

// A window that holds any cell of the board reaches at most this far beyond its edge.
const padding = 2

// A displacement is the rows down and the columns right from one cell to another.
// That of a tile leads from the tile to its home.
type displacement struct{ rows, cols int16 }

// blankSteps holds the blank's step for each move. The tile goes the opposite way,
// so the same step is added to the tile's displacement.
var blankSteps = [4]displacement{
	puzzle.Up:    {rows: -1},
	puzzle.Down:  {rows: 1},
	puzzle.Left:  {cols: -1},
	puzzle.Right: {cols: 1},
}

// after returns the displacement of a tile once m has moved it.
// Here and below, m&3 is m. It spares the compiler a bounds check.
func (d displacement) after(m puzzle.Move) displacement {
	return displacement{rows: d.rows + blankSteps[m&3].rows, cols: d.cols + blankSteps[m&3].cols}
}

// code returns the code of a tile with this displacement, times codeBytes.
func (d displacement) code() uint32 {
	return uint32(clampedIndex(int(d.rows), int(d.cols), maxDisplacement)) * codeBytes
}

// hash returns the hash of a tile with this displacement in a cell. The hash of a position is
// the XOR of those of its tiles, as in Zobrist hashing. The number that is mixed is:
//
//	63          32 31    16 15     0
//	|    cell     |  rows  |  cols  |
func (d displacement) hash(cell int) uint64 {
	return canonical.Mix(uint64(cell)<<32 | uint64(uint16(d.rows))<<16 | uint64(uint16(d.cols)))
}

// A plane is the input of one layer: the code that the layer sees in each cell.
type plane struct {
	layer     *roundedLayer
	codes     []uint32 // by cell, each times codeBytes
	locations []uint8  // by the top left cell of a window
	stride    int
}

// A Position is an arrangement of the tiles, in the form that a network reads. It serves one thread.
type Position struct {
	// Moves change these.
	displacements []displacement // by cell; zero for the blank and the padding
	blank         int
	planes        [layers]plane

	// These depend only on the shape and the network.
	stride      int
	offsets     [4]int             // by move: what it adds to the blank's cell
	cellWindows [4][]changedWindow // by move: the windows that it changes in the plane atCell
	homeWindows []changedWindow    // the windows that any move changes in the plane atHome
	axisScores  []int64            // by distance: the network's axisScore times Unit
}

// NewPosition returns the start of a problem that has at least two rows and two columns.
func NewPosition(problem canonical.Problem, n *Network) *Position {
	shape := problem.Shape
	stride := shape.Cols + 2*padding
	cells := stride * (shape.Rows + 2*padding)
	p := &Position{
		displacements: make([]displacement, cells),
		stride:        stride,
		offsets:       [4]int{-stride, stride, -1, 1},
		homeWindows:   changedWindows(displacement{}, stride),
		axisScores:    make([]int64, max(shape.Rows, shape.Cols)+1),
	}
	for m, step := range blankSteps {
		p.cellWindows[m] = changedWindows(step, stride)
	}
	for distance := range p.axisScores {
		p.axisScores[distance] = int64(n.axisScore(distance) * Unit)
	}
	locations := p.windowLocations(problem)
	for i := range p.planes {
		allPadding := slices.Repeat([]uint32{paddingCode * codeBytes}, cells)
		p.planes[i] = plane{layer: &n.layers[i], codes: allPadding, locations: locations, stride: stride}
	}
	p.placeTiles(problem)
	return p
}

// cellAt returns the cell for a row and a column of the board.
func (p *Position) cellAt(row, col int) int { return (row+padding)*p.stride + col + padding }

// windowLocations returns the location of each window, by the window's top left cell.
func (p *Position) windowLocations(problem canonical.Problem) []uint8 {
	homeRow, homeCol := problem.Home/problem.Shape.Cols, problem.Home%problem.Shape.Cols
	locations := make([]uint8, len(p.displacements))
	for corner := range locations {
		centreRow := corner/p.stride + 1 - padding
		centreCol := corner%p.stride + 1 - padding
		locations[corner] = uint8(clampedIndex(centreRow-homeRow, centreCol-homeCol, maxLocation))
	}
	return locations
}

// placeTiles fills the cells inside the padding from the start of a problem.
func (p *Position) placeTiles(problem canonical.Problem) {
	cols := problem.Shape.Cols
	for boardCell, tile := range problem.Tiles {
		row, col := boardCell/cols, boardCell%cols
		homeRow, homeCol := int(tile)/cols, int(tile)%cols
		cell := p.cellAt(row, col)
		code := uint32(blankCode * codeBytes)
		if boardCell == problem.Blank {
			p.blank = cell
		} else {
			d := displacement{rows: int16(homeRow - row), cols: int16(homeCol - col)}
			p.displacements[cell] = d
			code = d.code()
		}
		p.planes[atCell].codes[cell] = code
		p.planes[atHome].codes[p.cellAt(homeRow, homeCol)] = code
	}
}

// Set makes p a copy of another position. It reuses p's memory for the slices that
// moves change, and shares the others.
func (p *Position) Set(other *Position) {
	old := *p
	*p = *other
	p.displacements = append(old.displacements[:0], other.displacements...)
	for i := range p.planes {
		p.planes[i].codes = append(old.planes[i].codes[:0], other.planes[i].codes...)
	}
}

// CanMove reports whether a move keeps the blank on the board.
func (p *Position) CanMove(m puzzle.Move) bool {
	return p.planes[atCell].codes[p.blank+p.offsets[m&3]] != paddingCode*codeBytes
}

// home returns the home of the tile that is in a cell with displacement d.
func (p *Position) home(cell int, d displacement) int {
	return cell + int(d.rows)*p.stride + int(d.cols)
}

// Move makes a legal move.
func (p *Position) Move(m puzzle.Move) {
	from, to := p.blank+p.offsets[m&3], p.blank // the cells of the tile
	displacements := p.displacements
	d := displacements[from].after(m)
	displacements[to] = d
	displacements[from] = displacement{}
	p.blank = from
	code := d.code()
	p.planes[atHome].codes[p.home(to, d)] = code
	codes := p.planes[atCell].codes
	codes[to] = code
	codes[from] = blankCode * codeBytes
}

// Evaluate returns what a legal move would add to the score and to the Manhattan distance,
// and the bits that it would flip in the hash of the position. It does not make the move.
func (p *Position) Evaluate(m puzzle.Move) (score int64, distance int32, hash uint64) {
	from, to := p.blank+p.offsets[m&3], p.blank // the cells of the tile
	before := p.displacements[from]
	after := before.after(m)
	oldDistance, newDistance := before.axisDistances(m)
	score = p.axisScores[newDistance] - p.axisScores[oldDistance]
	oldCode, newCode := p.planes[atCell].codes[from], after.code()
	score += int64(scoreChange(&p.planes[atCell], p.cellWindows[m&3], to, oldCode, newCode))
	score += int64(scoreChange(&p.planes[atHome], p.homeWindows, p.home(to, after), oldCode, newCode))
	return score, int32(newDistance - oldDistance), before.hash(from) ^ after.hash(to)
}

// axisDistances returns the distance from home of the tile that m moves, in the direction of the move, before it and after it.
func (d displacement) axisDistances(m puzzle.Move) (before, after int) {
	// This is the displacement in the direction of the blank's step. The move adds 1 to it.
	along := int(d.rows*blankSteps[m&3].rows + d.cols*blankSteps[m&3].cols)
	return max(along, -along), max(along+1, -along-1)
}
