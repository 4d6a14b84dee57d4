package notation

// The layouts of text that has no header: a size line before each board, a
// board on each line, or grids.

import (
	"errors"
	"fmt"

	"github.com/tilestar/tilestar/puzzle"
)

// The layout is chosen from this many phrases, so that one bad line cannot mislead.
const samplePhrases = 3

// peek returns the phrase i places ahead, or nil.
func (r *Reader) peek(i int) *phrase {
	for len(r.ahead) <= i {
		p, ok := readPhrase(r.lines)
		if !ok {
			return nil
		}
		if p.err != nil || len(p.groups) > 0 {
			r.ahead = append(r.ahead, p)
		}
	}
	return &r.ahead[i]
}

func (r *Reader) take() phrase {
	p := r.ahead[0]
	r.ahead = r.ahead[:copy(r.ahead, r.ahead[1:])]
	return p
}

func (r *Reader) chooseFreeLayout() layout {
	if r.atSizeLine() {
		return r.readSized
	}
	// A whole board on a line has numbers below its length. In a grid, at most half are.
	rows, wholeBoards := 0, 0
	for i := 0; i < samplePhrases && r.peek(i) != nil; i++ {
		if row := r.peek(i).row(); row != nil {
			rows++
			if r.looksWhole(row) {
				wholeBoards++
			}
		}
	}
	if 2*wholeBoards > rows || r.peek(1) == nil {
		return r.readLine
	}
	return r.readGrid
}

func (r *Reader) looksWhole(row []int) bool {
	if shape := r.options.Shape; shape != (puzzle.Shape{}) {
		return len(row) >= shape.Cells()
	}
	small := 0
	for _, tile := range row {
		if tile < len(row) {
			small++
		}
	}
	return 4*small >= 3*len(row) && len(row) > 3
}

// atSizeLine reports whether the next phrase is "N" or "ROWS COLS": one or two
// numbers above a row that is not as short.
func (r *Reader) atSizeLine() bool {
	if r.peek(0) == nil {
		return false
	}
	size := r.peek(0).row()
	if len(size) != 1 && len(size) != 2 || r.peek(1) == nil {
		return false
	}
	return r.peek(1).numbers > len(size) && (len(size) == 1 || r.peek(1).numbers%max(size[1], 1) == 0)
}

// readLine reads a phrase that is a whole board, or a start and its goal.
func (r *Reader) readLine() (Record, bool) {
	if r.peek(0) == nil {
		return Record{}, false
	}
	p, shape := r.take(), r.options.Shape
	switch row, cells := p.row(), shape.Cells(); {
	case p.err != nil:
		return Record{Line: p.line, Err: p.err}, true
	case len(p.groups) > 2:
		return Record{Line: p.line, Err: errors.New("a line holds one board, or a start and a goal, but here are more lists")}, true
	case row != nil && len(row) == 2*cells && puzzle.CheckTiles(row[:cells]) == nil:
		return r.record(p.line, shape, group{tiles: row[:cells]}, group{tiles: row[cells:]}), true
	}
	return r.record(p.line, shape, p.groups...), true
}

// readGrid reads rows until the next one belongs to another board.
func (r *Reader) readGrid() (Record, bool) {
	if first := r.peek(0); first == nil || first.isBoard() {
		return r.readLine()
	}
	var grid gridSoFar
	record := Record{Line: r.peek(0).line}
	for p := r.peek(0); p != nil && !p.isBoard() && !grid.endsBefore(p, r.options.Shape); p = r.peek(0) {
		if p := r.take(); record.Err == nil && p.err != nil {
			record.Line, record.Err = p.line, p.err
			grid.add(nil)
		} else if grid.add(p.row()); len(grid.tiles) > puzzle.MaxCells {
			r.stop()
			return Record{Line: record.Line, Err: errTooLarge}, true
		}
	}
	if record.Err != nil {
		return record, true
	}
	return r.record(record.Line, r.options.Shape, grid.group), true
}

// isBoard reports whether a phrase has rows or lists of its own, and so cannot be a row of a grid.
func (p *phrase) isBoard() bool { return p.numbers > 0 && p.err == nil && p.row() == nil }

// stop gives up on the rest of the input.
func (r *Reader) stop() { r.ahead, r.lines.held, r.lines.stopped = nil, nil, true }

type gridSoFar struct {
	group
	seen    map[int]bool
	largest int
}

func (g *gridSoFar) add(row []int) {
	if g.seen == nil {
		g.seen = map[int]bool{}
	}
	g.tiles, g.rows = append(g.tiles, row...), append(g.rows, len(row))
	for _, tile := range row {
		g.seen[tile], g.largest = true, max(g.largest, tile)
	}
}

// endsBefore reports whether p begins another board. Being complete is not
// enough: the first two rows of "0 1 2/3 4 5/6 7 8" are a board too.
func (g *gridSoFar) endsBefore(p *phrase, shape puzzle.Shape) bool {
	if len(g.rows) == 0 {
		return false
	}
	row, repeats := p.row(), 0
	for _, tile := range row {
		if g.seen[tile] {
			repeats++
		}
	}
	full := len(g.rows) > 1 && len(g.tiles) > g.largest || len(g.rows) == shape.Rows
	if p.afterGap && len(g.rows) > 1 && (p.err != nil || len(row) != g.rows[0]) {
		return full
	}
	return 2*repeats > len(row) && (full || p.afterGap)
}

// readSized reads a size line and the board below it.
func (r *Reader) readSized() (Record, bool) {
	if r.peek(0) == nil {
		return Record{}, false
	}
	head := r.take()
	record, size := Record{Line: head.line}, head.row()
	if len(size) != 1 && len(size) != 2 {
		r.stop()
		record.Err = errors.New("more follows the board than its size line allows")
		return record, true
	}
	shape := puzzle.Shape{Rows: size[0], Cols: size[len(size)-1]}
	if record.Err = r.statedShape(shape); record.Err != nil {
		r.stop()
		return record, true
	}

	var body group
	for len(body.tiles) < shape.Cells() && r.peek(0) != nil {
		p := r.take()
		if p.err != nil {
			r.stop()
			return Record{Line: p.line, Err: p.err}, true
		}
		for _, g := range p.groups {
			body.tiles, body.rows = append(body.tiles, g.tiles...), append(body.rows, g.rows...)
		}
	}
	if len(body.tiles) != shape.Cells() || len(body.rows) > 1 && body.rows[0] != shape.Cols {
		r.stop()
		record.Err = fmt.Errorf("the size line says %v, but the rows below it do not make that shape", shape)
		return record, true
	}
	return r.record(head.line, shape, body), true
}
