package notation

import (
	"errors"
)

// readGrid reads rows until the next one belongs to another board.
func (p *parser) readGrid() (e entry) {
	grid := gridSoFar{seen: map[int]bool{}}
	line := p.peek().line
	for next := p.peek(); next != nil && !next.isBoard() && !grid.endsBefore(next, p); next = p.peek() {
		if p.take(); e.Err == nil && next.err != nil {
			e.Line, e.Err = next.line, next.err
		}
		if grid.add(next.row()); len(grid.cells)+len(grid.rows) > maxPhraseCells {
			p.ended = true
			return entry{Record: Record{Line: line, Err: errTooLarge}}
		}
	}
	switch {
	case e.Err != nil:
	case len(grid.rows) == 1:
		e = p.entry(line, p.shape, grid.halves()...)
		if e.Err == nil && p.shape.Rows != 1 {
			e.Err = errors.New("this row stands alone, where the other boards are grids")
		}
	default:
		e = p.entry(line, p.shape, grid.group)
	}
	if e.ownRows = false; e.Err == nil {
		p.last = e.Start.Shape()
	}
	return e
}

type gridSoFar struct {
	group
	seen    map[int]bool
	largest int
}

func (g *gridSoFar) add(row []int) {
	g.cells, g.rows = append(g.cells, row...), append(g.rows, len(row))
	for _, tile := range row {
		if tile != empty {
			g.seen[tile], g.largest = true, max(g.largest, tile)
		}
	}
}

// endsBefore reports whether a phrase begins another board. Being complete is not
// enough: the first two rows of "0 1 2/3 4 5/6 7 8" are a board too.
func (g *gridSoFar) endsBefore(next *phrase, p *parser) bool {
	if len(g.rows) == 0 {
		return false
	}
	row, repeats := next.row(), 0
	for _, tile := range row {
		if g.seen[tile] {
			repeats++
		}
	}
	full := len(g.rows) > 1 && len(g.cells) >= g.largest || len(g.rows) == p.shape.Rows
	if p.last.Cols == g.rows[0] && !next.afterGap && (p.head == noHead || p.head == countLine) {
		full = len(g.rows) >= p.last.Rows // with nothing between them, a wrong row must not end a grid
	}
	switch otherLength := next.err != nil || len(row) != g.rows[0]; {
	case next.titled || p.head != noHead && filled(row) == 1 && g.rows[0] > 2:
		return true
	case otherLength && (next.afterGap && len(g.rows) > 1 || p.head != noHead && len(row) <= 2 && next.err == nil):
		return full
	}
	return 2*repeats > filled(row) && (full || next.afterGap || len(g.rows) == 1 && len(row) > 3)
}
