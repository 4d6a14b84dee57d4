package pdb

import (
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

// A View says which table serves a group of tiles, and which way round that table is read.
//
// On a square board, a group and its mirror image in the diagonal share a table. Here the table
// is that of group A, and group B reads it with rows and columns exchanged:
//
//	. A A
//	B . .
//	B . .
type View struct {
	Pattern
	Members    CellSet // the group's tiles, as the board names them
	Transposed bool    // the table's rows are the board's columns
	allTiles   CellSet // of the board, in this group or not
}

// NewView returns the view for the tiles whose goal cells are homes, where the goal has the blank in the given cell.
func NewView(shape puzzle.Shape, homes CellSet, blank int, allMoves bool) View {
	layout := Layout{Shape: shape, Tiles: homes.Len(), AllMoves: allMoves}
	geometry := newGeometry(shape)
	patternOf := func(homes CellSet, blank int) Pattern {
		return Pattern{Layout: layout, Homes: homes, Blank: layout.region(geometry, homes, blank).first()}
	}

	v := View{Pattern: patternOf(homes, blank), Members: homes, allTiles: geometry.all &^ (1 << blank)}
	if shape.Rows == shape.Cols {
		mirrored := patternOf(homes.Transformed(shape, grid.Transpose), grid.Transpose.Cell(shape, blank))
		if mirrored.comesBefore(v.Pattern) {
			v.Pattern = mirrored
			v.Transposed = true
		}
	}
	return v
}

// comesBefore orders the patterns of one layout. Of two mirror images, the one that comes first has the table.
func (p Pattern) comesBefore(other Pattern) bool {
	if p.Homes != other.Homes {
		return p.Homes < other.Homes
	}
	return p.Blank < other.Blank
}

// isAffectedBy reports whether a tile's moves change the view's distance.
func (v *View) isAffectedBy(tile int) bool { return v.AllMoves || v.Members.Has(tile) }

// tableCell returns the table's cell for a cell of the board.
func (v *View) tableCell(cell int) int {
	if v.Transposed {
		return int(transposedCell[v.Shape.Cols][cell])
	}
	return cell
}

// label returns the number of a member within its group. The labels are 0, 1, ... in the order of the table's homes.
func (v *View) label(tile int) uint8 { return uint8(v.Homes.countBefore(uint8(v.tableCell(tile)))) }

// transposedCell[side][cell] is the mirror image of a cell of a square. It saves a division.
var transposedCell = func() (table [6][MaxCells]uint8) {
	for side := range table {
		for cell := range side * side {
			table[side][cell] = uint8(cell%side*side + cell/side)
		}
	}
	return table
}()
