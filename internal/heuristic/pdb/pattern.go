// Package pdb builds and reads additive pattern databases for boards of up to 25
// cells that are no wider than they are tall.
//
// A pattern is a group of tiles. Its table gives, for every placement of those
// tiles, the fewest moves of them that bring them all home, while the other
// tiles move for free. Every move moves one tile, so the values of disjoint
// groups add up and never overestimate (Korf and Felner, 2002).
//
// The tables also know in which region of free cells the blank is (Clausecker
// and Reinefeld, 2019). That raises the values and makes them consistent: a
// move of a group's tile changes its value by exactly 1, and any other move
// leaves it alone. So an entry needs one bit, bit 1 of the value. A search
// follows the value from move to move; the first value comes from a short walk to
// one of the few entries that are stored whole.
//
// A second kind of table counts every move, the other tiles' too. It adds to
// nothing, but it sees the blank's long trips, which the additive kind gets free.
package pdb

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// MaxCells is the size of the largest board that has tables.
	MaxCells = 25
	// MaxTiles is the size of the largest group.
	MaxTiles = 9
)

// A CellSet has bit c set for each of its cells c.
type CellSet uint32

// Len returns the number of cells in s.
func (s CellSet) Len() int { return bits.OnesCount32(uint32(s)) }

// Has reports whether cell is in s.
func (s CellSet) Has(cell int) bool { return s>>cell&1 != 0 }

// lowest returns the first cell of s.
func (s CellSet) lowest() int { return bits.TrailingZeros32(uint32(s)) }

// ordinal returns how many cells of s come before cell.
func (s CellSet) ordinal(cell uint8) int { return (s & (1<<(cell&31) - 1)).Len() }

// Transformed returns the cells to which a symmetry takes s.
func (s CellSet) Transformed(shape puzzle.Shape, symmetry grid.Symmetry) CellSet {
	var image CellSet
	for ; s != 0; s &= s - 1 {
		image |= 1 << symmetry.Cell(shape, s.lowest())
	}
	return image
}

// A floor moves whole sets of cells around one shape.
type floor struct {
	cols                   uint8
	all, notLeft, notRight CellSet
	black                  CellSet // as on a chessboard
}

func newFloor(shape puzzle.Shape) floor {
	var leftEdge, black CellSet
	for cell := range shape.Cells() {
		leftEdge |= 1 << (cell - cell%shape.Cols)
		black |= CellSet(shape.Distance(0, cell)%2) << cell
	}
	all := CellSet(1)<<shape.Cells() - 1
	return floor{uint8(shape.Cols), all, all &^ leftEdge, all &^ (leftEdge << (shape.Cols - 1)), black}
}

// neighbours returns the cells one step from any cell of s.
func (f floor) neighbours(s CellSet) CellSet {
	return (s>>(f.cols&31) | s<<(f.cols&31) | s&f.notLeft>>1 | s&f.notRight<<1) & f.all
}

// region returns the cells that the blank can reach without moving a tile of occupied.
func (f floor) region(occupied CellSet, blank int) CellSet {
	for region := CellSet(1) << blank; ; {
		grown := region | f.neighbours(region)&^occupied
		if grown == region {
			return region
		}
		region = grown
	}
}

// A Layout is what the tables that share an [Index] have in common.
type Layout struct {
	Shape    puzzle.Shape
	Tiles    int
	AllMoves bool // moves of the other tiles count too
}

// region returns the cells that the blank reaches at no cost.
func (l Layout) region(f floor, occupied CellSet, blank int) CellSet {
	if l.AllMoves {
		return 1 << blank
	}
	return f.region(occupied, blank)
}

// A Pattern says what a table is about. Equal patterns have equal tables.
type Pattern struct {
	Layout
	Homes CellSet // the goal cells of the group's tiles
	Blank int     // the first cell of the blank's region at the goal
}

// A View is a group of tiles, as the table that serves it and the way in which that is read.
type View struct {
	Pattern
	Members    CellSet // the group's tiles on the board
	Transposed bool    // the table's rows are the board's columns
	tiles      CellSet // all the board's
}

// NewView returns the view for the tiles whose goal cells are homes. On a square
// board, a group and its mirror image in the diagonal share a table.
func NewView(shape puzzle.Shape, homes CellSet, blank int, allMoves bool) View {
	layout := Layout{shape, homes.Len(), allMoves}
	through := func(s grid.Symmetry) Pattern {
		image := homes.Transformed(shape, s)
		return Pattern{layout, image, layout.region(newFloor(shape), image, s.Cell(shape, blank)).lowest()}
	}
	v := View{Pattern: through(0), Members: homes, tiles: newFloor(shape).all &^ (1 << blank)}
	if shape.Rows == shape.Cols {
		if p := through(grid.Transpose); p.Homes < v.Homes || p.Homes == v.Homes && p.Blank < v.Blank {
			v.Pattern, v.Transposed = p, true
		}
	}
	return v
}

// transposed[side][cell] is the mirror image of a cell of a square.
var transposed = func() (table [6][MaxCells]uint8) {
	for side := range table {
		for cell := range side * side {
			table[side][cell] = uint8(cell%side*side + cell/side)
		}
	}
	return table
}()

// cell returns the table's cell for a cell of the board, or the other way round.
func (v *View) cell(cell int) int {
	if v.Transposed {
		return int(transposed[v.Shape.Cols][cell])
	}
	return cell
}

const patternFormat = "%dx%d-%s%d-%07x-b%d"

// String names the pattern in a form that suits a file name, such as "4x4-k5-0000037-b3".
// A table that counts all moves has "m" in place of "k".
func (p Pattern) String() string {
	kind := "k"
	if p.AllMoves {
		kind = "m"
	}
	return fmt.Sprintf(patternFormat, p.Shape.Rows, p.Shape.Cols, kind, p.Tiles, uint32(p.Homes), p.Blank)
}

// ParsePattern is the inverse of [Pattern.String], and reports whether name is a pattern's.
func ParsePattern(name string) (Pattern, bool) {
	var p Pattern
	var kind string
	_, err := fmt.Sscanf(name, strings.Replace(patternFormat, "%s", "%1s", 1),
		&p.Shape.Rows, &p.Shape.Cols, &kind, &p.Tiles, &p.Homes, &p.Blank)
	p.AllMoves = kind == "m"
	return p, err == nil && p.String() == name &&
		p.Shape.Validate() == nil && p.Shape.Cells() <= MaxCells && p.Shape.Cols <= p.Shape.Rows &&
		0 < p.Tiles && p.Tiles <= MaxTiles && p.Tiles == p.Homes.Len() && p.Homes>>p.Shape.Cells() == 0 &&
		0 <= p.Blank && p.Blank < p.Shape.Cells() && !p.Homes.Has(p.Blank)
}
