package notation

// A list of cells, and the rules that say whether lists are the rows of one board or boards of their own.

import (
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// A cell is a number from 0 up, or one of these.
const (
	minusOne  = -1 - iota
	markCell  // a mark for the blank, such as x
	dashCell  // also a mark for the blank, unless dashes stand between all the cells
	emptyCell // a field with nothing in it: the blank, or padding
	badCell   // a word that is no tile
)

// Where the reader has to assume something, it takes no board of fewer cells than this.
const smallestBoard = 4

// A list is the cells of what may be one board.
type list struct {
	cells    []int
	rows     []int        // their lengths
	hasSlash bool         // A slash ends a row, so even a single row or column is not a flat list.
	wrap     int          // the cells on each line, if one pair of brackets holds several such lines
	stated   puzzle.Shape // by the arguments of a call, such as reshape

	name    string
	isNamed bool // by a sign such as "="
	role    role
	line    int   // of its first bad cell, or else of its first cell
	err     error // for its first bad cell
}

// filled returns the number of cells that are not empty.
func filled(cells []int) (count int) {
	for _, cell := range cells {
		if cell != emptyCell {
			count++
		}
	}
	return count
}

func isBlankCell(cell int) bool {
	return cell == 0 || cell == minusOne || cell == markCell || cell == dashCell
}

func (l list) isColumn() bool { return len(l.rows) > 1 && len(l.rows) == len(l.cells) }

func (l list) isRagged() bool { return len(l.rows) > 1 && slices.Min(l.rows) != slices.Max(l.rows) }

// isFlat reports whether a list says nothing of its shape.
func (l list) isFlat() bool { return len(l.rows) == 1 && !l.hasSlash && l.stated == puzzle.Shape{} }

func (l *list) flatten() {
	l.rows = []int{len(l.cells)}
	l.hasSlash = false
}

// addRows appends the rows of another list.
func (l *list) addRows(other list) {
	l.cells = append(l.cells, other.cells...)
	l.rows = append(l.rows, other.rows...)
	if l.err == nil && other.err != nil {
		l.err = other.err
		l.line = other.line
	}
}

// keep returns a list with only the cells that pass a test, which is given their index and column.
func (l list) keep(test func(i, col int) bool) list {
	kept := l
	kept.cells = nil
	kept.rows = nil
	i := 0
	for _, length := range l.rows {
		before := len(kept.cells)
		for col := range length {
			if test(i, col) {
				kept.cells = append(kept.cells, l.cells[i])
			}
			i++
		}
		if len(kept.cells) > before {
			kept.rows = append(kept.rows, len(kept.cells)-before)
		}
	}
	return kept
}

// withoutPadding drops the empty cells that cannot be the blank. That is all of them if the list has another
// blank. Otherwise it is the empty columns of a grid, or the spare ones at the end of a single row.
func (l list) withoutPadding(hasBlank bool) list {
	first := slices.Index(l.cells, emptyCell)
	switch {
	case first < 0:
		return l
	case hasBlank:
		return l.keep(func(i, _ int) bool { return l.cells[i] != emptyCell })
	case len(l.rows) == 1:
		end := len(l.cells)
		for end > first+1 && l.cells[end-1] == emptyCell {
			end--
		}
		return l.keep(func(i, _ int) bool { return i < end })
	}
	isUsed := make([]bool, slices.Max(l.rows))
	rest := l.cells
	for _, length := range l.rows {
		for col, cell := range rest[:length] {
			isUsed[col] = isUsed[col] || cell != emptyCell
		}
		rest = rest[length:]
	}
	return l.keep(func(_, col int) bool { return isUsed[col] })
}

// distinct returns how many different values some cells have.
func distinct(cells []int) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }

// repeatsItself reports whether the rows of a list are too alike to be one board: two boards
// share all their numbers, while two rows share none but by a slip.
func (l *list) repeatsItself() bool {
	return l.rows[0] >= smallestBoard && 4*distinct(l.cells) <= 3*filled(l.cells)
}

// joinRows makes one list of several that stand side by side, if they are the rows of one board.
func joinRows(lists []list) []list {
	if len(lists) < 2 {
		return lists
	}
	whole := lists[0]
	whole.cells = append(make([]int, 0, min(len(lists)*len(whole.cells), maxTokens)), whole.cells...)
	whole.rows = append(make([]int, 0, len(lists)), whole.rows...)
	for i, l := range lists {
		if len(l.rows) > 1 || i > 0 && l.role != noRole {
			return lists
		}
		if i > 0 {
			whole.addRows(l)
		}
	}
	if whole.repeatsItself() {
		return lists
	}
	return []list{whole}
}

// split returns the boards in a list that has no brackets to part them. That is one for each row
// if the rows repeat one another, or two if it begins with a whole board and has about as much again.
func (l list) split() []list {
	// A board's largest number is nearly its number of cells, so most lists end here.
	largest := slices.Max(l.cells)
	if len(l.cells) < smallestBoard || 3*largest > 2*len(l.cells) {
		return []list{l}
	}
	if len(l.rows) > 2 && largest <= l.rows[0] && l.repeatsItself() {
		return l.eachRow()
	}
	whole := l.withoutPadding(true)
	size := largest + 1
	if !slices.ContainsFunc(whole.cells, isBlankCell) {
		size = largest // The largest number is the blank.
	}
	rest := len(whole.cells) - size
	if size < 2 || 2*rest < size || rest > size+1 || distinct(whole.cells[:size]) < size {
		return []list{l}
	}
	whole.hasSlash = false
	second := whole.keep(func(i, _ int) bool { return i >= size })
	second.name = ""
	second.isNamed = false
	second.role = noRole
	return []list{whole.keep(func(i, _ int) bool { return i < size }), second}
}

// sideBySide returns the left and the right half of a grid, if the left one is a whole board. Otherwise it is nil.
func (l list) sideBySide() []list {
	if 2*slices.Max(l.cells) > len(l.cells) {
		return nil
	}
	left, right, ok := l.withoutPadding(slices.ContainsFunc(l.cells, isBlankCell)).halves()
	if !ok || distinct(left.cells) < len(left.cells) {
		return nil
	}
	right.isNamed = false
	right.role = noRole
	return []list{left, right}
}

// halves cuts a grid down the middle, if each half could be a board.
func (l list) halves() (left, right list, ok bool) {
	if len(l.rows) < 2 || l.rows[0] < 4 || l.rows[0]%2 == 1 || l.isRagged() {
		return list{}, list{}, false
	}
	middle := l.rows[0] / 2
	left = l.keep(func(_, col int) bool { return col < middle })
	right = l.keep(func(_, col int) bool { return col >= middle })
	return left, right, true
}

func (l list) eachRow() (rows []list) {
	rest := l.cells
	for _, length := range l.rows {
		row := list{cells: rest[:length], rows: []int{length}, line: l.line}
		if slices.Contains(row.cells, badCell) {
			row.err = l.err
		}
		rows = append(rows, row)
		rest = rest[length:]
	}
	return rows
}
