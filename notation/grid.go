package notation

// Grids: boards that have a line for each row.

import (
	"errors"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/tilestar/tilestar/puzzle"
)

// A grid is the rows of a board so far.
type grid struct {
	list
	lines   []string
	largest int
	filled  int   // cells that are not empty
	width   int   // of its longest row
	gaps    []int // the rows that have an empty line before them
	hidden  hidden
}

// mayBeRow reports whether a phrase is a row of a grid, or a bad line that may be one.
func (ph *phrase) mayBeRow() bool { return ph.row() != nil || ph.err != nil && !ph.isSpread }

// readGrid reads rows until the next one belongs to another board.
func (p *plainParser) readGrid() entry {
	first := p.phrases.peek()
	g := grid{list: list{line: first.number, role: first.role()}}
	clear(p.seen)
	for next := first; next != nil && next.mayBeRow() && !p.endsBefore(&g, next); next = p.phrases.peek() {
		p.addRow(&g, p.phrases.take())
		if len(g.cells) > maxTokens/2 {
			p.ended = true
			return entry{Record: Record{Line: first.number, Err: errTooLarge}}
		}
	}
	g.hidden.join(p.phrases.hiddenBelow)

	e := p.gridEntry(&g, first)
	g.hidden.blame(&e, g.list)
	if e.Start.Shape() != p.lastGrid { // A grid like the last one lacks no row.
		first.above.blame(&e)
		p.phrases.proseBelow.blame(&e)
	}
	if e.Err == nil {
		p.lastGrid = e.Start.Shape()
	}
	e.showsShape = false // More rows might have followed.
	return e
}

func (p *plainParser) addRow(g *grid, ph *phrase) {
	if ph.afterGap && len(g.rows) > 0 {
		g.gaps = append(g.gaps, len(g.rows))
	}
	g.lines = append(g.lines, ph.text)
	g.hidden.join(ph.hidden)
	if ph.err != nil {
		g.addRows(list{cells: []int{badCell}, rows: []int{1}, line: ph.number, err: ph.err})
		g.filled++
		return
	}
	g.isNamed = g.isNamed || ph.lists[0].isNamed
	g.addRows(ph.lists[0])
	g.filled += filled(ph.row())
	g.width = max(g.width, len(ph.row()))
	for _, cell := range ph.row() {
		if cell != emptyCell && cell != badCell {
			p.seen[cell] = true
			g.largest = max(g.largest, cell)
		}
	}
}

// endsBefore reports whether a row begins another board. It is not enough that the grid is complete,
// since the first two rows of "0 1 2/3 4 5/6 7 8" are a board too.
func (p *plainParser) endsBefore(g *grid, next *phrase) bool {
	if len(g.rows) == 0 {
		return false
	}
	if next.label.text != "" || next.role() != noRole {
		return true
	}
	row := next.row()
	width := g.width
	repeats := 0
	for _, cell := range row {
		if p.seen[cell] {
			repeats++
		}
	}

	// An empty line ends a block of rows, unless what follows carries on, as the layers of a cube do.
	if next.afterGap && len(g.rows) > 1 && !g.isDoubleSpaced() {
		if g.isColumn() { // The empty line may be its blank.
			return repeats > 0 || slices.ContainsFunc(g.cells, isBlankCell)
		}
		isInBatch := p.lastGrid != puzzle.Shape{}
		hasFault := g.err != nil || g.hidden.others > 0 || len(row) != width || slices.Contains(row, badCell)
		return repeats > 0 || hasFault || isInBatch
	}

	hasHeads := p.reading.heads != nil && p.reading.heads.each != noHead
	isFull := len(g.rows) > 1 && len(g.cells) >= g.largest || len(g.rows) == p.shape().Rows && width > 1
	if width == 1 {
		_, isSquare := flatShape(len(g.cells))
		isFull = isFull && (isSquare || len(g.cells) == p.shape().Cells())
	} else if p.lastGrid.Cols == width && !next.afterGap && !hasHeads {
		// With nothing between the boards, a wrong row must not end one early or late.
		isFull = len(g.rows) >= p.lastGrid.Rows
	}
	if hasHeads && len(row) != width && numbersAbove(next.text) != nil {
		isTooShortForRow := filled(row) == 1 && width > 2 && next.hidden.line != next.number
		return isFull && len(g.rows) >= p.heads.size.Rows || isTooShortForRow
	}
	if next.afterGap && len(row) != width && len(g.rows) > 1 {
		return isFull
	}
	mayBeFlatBoards := len(g.rows) == 1 && len(row) > 3
	beginsAnother := 2*repeats > filled(row) && (isFull || next.afterGap || mayBeFlatBoards)
	return beginsAnother && (next.afterGap || !g.carriesOnPair(row))
}

