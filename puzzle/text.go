package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

// String returns the board on one line, with "/" between its rows.
func (b Board) String() string {
	var text strings.Builder
	for cell := range b.shape.Cells() {
		switch {
		case cell%b.shape.Cols > 0:
			text.WriteByte(' ')
		case cell > 0:
			text.WriteByte('/')
		}
		text.WriteString(strconv.Itoa(b.Tile(cell)))
	}
	return text.String()
}

// MarshalText returns what [Board.String] does, so that a board can be a field in JSON.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what [Board.String] writes. For boards as people write them, see package notation.
func (b *Board) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	var shape Shape
	var tiles []int
	for row := range strings.SplitSeq(string(text), "/") {
		words := strings.Fields(row)
		shape.Rows++
		if shape.Rows > 1 && len(words) != shape.Cols {
			return fmt.Errorf("row %d is %d long but row 1 is %d", shape.Rows, len(words), shape.Cols)
		}
		shape.Cols = len(words)
		for _, word := range words {
			tile, err := strconv.Atoi(word)
			if err != nil {
				return fmt.Errorf("%.24q is not a tile", word)
			}
			tiles = append(tiles, tile)
		}
	}
	*b, err = New(shape, tiles)
	return err
}
