package notation

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// ParseShape reads ROWSxCOLS, such as "6x3".
func ParseShape(text string) (puzzle.Shape, error) {
	rowsText, colsText, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(rowsText))
	cols, colsErr := strconv.Atoi(strings.TrimSpace(colsText))
	if rowsErr != nil || colsErr != nil {
		return puzzle.Shape{}, fmt.Errorf("%s is not a size: write ROWSxCOLS, such as 6x3", quote(text))
	}
	shape := puzzle.Shape{Rows: rows, Cols: cols}
	return shape, shape.Validate()
}

// The seventeen-tile puzzle is the one oblong that people give as a flat list.
var seventeenTiles = puzzle.Shape{Rows: 6, Cols: 3}

// board makes a board of a group. Its shape is its own if it has rows, and must
// then agree with want, unless that is zero.
func (r *Reader) board(g group, want puzzle.Shape) (puzzle.Board, error) {
	shape, known := want, want != puzzle.Shape{}
	if len(g.rows) > 1 {
		shape = puzzle.Shape{Rows: len(g.rows), Cols: g.rows[0]}
		for i, width := range g.rows {
			if width != shape.Cols {
				return puzzle.Board{}, fmt.Errorf("row %d is %d long but row 1 is %d%s", i+1, width, shape.Cols, blankHint(g.tiles))
			}
		}
		if known && shape != want {
			return puzzle.Board{}, fmt.Errorf("the board is %v, but it should be %v", shape, want)
		}
	} else if !known {
		var err error
		if shape, err = r.flatShape(g.tiles); err != nil {
			return puzzle.Board{}, err
		}
	}
	return puzzle.New(shape, g.tiles)
}

func (r *Reader) flatShape(tiles []int) (puzzle.Shape, error) {
	count := len(tiles)
	side := int(math.Sqrt(float64(count)))
	if err := puzzle.CheckTiles(tiles); err != nil {
		return puzzle.Shape{}, fmt.Errorf("%w%s", err, blankHint(tiles))
	}
	switch count {
	case side * side:
		return puzzle.Shape{Rows: side, Cols: side}, nil
	case seventeenTiles.Cells():
		r.noteOnce("18 numbers are read as 6 rows of 3; use --size for another shape")
		return seventeenTiles, nil
	}
	for count%side != 0 {
		side--
	}
	return puzzle.Shape{}, fmt.Errorf("%d numbers do not make a square: give the shape, as in --size %dx%d, or end each row with /",
		count, side, count/side)
}

func blankHint(tiles []int) string {
	for _, tile := range tiles {
		if tile == 0 {
			return ""
		}
	}
	return "; write 0 where the blank is"
}

// quote shows a piece of the input in a message: short, and with no control characters.
func quote(text string) string {
	const longest = 24
	if runes := []rune(text); len(runes) > longest {
		return strconv.Quote(string(runes[:longest])) + "..."
	}
	return strconv.Quote(text)
}
