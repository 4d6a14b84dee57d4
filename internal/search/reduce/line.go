package reduce

import "github.com/tilestar/tilestar/puzzle"

// A frame sees the rest of the board turned so that the line to fill is its top
// row. It has at least 3 rows and 2 columns.
type frame struct {
	*Board
	origin         int         // the cell at (0, 0)
	inwards, along puzzle.Move // down and right
	depth, length  int

	placed int // the cells of the top row before this are not to be touched
	blank  point
}

type point struct{ row, col int }

func (p point) plus(q point) point  { return point{p.row + q.row, p.col + q.col} }
func (p point) minus(q point) point { return point{p.row - q.row, p.col - q.col} }

var up, down, left, right = point{-1, 0}, point{1, 0}, point{0, -1}, point{0, 1}

func (f *frame) cell(p point) int {
	return f.origin + p.row*f.offsets[f.inwards] + p.col*f.offsets[f.along]
}

func (f *frame) point(cell int) point {
	cols := f.Shape.Cols
	rows, columns := abs(cell/cols-f.origin/cols), abs(cell%cols-f.origin%cols)
	if f.along == puzzle.Down {
		return point{columns, rows}
	}
	return point{rows, columns}
}

func abs(x int) int { return max(x, -x) }

// find returns where the tile is that belongs in a column of the top row.
func (f *frame) find(col int) point { return f.point(int(f.cellOf[f.cell(point{0, col})])) }

func (f *frame) isFree(p point) bool {
	return uint(p.row) < uint(f.depth) && uint(p.col) < uint(f.length) && (p.row > 0 || p.col >= f.placed)
}

// step moves the blank by a unit.
func (f *frame) step(by point) {
	m := f.inwards
	if by.row == 0 {
		m = f.along
	}
	if by.row+by.col < 0 {
		m = m.Opposite()
	}
	f.move(m)
	f.blank = f.blank.plus(by)
}

func (f *frame) fillLine() error {
	f.blank = f.point(f.Blank)
	last := f.length - 1
	for ; f.placed < last; f.placed++ {
		if err := f.trail.MayGrow(); err != nil {
			return err
		}
		f.carry(f.find(f.placed), point{0, f.placed})
	}
	// The last cell is a dead end, so its tile goes in together with the one before.
	if tile := f.find(last); tile.row > 0 {
		f.carry(tile, point{min(tile.row, 2), max(tile.col, last-1)})
		f.approach(f.find(last))
		f.fillCorner()
	}
	return nil
}

// carry takes a tile to a free cell that is in its row or above.
func (f *frame) carry(tile, target point) {
	if tile != target {
		f.approach(tile)
	}
	for tile != target {
		// Of the two ways nearer, the one that the blank reaches sooner leads along a diagonal.
		way, turn, count := point{}, 0, len(ring)
		for _, w := range [2]point{{sign(target.row - tile.row), 0}, {0, sign(target.col - tile.col)}} {
			if t, c := f.wayRound(tile, w); c < count {
				way, turn, count = w, t, c
			}
		}
		f.goRound(tile, turn, count)
		f.step(point{}.minus(way))
		tile = tile.plus(way)
	}
}

func sign(x int) int { return min(max(x, -1), 1) }

// approach takes the blank to one of the eight cells around a tile.
func (f *frame) approach(tile point) {
	for {
		switch gap := tile.minus(f.blank); {
		case f.blank.row == 0 && gap != down && (f.placed == f.length-1 || gap.col < 0 && tile.row > 0):
			f.step(down) // out of the dead end, or past the placed tiles
		case abs(gap.row) <= 1 && abs(gap.col) <= 1:
			return
		case abs(gap.row) > abs(gap.col):
			f.step(point{sign(gap.row), 0})
		default:
			f.step(point{0, sign(gap.col)})
		}
	}
}

// ring holds the cells around a tile, clockwise, and ringIndex is its inverse.
var (
	ring      = [8]point{{-1, -1}, up, {-1, 1}, right, {1, 1}, down, {1, -1}, left}
	ringIndex = [3][3]int{{0, 1, 2}, {7, -1, 3}, {6, 5, 4}}
)

func placeInRing(offset point) int { return ringIndex[offset.row+1][offset.col+1] }

// wayRound returns the direction and the length of the blank's shortest way
// round a tile to one side of it. If there is none, the length is a whole turn.
func (f *frame) wayRound(tile, side point) (turn, count int) {
	if side == (point{}) {
		return 0, len(ring)
	}
	from, to := placeInRing(f.blank.minus(tile)), placeInRing(side)
	if turn = 1; (to-from)&7 > 4 {
		turn = -1
	}
	for range 2 {
		at := from
		for count = 0; at != to && f.isFree(tile.plus(ring[(at+turn)&7])); count++ {
			at = (at + turn) & 7
		}
		if at == to {
			return turn, count
		}
		turn = -turn
	}
	return 0, len(ring)
}

func (f *frame) goRound(tile point, turn, count int) {
	for at := placeInRing(f.blank.minus(tile)); count > 0; at, count = (at+turn)&7, count-1 {
		f.step(ring[(at+turn)&7].minus(ring[at]))
	}
}
