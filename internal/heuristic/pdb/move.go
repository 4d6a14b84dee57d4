package pdb

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// A moveInfo is what the lookups need to know about one move of the blank from one cell.
// It is padded to 16 bytes, so that the assembly can index an array of them with a shift.
type moveInfo struct {
	// columns says which of a block's transitions is this move's, for each kind of view.
	columns [viewKinds]uint8

	// passed lists the cells that lie between from and to in the order of a table for which the move is
	// vertical. For U and D, those are the cells between when the board is read by rows. For L and R on
	// a square board, they are the cells between when it is read by columns, as a transposed view does.
	//
	//	. F p        . p .
	//	p T .        F T .      F is from, T is to, and p is passed
	//	. . .        p . .
	//
	// A board is at most 5 wide. The rest of the list repeats from: a tile that passes itself changes no rank.
	passed [4]uint8

	from, to uint8 // the cells of the tile, which goes the opposite way to the blank
	_        [6]byte
}

// A moveTable holds the moves by the blank's cell and its direction.
type moveTable [paddedCells][4]moveInfo

// The kinds of view differ in how they number the transitions of a block.
const (
	additiveView = iota
	transposedAdditiveView
	allMovesView
	transposedAllMovesView
	viewKinds
)

func viewKind(allMoves, transposed bool) uint32 {
	switch {
	case allMoves && transposed:
		return transposedAllMovesView
	case allMoves:
		return allMovesView
	case transposed:
		return transposedAdditiveView
	default:
		return additiveView
	}
}

func newMoveTable(shape puzzle.Shape) (moves moveTable) {
	for blank := range shape.Cells() {
		for m := range puzzle.Right + 1 {
			if from, onBoard := shape.Step(blank, m); onBoard {
				moves[blank][m] = newMoveInfo(shape, m, from, blank)
			}
		}
	}
	return moves
}

// newMoveInfo describes the move m of the blank, in which a tile goes from one cell to another.
func newMoveInfo(shape puzzle.Shape, m puzzle.Move, from, to int) moveInfo {
	square := shape.Rows == shape.Cols // only then are there transposed views
	mirror := func(cell int) int { return grid.Transpose.Cell(shape, cell) }
	info := moveInfo{from: uint8(from), to: uint8(to)}

	info.columns[additiveView] = pairNumber(shape, from, to)
	if square {
		info.columns[transposedAdditiveView] = pairNumber(shape, mirror(from), mirror(to))
	}
	info.columns[allMovesView] = uint8(m)
	info.columns[transposedAllMovesView] = uint8(m ^ puzzle.Up ^ puzzle.Left) // exchanges U with L, and D with R

	info.passed = [4]uint8{info.from, info.from, info.from, info.from}
	vertical := m == puzzle.Up || m == puzzle.Down
	first := min(from, to)
	for i := range shape.Cols - 1 {
		if vertical {
			info.passed[i] = uint8(first + i + 1)
		} else if square {
			info.passed[i] = uint8(mirror(mirror(first) + i + 1))
		}
	}
	return info
}

// pairNumber numbers the pairs of neighbouring cells: first the vertical pairs, then the horizontal
// ones, each in the order of their first cells.
func pairNumber(shape puzzle.Shape, a, b int) uint8 {
	first, second := min(a, b), max(a, b)
	if second-first == shape.Cols {
		return uint8(first)
	}
	verticalPairs := shape.Cells() - shape.Cols
	row := first / shape.Cols
	return uint8(verticalPairs + first - row) // the last cell of each row above begins no pair
}
