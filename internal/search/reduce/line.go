package reduce

import "github.com/tilestar/tilestar/puzzle"

// A lineView shows the unsolved rectangle turned or mirrored, so that the line to be placed is its
// top row. One piece of code then serves all four sides. A view has at least 3 rows and 2 columns.
type lineView struct {
	state      *State
	origin     int         // the cell of the board that is the view's top left point
	downMove   puzzle.Move // the move on the board that goes down in the view
	rightMove  puzzle.Move // and the one that goes right
	rows, cols int

	placed int // the number of tiles at the left of the top row that are in place, and must stay there
	blank  point
}

// A point is a cell of a view, or the offset from one such cell to another.
type point struct{ row, col int }

func (p point) plus(q point) point  { return point{row: p.row + q.row, col: p.col + q.col} }
func (p point) minus(q point) point { return point{row: p.row - q.row, col: p.col - q.col} }
func (p point) opposite() point     { return point{row: -p.row, col: -p.col} }

// The four steps from a point to its neighbours.
var (
	up    = point{row: -1}
	down  = point{row: 1}
	left  = point{col: -1}
	right = point{col: 1}

	directions = [4]point{up, down, left, right}
)

// cellAt returns the cell of the board that the view shows at a point.
func (v *lineView) cellAt(p point) int {
	return v.origin + p.row*v.state.offsets[v.downMove] + p.col*v.state.offsets[v.rightMove]
}

// pointAt is the inverse of cellAt.
func (v *lineView) pointAt(cell int) point {
	boardCols := v.state.problem.Shape.Cols
	rows := abs(cell/boardCols - v.origin/boardCols)
	cols := abs(cell%boardCols - v.origin%boardCols)
	if v.rightMove == puzzle.Down { // the line is a column of the board
		return point{row: cols, col: rows}
	}
	return point{row: rows, col: cols}
}

// findTile returns where the tile is that belongs in a column of the top row.
func (v *lineView) findTile(col int) point {
	tile := v.cellAt(point{col: col}) // a tile is named after its home
	return v.pointAt(int(v.state.cellOf[tile]))
}

// isFree reports whether the blank may go to a point.
func (v *lineView) isFree(p point) bool {
	// As a uint, a negative number is too large.
	inside := uint(p.row) < uint(v.rows) && uint(p.col) < uint(v.cols)
	return inside && (p.row > 0 || p.col >= v.placed)
}

// moveBlank moves the blank by one of the four directions.
func (v *lineView) moveBlank(direction point) {
	m := v.downMove
	if direction.row == 0 {
		m = v.rightMove
	}
	upOrLeft := direction.row+direction.col < 0
	if upOrLeft {
		m = m.Opposite()
	}
	v.state.move(m)
	v.blank = v.blank.plus(direction)
}

// fillTopRow puts the tiles of the top row in place from left to right, or returns the limit that it ran into.
func (v *lineView) fillTopRow() error {
	v.blank = v.pointAt(v.state.problem.Blank)
	lastCol := v.cols - 1
	for v.placed < lastCol {
		if err := v.state.builder.MayGrow(); err != nil {
			return err
		}
		v.moveTile(v.findTile(v.placed), point{col: v.placed})
		v.placed++
	}

	// The last cell is a dead end, so its tile cannot be moved there like the others; see corner.go.
	lastTile := v.findTile(lastCol)
	if lastTile.row > 0 {
		nearestInCorner := point{row: min(lastTile.row, cornerRows-1), col: max(lastTile.col, v.cols-cornerCols)}
		v.moveTile(lastTile, nearestInCorner)
		v.bringBlankTo(v.findTile(lastCol))
		v.fillCorner()
	}
	return nil
}

// moveTile takes the tile at one point to a free point that is in its row or above it. For each
// step, the blank goes around the tile to the side where the tile is to go, and they change places.
func (v *lineView) moveTile(tile, target point) {
	if tile == target {
		return
	}
	v.bringBlankTo(tile)
	for tile != target {
		// Up to two directions lead nearer, and the blank takes the one whose side it reaches sooner.
		// So the tile goes in them by turns, along a diagonal, which takes the fewest moves.
		vertical := point{row: sign(target.row - tile.row)}
		horizontal := point{col: sign(target.col - tile.col)}
		var direction point
		shortest := arc{moves: noWay}
		for _, side := range [2]point{vertical, horizontal} {
			if side == (point{}) {
				continue
			}
			if a := v.shortestArc(tile, side); a.moves < shortest.moves {
				direction = side
				shortest = a
			}
		}
		v.followArc(tile, shortest)
		v.moveBlank(direction.opposite())
		tile = tile.plus(direction)
	}
}

// bringBlankTo takes the blank to one of the eight points around a tile. It moves neither
// that tile nor those that are placed.
func (v *lineView) bringBlankTo(tile point) {
	for {
		toTile := tile.minus(v.blank)
		switch {
		case v.blank.row == 0 && v.mustLeaveTopRow(tile):
			v.moveBlank(down)
		case abs(toTile.row) <= 1 && abs(toTile.col) <= 1:
			return
		case abs(toTile.row) > abs(toTile.col):
			v.moveBlank(point{row: sign(toTile.row)})
		default:
			v.moveBlank(point{col: sign(toTile.col)})
		}
	}
}

// mustLeaveTopRow reports whether the blank, which is in the top row, has to go down on its way to a tile.
func (v *lineView) mustLeaveTopRow(tile point) bool {
	if tile == v.blank.plus(down) {
		return false // that would move the tile
	}
	inDeadEnd := v.placed == v.cols-1
	mayMeetPlacedTiles := tile.col < v.blank.col && tile.row > 0
	return inDeadEnd || mayMeetPlacedTiles
}

func abs(x int) int { return max(x, -x) }

func sign(x int) int { return min(max(x, -1), 1) }
