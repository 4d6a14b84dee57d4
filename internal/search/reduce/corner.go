package reduce

// The last two tiles of a line go in by a table of shortest ways within the 3x2
// cells at its end.

import "sync"

// A corner is where the two tiles and the blank are in those cells.
type corner struct{ first, second, blank point }

func inCorner(p point) bool { return uint(p.row) < 3 && uint(p.col) < 2 }

func (c corner) after(step point) corner {
	switch to := c.blank.plus(step); to {
	case c.first:
		return corner{c.blank, c.second, to}
	case c.second:
		return corner{c.first, c.blank, to}
	default:
		return corner{c.first, c.second, to}
	}
}

// cornerSteps gives the blank's next step, or the zero point once the tiles are in place.
var cornerSteps = sync.OnceValue(func() map[corner]point {
	steps := map[corner]point{}
	var queue []corner
	for cell := 2; cell < 6; cell++ {
		done := corner{point{0, 0}, point{0, 1}, point{cell / 2, cell % 2}}
		steps[done], queue = point{}, append(queue, done)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, step := range []point{up, down, left, right} {
			next := queue[0].after(step)
			if _, seen := steps[next]; !seen && inCorner(next.blank) {
				steps[next], queue = point{}.minus(step), append(queue, next)
			}
		}
	}
	return steps
})

// fillCorner places the last two tiles. Both are in the corner, and the blank is next to the second.
func (f *frame) fillCorner() {
	origin := point{0, f.length - 2}
	tile := f.find(origin.col + 1)
	if !inCorner(f.blank.minus(origin)) {
		turn, count := 0, len(ring)
		for _, side := range []point{up, down, left, right} {
			if t, c := f.wayRound(tile, side); c < count && inCorner(tile.plus(side).minus(origin)) {
				turn, count = t, c
			}
		}
		f.goRound(tile, turn, count)
	}
	for c := (corner{point{}, tile.minus(origin), f.blank.minus(origin)}); cornerSteps()[c] != (point{}); {
		step := cornerSteps()[c]
		f.step(step)
		c = c.after(step)
	}
}
