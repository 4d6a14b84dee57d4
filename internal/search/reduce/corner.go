package reduce

// Once the other tiles of the top row are placed, its last cell is a dead end: the blank can get
// there only from below, by pushing down what is in it. So the tile before it has to leave its
// cell for a while, and the two go in together. That is done within the corner, which is the 3x2
// cells at the end of the row:
//
//	# # # A x            # # # A B      # is a placed tile
//	. . . x x     to     . . . x x      A and B are the last two tiles of the row
//	. . . B x            . . . x x      x is any other tile in the corner, or the blank
//
// A, B and the blank can be in the corner in only 120 ways, so a table has the shortest solution of each.

import "sync"

const cornerRows, cornerCols = 3, 2

// A cornerState is where the tiles A and B and the blank are, counted from the corner's top left cell.
type cornerState struct{ a, b, blank point }

func inCorner(p point) bool {
	return 0 <= p.row && p.row < cornerRows && 0 <= p.col && p.col < cornerCols
}

// after returns the state after the blank has moved in a direction.
func (c cornerState) after(direction point) cornerState {
	to := c.blank.plus(direction)
	switch to {
	case c.a:
		c.a = c.blank
	case c.b:
		c.b = c.blank
	}
	c.blank = to
	return c
}

// cornerSteps returns the direction of the blank's next move for each state, or the zero point
// if A and B are in place. It finds them by a breadth-first search back from those solved states.
var cornerSteps = sync.OnceValue(func() map[cornerState]point {
	steps := map[cornerState]point{}
	var queue []cornerState
	for row := 1; row < cornerRows; row++ {
		for col := range cornerCols {
			solved := cornerState{a: point{col: 0}, b: point{col: 1}, blank: point{row: row, col: col}}
			steps[solved] = point{}
			queue = append(queue, solved)
		}
	}
	for len(queue) > 0 {
		state := queue[0]
		queue = queue[1:]
		for _, direction := range directions {
			next := state.after(direction)
			if _, seen := steps[next]; !seen && inCorner(next.blank) {
				steps[next] = direction.opposite()
				queue = append(queue, next)
			}
		}
	}
	return steps
})

// fillCorner places the last two tiles. A is at its home, B is in the corner, and the blank is in B's ring.
func (v *lineView) fillCorner() {
	origin := point{col: v.cols - cornerCols}
	b := v.findTile(v.cols - 1)
	if !inCorner(v.blank.minus(origin)) {
		v.enterCorner(origin, b)
	}
	steps := cornerSteps()
	state := cornerState{a: point{}, b: b.minus(origin), blank: v.blank.minus(origin)}
	for steps[state] != (point{}) {
		direction := steps[state]
		v.moveBlank(direction)
		state = state.after(direction)
	}
}

// enterCorner takes the blank around a tile, to the nearest of the tile's sides that is in the corner.
// The origin is the corner's top left point.
func (v *lineView) enterCorner(origin, tile point) {
	shortest := arc{moves: noWay}
	for _, side := range directions {
		if !inCorner(tile.plus(side).minus(origin)) {
			continue
		}
		if a := v.shortestArc(tile, side); a.moves < shortest.moves {
			shortest = a
		}
	}
	v.followArc(tile, shortest)
}
