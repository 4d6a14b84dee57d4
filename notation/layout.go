package notation

// The third stage of reading: a parser makes records of phrases, under one reading.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tilestar/tilestar/puzzle"
)

// An entry is a record, and what the choice of a reading needs to know of it.
type entry struct {
	Record
	labelled, isGoal bool
	ownRows          bool
}

type parser struct {
	reading
	options Options
	source  cursor
	note    func(text string)

	ahead     *phrase
	label     string       // for the phrase after that
	listed    []entry      // the rest of a list of boards
	last      puzzle.Shape // of the last grid
	shape     puzzle.Shape // by the options or the last size line
	number    int          // on the count line, or the last index line
	records   int
	disagrees bool // with its first line
	ended     bool
}

// peek returns the next phrase, or nil.
func (p *parser) peek() *phrase {
	for p.ahead == nil && !p.ended {
		l, ok := p.source.next()
		if !ok {
			break
		}
		if isLabel := p.title != "" && (p.layout == grids || strings.HasSuffix(strings.TrimSpace(l.text), ":")); isLabel && isTitle(l.text) ||
			strings.ContainsFunc(l.text, unicode.IsLetter) && (goalLabel.MatchString(l.text) || startLabel.MatchString(l.text)) {
			p.label = l.text
			continue
		}
		next := &phrase{line: l.number, afterGap: l.afterGap, titled: p.label != ""}
		if next.titled && goalLabel.MatchString(p.label) {
			next.roles = []bool{true}
		}
		p.label = ""
		if p.head == noHead || !numberLine.MatchString(l.text) || p.digits && p.head == countLine && p.number > 0 {
			next.digits = p.digits
			next.id, l.text, next.err = p.columns.cut(l.text)
		}
		if next.err == nil && p.layout == grids {
			next.read(l, &p.source)
		} else if next.err == nil {
			next.read(l, nil) // so that an open bracket costs only its line
		}
		if next.err == nil && p.digits && len(next.id) == next.wordSize && next.id != "" {
			next.err = errors.New("its index looks like a board")
		}
		if next.err != nil || len(next.groups) > 0 {
			p.ahead = next
		}
	}
	return p.ahead
}

func (p *parser) take() *phrase {
	next := p.peek()
	if p.ahead = nil; next != nil && next.marked {
		p.note("a mark such as x or _ is read as the blank")
	}
	return next
}

var numberLine = regexp.MustCompile(`^[^\w#]*\d+([^\w#]+\d+)?[^\w#]*(#.*)?$`)

// next returns the next entry, and false after the last.
func (p *parser) next() (e entry, ok bool) {
	switch {
	case len(p.listed) > 0:
		e, p.listed = p.listed[0], p.listed[1:]
		return e, true
	case p.layout == table:
		return p.readTableRow()
	case p.layout == objects:
		return p.readObject()
	}
	id := ""
	if head := p.peek(); head != nil && p.head != noHead {
		if id, e.Err = p.readHead(); e.Err != nil {
			e.Line, p.disagrees, p.ended, p.ahead = head.line, true, true, nil
			return e, true
		}
	}
	first := p.peek()
	if p.head == countLine && !p.ended && !p.source.cut && (first == nil) != (p.records >= p.number) {
		return p.wrongCount(first), true
	}
	if first == nil {
		return e, false
	}
	if p.layout == grids && !first.isBoard() {
		e = p.readGrid()
	} else {
		e = p.readLine()
	}
	e.ID, e.labelled, e.isGoal = id+first.id, first.titled || first.roles != nil, slices.Equal(first.roles, []bool{true})
	if e.Err == nil && e.Start.Shape().Cells() < 4 && (p.digits || p.columns != columns{}) {
		e = entry{Record: Record{Line: e.Line, Err: errors.New("it has too few tiles for a board")}}
	}
	if e.Err != nil && p.head == sizeLines {
		e.Err = fmt.Errorf("the size line says %v: %w", p.shape, e.Err)
	}
	p.records++
	return e, true
}

