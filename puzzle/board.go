// Package puzzle holds the rules of sliding-tile puzzles: boards, moves, the
// standard goals, solvability and random boards.
//
// A board of n cells holds the tiles 1 to n-1 and the blank, written 0.
package puzzle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
)

// A Board is one arrangement of the tiles. It never changes, compares with ==
// and can be a map key. The zero Board has no cells.
type Board struct {
	shape Shape
	blank int
	tiles string // two bytes a cell, low byte first
}

// New returns the board that holds tiles, row by row, with 0 for the blank.
// Its error names a tile that is repeated, missing or out of range.
func New(shape Shape, tiles []int) (Board, error) {
	if err := shape.Validate(); err != nil {
		return Board{}, err
	}
	if len(tiles) != shape.Cells() {
		return Board{}, fmt.Errorf("a %v board has %d cells, not %d", shape, shape.Cells(), len(tiles))
	}
	if err := CheckTiles(tiles); err != nil {
		return Board{}, err
	}
	return pack(shape, tiles), nil
}

// CheckTiles returns an error unless tiles holds each number from 0 to
// len(tiles)-1 once, so that it is a board in any shape of that many cells.
func CheckTiles(tiles []int) error {
	count := make([]int, len(tiles))
	stray := -1 // the first cell whose number is out of range or repeated
	for cell, tile := range tiles {
		inRange := tile >= 0 && tile < len(tiles)
		if inRange {
			count[tile]++
		}
		if stray < 0 && (!inRange || count[tile] > 1) {
			stray = cell
		}
	}
	if stray < 0 {
		return nil
	}
	tile, missing := tiles[stray], tileName(slices.Index(count, 0))
	switch {
	case tile < 0 || tile >= len(tiles):
		return fmt.Errorf("%d is not a tile of a board with %d cells, and %s is missing", tile, len(tiles), missing)
	case count[tile] == 2:
		return fmt.Errorf("%s appears twice and %s is missing", tileName(tile), missing)
	}
	return fmt.Errorf("%s appears %d times and %s is missing", tileName(tile), count[tile], missing)
}

func tileName(tile int) string {
	if tile == 0 {
		return "the blank (0)"
	}
	return "tile " + strconv.Itoa(tile)
}

// pack makes a board of tiles that are known to be valid.
func pack(shape Shape, tiles []int) Board {
	packed := make([]byte, 0, 2*len(tiles))
	for _, tile := range tiles {
		packed = binary.LittleEndian.AppendUint16(packed, uint16(tile))
	}
	return Board{shape: shape, blank: slices.Index(tiles, 0), tiles: string(packed)}
}

// IsZero reports whether b is the zero Board.
func (b Board) IsZero() bool { return b.tiles == "" }

// Shape returns the board's size.
func (b Board) Shape() Shape { return b.shape }

// Blank returns the cell that holds the blank.
func (b Board) Blank() int { return b.blank }

// Tile returns the tile in a cell, or 0 for the blank.
func (b Board) Tile(cell int) int { return int(b.tiles[2*cell]) | int(b.tiles[2*cell+1])<<8 }

// Tiles returns the tiles row by row, in a new slice.
func (b Board) Tiles() []int {
	tiles := make([]int, b.shape.Cells())
	for cell := range tiles {
		tiles[cell] = b.Tile(cell)
	}
	return tiles
}

// Homes returns, for each cell of b, the cell in which goal has the same tile.
// The boards must have the same number of cells.
func (b Board) Homes(goal Board) []int {
	cellOf := make([]int, b.shape.Cells())
	for cell := range cellOf {
		cellOf[goal.Tile(cell)] = cell
	}
	homes := b.Tiles()
	for cell, tile := range homes {
		homes[cell] = cellOf[tile]
	}
	return homes
}

var errZeroBoard = errors.New("the board has no cells: make it with puzzle.New")

// Apply returns the board after the moves, or an error that names the first
// one to take the blank off the board.
func (b Board) Apply(moves ...Move) (Board, error) {
	if b.IsZero() {
		return Board{}, errZeroBoard
	}
	tiles, blank, col := b.Tiles(), b.blank, b.blank%b.shape.Cols
	offsets, sideways := [4]int{-b.shape.Cols, b.shape.Cols, -1, 1}, [4]int{0, 0, -1, 1} // a solution can have millions of moves
	for i, m := range moves {
		next := blank + offsets[m&3]
		if col += sideways[m&3]; m > Right || uint(next) >= uint(len(tiles)) || uint(col) >= uint(b.shape.Cols) {
			return Board{}, fmt.Errorf("move %d (%v) takes the blank off the board", i+1, m)
		}
		tiles[blank], tiles[next], blank = tiles[next], 0, next
	}
	return pack(b.shape, tiles), nil
}

// MovedTiles yields the tile that each of the moves slides, up to the first that is illegal.
func (b Board) MovedTiles(moves Path) iter.Seq[int] {
	return func(yield func(int) bool) {
		tiles, blank := b.Tiles(), b.blank
		for _, m := range moves {
			if b.IsZero() {
				return
			}
			from, ok := b.shape.Step(blank, m)
			if !ok || !yield(tiles[from]) {
				return
			}
			tiles[blank], blank = tiles[from], from
		}
	}
}
