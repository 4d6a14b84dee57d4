package notation

// A row whose cells are mostly words, such as "six seven 8", looks like a title. Without it the other rows
// may still be a board, but a smaller one. So prose that touches a grid is checked against that grid.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen " +
	"fourteen fifteen")

// A proseRow is a line of prose, taken as a row of cells.
type proseRow struct {
	line       int
	width      int
	numbers    []int  // in digits or in words
	firstWord  string // It is the cell to blame.
	plainWords int    // that are no numbers
}

// newProseRow returns the zero proseRow for a line that is punctuated as no row is, such as "Test case 9:".
func newProseRow(line int, tokens []token) proseRow {
	row := proseRow{line: line}
	for _, t := range tokens {
		switch t.kind {
		case separatorToken:
			continue
		case numberToken:
			row.numbers = append(row.numbers, t.value)
		case wordToken:
			row.addWord(t.text)
		case blankToken:
		default:
			return proseRow{}
		}
		row.width++
	}
	return row
}

func (r *proseRow) addWord(word string) {
	if r.firstWord == "" {
		r.firstWord = word
	}
	if number := slices.Index(numberWords, strings.ToLower(word)); number >= 0 {
		r.numbers = append(r.numbers, number)
	} else {
		r.plainWords++
	}
}

// carriesOn reports whether the line has the width of a board, and a tile that one more row would bring.
func (r *proseRow) carriesOn(shape puzzle.Shape) bool {
	isNextTile := func(number int) bool { return shape.Cells() <= number && number < shape.Cells()+shape.Cols }
	// "Test case 10" above a 3x3 is far likelier than a 4x3 with two bad cells in one row.
	isTitleOfSquare := shape.Rows == shape.Cols && r.plainWords > 1
	return !isTitleOfSquare && r.width == shape.Cols && slices.ContainsFunc(r.numbers, isNextTile)
}

// blame makes an entry a bad one if the line is a row of its board.
func (r *proseRow) blame(e *entry) {
	if e.Err != nil || !r.carriesOn(e.Start.Shape()) {
		return
	}
	e.fail(fmt.Errorf("%w (if the line is a title and not a row, end it with a colon)", notATile(r.firstWord)))
	e.Line = r.line
	e.cells += r.width
	e.faults = 1
}