// readHead reads the line of one or two numbers that stands before a board, if there is one here.
func (p *parser) readHead() (id string, err error) {
	numbers := p.peek().row()
	if numbers != nil {
		numbers = p.peek().groups[0].withoutPadding(true).cells
	}
	switch {
	case p.head == countLine && p.records > 0:
	case p.head == sizeLines && (len(numbers) == 1 || len(numbers) == 2 && p.headNumbers == 2):
		p.take()
		if p.shape = (puzzle.Shape{Rows: numbers[0], Cols: numbers[len(numbers)-1]}); p.peek() == nil && !p.source.cut {
			return "", errors.New("no board follows this size line")
		}
		return "", p.checkShape(p.shape)
	case p.head == countLine && len(numbers) == 1:
		p.take()
		p.number = numbers[0]
	case p.head == indexLines && len(numbers) == 1 && (p.records == 0 && numbers[0] <= 1 || p.records > 0 && numbers[0] > p.number):
		p.take()
		p.number = numbers[0]
		return fmt.Sprint(p.number), nil
	case p.head != sizeLines || p.records == 0:
		return "", errors.New("a number should stand here, as before the other boards")
	}
	return "", nil
}

// checkShape checks a shape that the input states against the one in the options.
func (p *parser) checkShape(shape puzzle.Shape) error {
	if want := p.options.Shape; want != (puzzle.Shape{}) && want != shape {
		return fmt.Errorf("the input says %v, but the board should be %v", shape, want)
	}
	return shape.Validate()
}

func (p *parser) wrongCount(extra *phrase) (e entry) {
	p.disagrees, p.ended, p.ahead = true, true, nil
	e.Line, e.Err = p.source.number, fmt.Errorf("the first line says %d boards, but the input ends after %d", p.number, p.records)
	if extra != nil {
		e.Line, e.Err = extra.line, fmt.Errorf("the first line says %d boards, but more follow; they are not read", p.number)
	}
	return e
}

// readLine reads a phrase that is a whole board, or a start and its goal.
func (p *parser) readLine() entry {
	next := p.take()
	if next.err != nil {
		return entry{Record: Record{Line: next.line, Err: next.err}}
	}
	groups := next.groups
	if len(groups) > 1 {
		groups = joined(groups)
	}
	if boards := groups[0].boards(); boards != nil && len(groups) == 1 {
		for _, g := range boards[1:] {
			p.listed = append(p.listed, p.entry(next.line, p.shape, g))
		}
		return p.entry(next.line, p.shape, boards[0])
	}
	if len(groups) == 1 {
		groups = groups[0].halves()
	}
	if slices.Equal(next.roles, []bool{true, false}) {
		slices.Reverse(groups)
	} else if len(groups) == 2 && next.roles == nil && len(next.groups) == 1 {
		p.note("a list that holds two boards is read as a start and its goal")
	}
	return p.entry(next.line, p.shape, groups...)
}

// entry makes an entry of a start and perhaps its goal.
func (p *parser) entry(line int, shape puzzle.Shape, groups ...group) entry {
	e := entry{Record: Record{Line: line}, ownRows: len(groups[0].rows) > 1}
	if len(groups) == 2 && shape == (puzzle.Shape{}) && !e.ownRows && len(groups[1].rows) > 1 {
		shape = puzzle.Shape{Rows: len(groups[1].rows), Cols: groups[1].rows[0]}
	}
	if e.Start, e.Err = p.board(groups[0], shape); e.Err != nil || len(groups) == 1 {
		return e
	}
	if e.Goal, e.Err = p.board(groups[1], e.Start.Shape()); e.Err != nil {
		e.Err = fmt.Errorf("the goal does not go with a start of %d cells: %w", e.Start.Shape().Cells(), e.Err)
	}
	return e
}
