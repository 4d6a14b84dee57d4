package puzzle

import "fmt"

// MaxCells is the number of cells in the largest board.
const MaxCells = 1 << 16

// A Shape is the size of a board. Its cells are numbered row by row, from 0.
type Shape struct {
	Rows, Cols int
}

// Cells returns the number of cells, the blank's included.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// String returns the shape as ROWSxCOLS.
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Cols) }

// Transposed returns the shape with its rows and columns exchanged.
func (s Shape) Transposed() Shape { return Shape{Rows: s.Cols, Cols: s.Rows} }

// Validate returns an error if no board can have this shape.
func (s Shape) Validate() error {
	if s.Rows < 1 || s.Cols < 1 {
		return fmt.Errorf("a board cannot be %v: it needs at least one row and one column", s)
	}
	if s.Rows > MaxCells/s.Cols { // the product could overflow
		return fmt.Errorf("a %v board is too large: the limit is %d cells", s, MaxCells)
	}
	return nil
}

// Step returns the cell one move away from cell, and whether it is on the board.
func (s Shape) Step(cell int, m Move) (int, bool) {
	switch m {
	case Up:
		return cell - s.Cols, cell >= s.Cols
	case Down:
		return cell + s.Cols, cell+s.Cols < s.Cells()
	case Left:
		return cell - 1, cell%s.Cols > 0
	case Right:
		return cell + 1, cell%s.Cols < s.Cols-1
	}
	return cell, false
}

// Distance returns the number of steps between two cells, which is their Manhattan distance.
func (s Shape) Distance(a, b int) int {
	rows, cols := a/s.Cols-b/s.Cols, a%s.Cols-b%s.Cols
	return max(rows, -rows) + max(cols, -cols)
}

// isLine reports whether the shape is a single row or a single column.
func (s Shape) isLine() bool { return s.Rows == 1 || s.Cols == 1 }
