package notation

// The lines of one or two numbers above boards: a size, a count or an index.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// A head is the meaning of one such line.
type head uint8

const (
	noHead   head = iota
	sizeHead      // the side of a square, or rows and columns
	rowsHead
	colsHead
	countHead   // the number of boards
	indexHead   // the board's own number
	columnsHead // 0, 1, 2 and so on, as pandas writes above a grid
	unexplainedHead
)

// heads says what such lines an input has.
type heads struct {
	top  []head // before the first board
	each head   // before any board
	note string
}

// sizeHeads is a size at the top, and perhaps another above any later board.
var sizeHeads = &heads{top: []head{sizeHead}, each: sizeHead, note: "the first line is read as the size of the board"}

// knownHeads are the ways to explain the numbers above boards, the commonest first.
var knownHeads = []*heads{
	sizeHeads,
	{top: []head{countHead}, note: "the first line is read as the number of boards"},
	{each: indexHead, note: indexNote},
	{
		top: []head{countHead, sizeHead}, each: sizeHead,
		note: "the first line is read as the number of boards (a count), and the next as a size",
	},
	{
		top: []head{countHead}, each: indexHead,
		note: "the first line is read as the number of boards, and the number before each as its id",
	},
	{
		top:  []head{sizeHead, countHead},
		note: "the first line is read as the size of the boards, and the next as their number",
	},
	{top: []head{rowsHead, colsHead}, note: "the first two lines are read as the size: the rows, then the columns"},
}

var numberedColumns = &heads{top: []head{columnsHead}, note: "the first line is read as the numbers of the columns"}

// unexplainedHeads passes over any such lines. It is never chosen, but it shows what else is wrong with an input.
var unexplainedHeads = &heads{each: unexplainedHead}

const indexNote = "the number before each board is read as its id"

var numberLine = regexp.MustCompile(`^[\s\pZ,;|"'(\[]*(-?\d+)(?:(?:[\s\pZ,;|"']+|\s*[xX×]\s*)(\d+))?[\s\pZ,;|"')\].:]*((#|//).*)?$`)

// numbersAbove returns the numbers of a line that has just one or two. Otherwise it returns nil.
func numbersAbove(text string) (numbers []int) {
	const longest = 200
	if len(text) > longest {
		return nil
	}
	found := numberLine.FindStringSubmatch(text)
	if found == nil {
		return nil
	}
	// What follows a # may be the rest of a row.
	comment := found[3]
	mayBeCells := !hasWords(comment) && (strings.ContainsFunc(comment, isSeparator) || len(strings.Fields(comment)) > 3)
	if mayBeCells {
		return nil
	}
	for _, word := range found[1:3] {
		if number, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// numbersColumns reports whether a line is 0, 1, 2 and so on.
func numbersColumns(text string) bool {
	count := 0
	for field := range strings.FieldsFuncSeq(text, isFiller) {
		if field != strconv.Itoa(count) {
			return false
		}
		count++
	}
	return count > 1
}

// headState is what the heads have said so far.
type headState struct {
	size        puzzle.Shape
	sizeNumbers int // on the first size line; the later ones have no more
	count       int
	index       int
	unexplained []string
}

var errHeadMissing = errors.New("a number should stand here, as before the other boards")

// readHeads reads the lines of numbers before the next board, and returns its id if they give one.
func (p *plainParser) readHeads() (id string, err error) {
	all := p.reading.heads
	if p.boards == 0 {
		for _, h := range all.top {
			if !p.takeHead(h) {
				return "", errHeadMissing
			}
		}
	}
	switch all.each {
	case sizeHead:
		if p.boards > 0 {
			p.takeHead(sizeHead) // Without a size of its own, a board has the last one.
		}
	case indexHead:
		if !p.takeHead(indexHead) {
			return "", errHeadMissing
		}
		id = strconv.Itoa(p.heads.index)
	case unexplainedHead:
		for len(p.heads.unexplained) < sampleRecords && p.takeHead(unexplainedHead) {
		}
	}
	if p.heads.size == (puzzle.Shape{}) && !slices.Contains(all.top, sizeHead) {
		return id, nil
	}
	if p.phrases.peek() == nil && !p.phrases.source.isCut {
		return "", errors.New("no board follows this number")
	}
	return id, p.checkShape(p.heads.size)
}

// takeHead takes the next phrase if it can be a head of some kind.
func (p *plainParser) takeHead(h head) bool {
	next := p.phrases.peek()
	if next == nil || next.isSpread {
		return false
	}
	if h == columnsHead { // The reading is tried only where the first line is that.
		return p.phrases.take() != nil
	}
	numbers := numbersAbove(next.text)
	state := &p.heads
	if state.sizeNumbers == 0 && (h == sizeHead || h == unexplainedHead) {
		state.sizeNumbers = len(numbers)
	}
	mayBePair := (h == sizeHead || h == unexplainedHead) && state.sizeNumbers == 2
	isWrongPair := len(numbers) == 2 && (!mayBePair || hasHole(next.row()))
	lacksFirstCell := len(next.row()) == 3 && len(numbers) == 2 && next.row()[0] == emptyCell
	mayBeBadRow := h == unexplainedHead && (next.hidden.line == next.number || lacksFirstCell)
	if len(numbers) == 0 || isWrongPair || mayBeBadRow {
		return false
	}
	switch number := numbers[0]; h {
	case sizeHead:
		state.size = puzzle.Shape{Rows: number, Cols: numbers[len(numbers)-1]}
	case rowsHead:
		state.size.Rows = number
	case colsHead:
		state.size.Cols = number
	case countHead:
		state.count = number
	case indexHead:
		countsUp := p.boards == 0 && (number == 0 || number == 1) || p.boards > 0 && number > state.index
		if !countsUp {
			return false
		}
		state.index = number
	case unexplainedHead:
		state.unexplained = append(state.unexplained, strings.TrimFunc(next.text, isFiller))
	}
	p.phrases.take()
	// A label above the numbers is the label of their board.
	if board := p.phrases.peek(); board != nil && board.label.text == "" {
		board.label = next.label
	}
	return true
}

// hasHole reports whether a row is two numbers with an empty cell between them, and so no size.
func hasHole(row []int) bool { return len(row) == 3 && row[1] == emptyCell }

// checkCount compares the boards so far with the count, given the phrase that would begin another.
func (p *plainParser) checkCount(next *phrase) (Record, bool) {
	if p.reading.heads == nil || !slices.Contains(p.reading.heads.top, countHead) || p.phrases.source.isCut {
		return Record{}, true
	}
	count := p.heads.count
	if p.options.Pairs && p.boards > count { // The count may be of pairs.
		count *= 2
	}
	switch {
	case next == nil && p.boards != count:
		err := fmt.Errorf("the count at the top is %d, but the input ends after %d", count, p.boards)
		return Record{Line: p.phrases.source.lines.number, Err: err}, false
	case next != nil && p.boards >= count && !(p.options.Pairs && p.boards == p.heads.count):
		err := fmt.Errorf("the count at the top is %d, but more boards follow; they are not read", count)
		return Record{Line: next.number, Err: err}, false
	}
	return Record{}, true
}
