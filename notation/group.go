package notation

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// A group is the cells of one board: what a pair of outer brackets holds, a phrase that has none, or a grid.
type group struct {
	cells []int
	rows  []int // their lengths
	ended bool  // a slash ends a row, so even a single row is not a flat list
}

// An empty cell is a field with nothing in it: the blank, or padding.
const empty = -1

func filled(cells []int) (count int) {
	for _, cell := range cells {
		if cell != empty {
			count++
		}
	}
	return count
}

// keep returns the cells that pass a test.
func (g group) keep(test func(i, col int) bool) (kept group) {
	i := 0
	for _, length := range g.rows {
		before := len(kept.cells)
		for col := range length {
			if test(i, col) {
				kept.cells = append(kept.cells, g.cells[i])
			}
			i++
		}
		if len(kept.cells) > before {
			kept.rows = append(kept.rows, len(kept.cells)-before)
		}
	}
	return kept
}

// withoutPadding drops the empty cells that cannot be the blank: all of them if there
// is another, and else the empty columns of a grid, or the spare ones that end a list.
func (g group) withoutPadding(hasBlank bool) group {
	switch first := slices.Index(g.cells, empty); {
	case first < 0:
		return g
	case hasBlank:
		return g.keep(func(i, _ int) bool { return g.cells[i] != empty })
	case len(g.rows) == 1:
		end := len(g.cells)
		for first > 0 && end > first+1 && g.cells[end-1] == empty {
			end--
		}
		return group{cells: g.cells[:end], rows: []int{end}}
	}
	used := map[int]bool{}
	g.keep(func(i, col int) bool {
		used[col] = used[col] || g.cells[i] != empty
		return false
	})
	return g.keep(func(_, col int) bool { return used[col] })
}

// boards returns each row as a flat list, if there are several and they are too alike to be one board.
func (g group) boards() (boards []group) {
	if len(g.rows) < 3 || g.rows[0] < 4 || slices.Max(g.cells) > g.rows[0] {
		return nil
	}
	rest := g.cells
	for _, length := range g.rows {
		boards, rest = append(boards, group{cells: rest[:length], rows: []int{length}}), rest[length:]
	}
	return boards
}

// joined returns lists as the rows of one board, unless they are a start and a goal.
func joined(lists []group) []group {
	var whole group
	for _, g := range lists {
		whole.cells, whole.rows = append(whole.cells, g.cells...), append(whole.rows, g.rows...)
	}
	if len(lists) == 2 && puzzle.CheckTiles(whole.cells) != nil {
		return lists
	}
	return []group{whole}
}

// halves splits a start from the goal that follows it, if the first half has all the numbers up to its size.
func (g group) halves() []group {
	whole := g.withoutPadding(true)
	half := len(whole.cells) / 2
	if half < 2 || len(whole.cells)%2 == 1 || slices.Max(whole.cells) > half ||
		len(slices.Compact(slices.Sorted(slices.Values(whole.cells[:half])))) < half {
		return []group{g}
	}
	return []group{whole.keep(func(i, _ int) bool { return i < half }), whole.keep(func(i, _ int) bool { return i >= half })}
}

// errNoShape is for the tiles of a board that might have several shapes.
var errNoShape = errors.New("give the shape")

// The seventeen-tile puzzle is the one oblong that people give as a flat list.
var seventeenTiles = puzzle.Shape{Rows: 6, Cols: 3}

// board makes a board of a group. Its shape is its own if it has rows, and must
// then agree with want, unless that is zero.
func (p *parser) board(g group, want puzzle.Shape) (board puzzle.Board, err error) {
	isRow, hasZero := g.ended && len(g.rows) == 1, slices.Contains(g.cells, 0)
	if hasZero && p.largestIsBlank {
		return board, errors.New("it has a blank of its own, where the other boards use their largest number")
	}
	g = g.withoutPadding(hasZero || p.largestIsBlank)
	if len(g.cells) > puzzle.MaxCells {
		return board, errTooLarge
	}
	tiles, inferred := slices.Clone(g.cells), ""
	for i, cell := range tiles {
		if cell == empty {
			tiles[i], inferred = 0, "an empty cell is read as the blank"
		} else if cell == len(tiles) && p.largestIsBlank {
			tiles[i], inferred = 0, "there is no 0, so the largest number is read as the blank"
		}
	}
	shape, known := want, want != puzzle.Shape{}
	switch isColumn := len(g.rows) == len(tiles); {
	case isRow && !known:
		shape = puzzle.Shape{Rows: 1, Cols: len(tiles)}
	case len(g.rows) > 1 && !(isColumn && known):
		shape = puzzle.Shape{Rows: len(g.rows), Cols: g.rows[0]}
		for i, width := range g.rows {
			if width != shape.Cols {
				return board, fmt.Errorf("row %d is %d long but row 1 is %d%s", i+1, width, shape.Cols, blankHint(tiles))
			}
		}
		if known && shape != want {
			return board, fmt.Errorf("the board is %v, but it should be %v", shape, want)
		}
	case !known:
		if shape, err = p.flatShape(tiles); err != nil && !hasZero && inferred != "" {
			return board, p.noBlank(len(tiles), err)
		} else if err != nil {
			return board, err
		}
	}
	if board, err = puzzle.New(shape, tiles); err == nil && inferred != "" {
		p.note(inferred)
	}
	return board, err
}

func (p *parser) flatShape(tiles []int) (puzzle.Shape, error) {
	count := len(tiles)
	side := int(math.Sqrt(float64(count)))
	if err := puzzle.CheckTiles(tiles); err != nil {
		return puzzle.Shape{}, fmt.Errorf("%w%s", err, blankHint(tiles))
	}
	switch count {
	case side * side:
		return puzzle.Shape{Rows: side, Cols: side}, nil
	case seventeenTiles.Cells():
		p.note("18 numbers are read as 6 rows of 3; use --size for another shape")
		return seventeenTiles, nil
	}
	for count%side != 0 {
		side--
	}
	return puzzle.Shape{}, fmt.Errorf("%d numbers do not make a square: %w, as in --size %dx%d, or end each row with /",
		count, errNoShape, side, count/side)
}

// noBlank words the error for a list that has neither a 0 nor a shape, where the 0 is the likelier to be missing.
func (p *parser) noBlank(count int, err error) error {
	switch {
	case !errors.Is(err, errNoShape):
		return err
	case !p.largestIsBlank:
		return fmt.Errorf("with its empty cell there are %d, which do not make a square: give the shape with --size", count)
	case p.digits:
		return fmt.Errorf("there are %d digits and no blank, so a leading 0 may have been dropped: put it back, or %w with --size", count, errNoShape)
	}
	return fmt.Errorf("there are %d numbers and no blank: write 0 where the blank is, or %w with --size", count, errNoShape)
}

func blankHint(tiles []int) string {
	if slices.Contains(tiles, 0) {
		return ""
	}
	return "; write 0 where the blank is"
}
