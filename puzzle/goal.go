package puzzle

import "fmt"

// A Goal names a standard arrangement that exists in every shape.
type Goal string

// The standard goals, shown for 3x3.
const (
	Last  Goal = "last"  // 1 2 3/4 5 6/7 8 0
	First Goal = "first" // 0 1 2/3 4 5/6 7 8
	Snail Goal = "snail" // 1 2 3/8 0 4/7 6 5
)

// Goals returns the standard goals.
func Goals() []Goal { return []Goal{Last, First, Snail} }

// Board returns the goal in the given shape.
func (g Goal) Board(shape Shape) (Board, error) {
	if err := shape.Validate(); err != nil {
		return Board{}, err
	}
	tiles := make([]int, shape.Cells())
	switch g {
	case Last:
		for cell := range len(tiles) - 1 {
			tiles[cell] = cell + 1
		}
	case First:
		for cell := range tiles {
			tiles[cell] = cell
		}
	case Snail:
		fillSpiral(shape, tiles)
	default:
		return Board{}, fmt.Errorf("unknown goal %q: use last, first or snail", string(g))
	}
	return pack(shape, tiles), nil
}

// fillSpiral numbers the cells clockwise from the top left, and leaves the last one blank.
func fillSpiral(shape Shape, tiles []int) {
	rightTurn := [...]Move{Up: Right, Right: Down, Down: Left, Left: Up}
	cell := 0
	heading := Right
	for tile := 1; tile < len(tiles); tile++ {
		tiles[cell] = tile
		next, onBoard := shape.Step(cell, heading)
		blocked := !onBoard || tiles[next] != 0
		if blocked {
			heading = rightTurn[heading]
			next, _ = shape.Step(cell, heading)
		}
		cell = next
	}
}
