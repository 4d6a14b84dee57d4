// Package pdb builds and reads additive pattern databases for boards of up to 25 cells.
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
// follows the value from move to move with a [Cursor]; the first value comes
// from walking down to the goal.
package pdb

import (
	"fmt"
	"math/bits"

	"github.com/tilestar/tilestar/internal/grid"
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
}

func newFloor(shape puzzle.Shape) floor {
	var leftEdge CellSet
	for row := range shape.Rows {
		leftEdge |= 1 << (row * shape.Cols)
	}
	all := CellSet(1)<<shape.Cells() - 1
	return floor{uint8(shape.Cols), all, all &^ leftEdge, all &^ (leftEdge << (shape.Cols - 1))}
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

// A Pattern says what a table is about. Equal patterns have equal tables.
type Pattern struct {
	Shape puzzle.Shape
	Homes CellSet // the goal cells of the group's tiles
	Blank int     // the first cell of the blank's region at the goal
}

// Canonical returns the pattern that serves the tiles whose goal cells are
// homes, and the symmetry that takes the board to it. Groups that are mirror
// images of each other get the same pattern.
func Canonical(shape puzzle.Shape, homes CellSet, blank int) (Pattern, grid.Symmetry) {
	var best Pattern
	var via grid.Symmetry
	for s := range grid.Symmetries {
		if s.Shape(shape) != shape {
			continue
		}
		image := homes.Transformed(shape, s)
		p := Pattern{shape, image, newFloor(shape).region(image, s.Cell(shape, blank)).lowest()}
		if s == 0 || p.Homes < best.Homes || p.Homes == best.Homes && p.Blank < best.Blank {
			best, via = p, s
		}
	}
	return best, via
}

// Tiles returns the number of tiles in the group.
func (p Pattern) Tiles() int { return p.Homes.Len() }

// Placements returns the number of ways to put the group's tiles on the board.
func (p Pattern) Placements() int64 {
	count := int64(1)
	for i := range p.Tiles() {
		count *= int64(p.Shape.Cells() - i)
	}
	return count
}

// String names the pattern in a form that suits a file name, such as "4x4-k5-0000037-b3".
func (p Pattern) String() string {
	return fmt.Sprintf("%v-k%d-%07x-b%d", p.Shape, p.Tiles(), uint32(p.Homes), p.Blank)
}
