package notation

// Some puzzles draw a wall as #, which also begins a comment. Its own line may show that a # is a cell.
// Otherwise it begins a comment, but one with no words in it must not carry on the board beside it.

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/tilestar/tilestar/puzzle"
)

var errWall = errors.New(`"#" stands where a cell should: walls are not read, and the blank is 0`)

// isWall reports whether the # that text begins with is punctuated as a cell, given the tokens before it.
func isWall(text string, before []token) bool {
	const mostChars = 1000 // More says no more, and would be looked at again for each #.
	rest := text[1:min(len(text), mostChars)]
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	adjacent, _ := utf8.DecodeRuneInString(rest)
	previous := lastOf(before)
	isInList := previous.isCell() || previous.kind == openToken || previous.kind == separatorToken ||
		previous.kind == slashToken || previous.text == "#"
	switch {
	case strings.TrimSpace(rest) == "":
		return previous.kind == separatorToken && tokenAt(before, len(before)-2).isCell()
	case next == '\t' && (hasWords(rest) || previous.kind != separatorToken && len(before) > 0):
		return false
	case isSeparator(next) || next == '/' || isQuote(adjacent) && isInList:
		return isInList || !hasWords(rest) && strings.ContainsAny(rest, digitChars)
	}
	closes := func(pair string) bool { return strings.Count(rest, pair[1:]) > strings.Count(rest, pair[:1]) }
	closesList := closes("[]") || closes("()") || closes("{}")
	return isInList && (strings.ContainsRune(closers, adjacent) || closesList && !hasWords(rest))
}

// hidden is what the wordless comments in and around a board would hold if each # were a cell.
type hidden struct {
	line    int // of the first
	numbers []int
	others  int // cells that are no numbers: the walls, and a mark for the blank
}

func (h *hidden) add(line int, comment string) {
	comment, _, _ = strings.Cut(comment, "//")
	if !strings.HasPrefix(comment, "#") || hasWords(comment) || len(h.numbers) > puzzle.MaxCells {
		return
	}
	tokens, _, _ := tokenize(nil, strings.ReplaceAll(comment, "#", " ")) // What is past a limit is no board.
	more := hidden{line: line, others: strings.Count(comment, "#")}
	for _, t := range tokens {
		if t.kind == numberToken {
			more.numbers = append(more.numbers, t.value)
		} else if t.kind == blankToken {
			more.others++
		}
	}
	isRule := strings.Contains(comment, "###")
	if !isRule {
		h.join(more)
	}
}

func (h *hidden) join(more hidden) {
	if h.line == 0 {
		h.line = more.line
	}
	h.numbers = append(h.numbers, more.numbers...)
	h.others += more.others
}

// carriesOn reports whether the comments are part of a list, given the board that it makes without them, if any.
// Their numbers must be tiles that the list lacks. If those are few, they must also fill out its shape.
func (h *hidden) carriesOn(l list, board puzzle.Board) bool {
	if h.others == 0 {
		return false
	}
	cells := filled(l.cells) + len(h.numbers) + h.others
	isKnown := map[int]bool{}
	for _, cell := range l.cells {
		isKnown[cell] = true
	}
	fresh := 0
	for _, number := range h.numbers {
		if number <= cells && !isKnown[number] {
			fresh++
		}
		isKnown[number] = true
	}
	const many = 3
	if fresh >= many && 3*fresh >= 2*len(h.numbers) {
		return true
	}
	if fresh < len(h.numbers) && (!board.IsZero() || 2*fresh < len(h.numbers)) {
		return false
	}
	_, isSquare := flatShape(cells)
	switch shape := board.Shape(); {
	case board.IsZero() && l.isFlat():
		_, wasSquare := flatShape(len(l.cells))
		return !wasSquare || fresh > 0
	case board.IsZero():
		return len(h.numbers) > 0 || l.isRagged()
	case l.isFlat():
		return fresh > 0 && isSquare
	default:
		return fresh > 0 && (cells%shape.Rows == 0 || cells%shape.Cols == 0)
	}
}

// blame makes an entry a bad one if the comments are part of its list.
func (h *hidden) blame(e *entry, l list) {
	if h.carriesOn(l, e.Start) {
		e.fail(errWall)
		e.Line = h.line
		e.cells = filled(l.cells) + len(h.numbers) + h.others
		e.faults = 1
	}
}