// carriesOnPair reports whether a row carries on two boards that stand side by side. Its numbers then repeat
// those of the grid, but each half has none twice.
func (g *grid) carriesOnPair(row []int) bool {
	const mostCells = 1 << 10 // Nobody lays out larger boards so, and each row would look at them all.
	if len(g.cells) > mostCells || len(row) != g.width || countFaults(row) == 0 {
		return false
	}
	soFar := g.withoutPadding(true)
	isOneBoard := len(g.rows) > 1 && distinct(soFar.cells) >= len(soFar.cells)-1 // with at most one slip
	if isOneBoard {
		return false
	}
	whole := list{cells: slices.Concat(g.cells, row), rows: append(slices.Clone(g.rows), len(row))}
	left, right, ok := whole.withoutPadding(true).halves()
	return ok && distinct(left.cells) == len(left.cells) && distinct(right.cells) == len(right.cells)
}

// isDoubleSpaced reports whether an empty line stands between each two rows.
func (g *grid) isDoubleSpaced() bool { return len(g.gaps) == len(g.lines)-1 }

func (p *plainParser) gridEntry(g *grid, first *phrase) entry {
	switch {
	case len(g.rows) == 1:
		return p.loneRowEntry(g, first)
	case g.isColumn() && !isBoxed(first.text) && (len(g.rows) >= smallestBoard || p.shape() != puzzle.Shape{}):
		g.flattenColumn()
		p.notes.add("a column of numbers is read as a flat list, row by row")
	default:
		g.fillGap()
	}
	if start, goal, ok := p.asPair(g.sideBySide()); ok {
		return p.pairEntry(first.number, p.shape(), start, goal)
	}
	e := p.entry(first.number, p.shape(), g.list)
	if e.Err == nil && len(g.gaps) > 0 && !g.isDoubleSpaced() {
		p.notes.addf("line %d: blocks of rows with empty lines between them are joined into one board of %v; "+
			"layers of a cube are not read as such", first.number, e.Start.Shape())
	}
	return e
}

// isColumn reports whether each row has one cell, apart from padding.
func (g *grid) isColumn() bool { return len(g.rows) > 1 && g.filled == len(g.rows) }

// flattenColumn makes a column into a flat list. A spreadsheet saves its empty cell as an empty line.
func (g *grid) flattenColumn() {
	g.list = g.withoutPadding(true)
	if len(g.gaps) == 1 && !slices.ContainsFunc(g.cells, isBlankCell) {
		g.cells = slices.Insert(g.cells, g.gaps[0], emptyCell)
		g.gaps = nil
	}
	g.flatten()
}

// loneRowEntry reads a row that no other joins. Among grids it is a board only if something marks it as one.
func (p *plainParser) loneRowEntry(g *grid, first *phrase) entry {
	var e entry
	if start, goal, ok := p.asPair(g.split()); ok {
		e = p.pairEntry(first.number, p.shape(), start, goal)
	} else {
		e = p.entry(first.number, p.shapeFor(g.list), g.list)
	}
	isMarked := g.role != noRole || g.isNamed || p.shape().Rows == 1
	if e.Err == nil && !isMarked {
		e.fail(errors.New("this row stands alone, where the other boards are grids"))
	}
	return e
}

var digitRun = regexp.MustCompile(`\d+`)

// fillGap puts an empty cell in the one short row of a grid that has no blank, if the other
// rows are aligned and that row has spaces under just one of their columns.
func (g *grid) fillGap() {
	width := slices.Max(g.rows)
	short := slices.Index(g.rows, width-1)
	if short < 0 || len(g.cells) != width*len(g.rows)-1 || slices.Min(g.cells) <= 0 {
		return
	}
	// A column is aligned at the first digits of its numbers, or at the last.
	for _, edge := range []int{0, 1} {
		if col := g.gapAt(short, edge); col >= 0 {
			g.cells = slices.Insert(g.cells, short*width+col, emptyCell)
			g.rows[short] = width
			return
		}
	}
}

// gapAt returns the column that the short row leaves out, or -1 if the rows are not aligned at that edge.
func (g *grid) gapAt(short, edge int) int {
	columns := edgesOf(g.lines[(short+1)%len(g.lines)], edge)
	for row, text := range g.lines {
		if row != short && !slices.Equal(edgesOf(text, edge), columns) {
			return -1
		}
	}
	own := edgesOf(g.lines[short], edge)
	if len(own) != g.rows[short] || len(columns) != len(own)+1 {
		return -1
	}
	chars := []rune(g.lines[short])
	for col, place := range columns {
		// A row that just ends early may have lost any of its cells.
		isSpaceThere := place < len(chars) && chars[place] == ' '
		if isSpaceThere && slices.Equal(own[:col], columns[:col]) && slices.Equal(own[col:], columns[col+1:]) {
			return col
		}
	}
	return -1
}

// edgesOf returns where in a line each number has its first digit (edge 0) or its last (edge 1), in characters.
func edgesOf(text string, edge int) (places []int) {
	counted := 0
	chars := 0
	for _, span := range digitRun.FindAllStringIndex(text, -1) {
		at := span[edge] - edge
		chars += utf8.RuneCountInString(text[counted:at])
		counted = at
		places = append(places, chars)
	}
	return places
}
