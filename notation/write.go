package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// Grid returns a board as lines of right-aligned numbers, each ended by a newline.
func Grid(b puzzle.Board) string {
	shape := b.Shape()
	width := len(strconv.Itoa(shape.Cells() - 1))
	var text strings.Builder
	for cell := range shape.Cells() {
		separator := " "
		if cell%shape.Cols == shape.Cols-1 {
			separator = "\n"
		}
		fmt.Fprintf(&text, "%*d%s", width, b.Tile(cell), separator)
	}
	return text.String()
}

// Vector returns a board as a flat list in brackets, such as "[1 2 3 0]".
func Vector(b puzzle.Board) string { return fmt.Sprint(b.Tiles()) }
