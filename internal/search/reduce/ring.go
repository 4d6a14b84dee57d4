package reduce

// The ring of a tile is the eight points around it. The blank can go along the ring from one side
// of the tile to another, and the tile stays where it is. The points are numbered clockwise:
//
//	0 1 2
//	7 T 3
//	6 5 4

const ringSize = 8

var (
	// ring holds the offset of each point from the tile.
	ring = [ringSize]point{up.plus(left), up, up.plus(right), right, down.plus(right), down, down.plus(left), left}
	// ringNumbers is the drawing above.
	ringNumbers = [3][3]int{{0, 1, 2}, {7, -1, 3}, {6, 5, 4}}
)

// ringNumber returns the number of the point that has an offset from the tile.
func ringNumber(offset point) int { return ringNumbers[offset.row+1][offset.col+1] }

// wrap returns a number modulo ringSize, from 0 to 7 even if it is negative.
func wrap(number int) int { return number & (ringSize - 1) }

// An arc is a way along a ring, from the point where the blank is.
type arc struct {
	rotation int // 1 for clockwise, or -1
	moves    int // or noWay
}

// noWay is more moves than any arc has.
const noWay = ringSize

// shortestArc returns the blank's shortest way around a tile to one side of it, through free points.
// The blank must be in the tile's ring. If both ways are blocked, the arc's moves are noWay.
func (v *lineView) shortestArc(tile, side point) arc {
	from, to := ringNumber(v.blank.minus(tile)), ringNumber(side)
	rotation := 1
	clockwiseMoves := wrap(to - from)
	if clockwiseMoves > ringSize/2 {
		rotation = -1
	}
	for range 2 { // the shorter way, and then the longer
		at := from
		moves := 0
		for at != to && v.isFree(tile.plus(ring[wrap(at+rotation)])) {
			at = wrap(at + rotation)
			moves++
		}
		if at == to {
			return arc{rotation: rotation, moves: moves}
		}
		rotation = -rotation
	}
	return arc{moves: noWay}
}

// followArc moves the blank along an arc around a tile.
func (v *lineView) followArc(tile point, a arc) {
	at := ringNumber(v.blank.minus(tile))
	for range a.moves {
		next := wrap(at + a.rotation)
		v.moveBlank(ring[next].minus(ring[at]))
		at = next
	}
}
