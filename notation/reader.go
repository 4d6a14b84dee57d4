// Package notation reads boards from text and writes them as text.
//
// A [Reader] takes grids, flat lists, rows ended by "/", nested brackets, a
// size line before a board, and tables with a header. It works in three stages:
// lines, then the numbers and rows in them, then a layout that makes boards of
// those. The layout is chosen once, from the start of the input, so a bad board
// costs only itself and memory does not grow with the input.
package notation

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilestar/tilestar/puzzle"
)

// Options say what the text itself cannot. The zero Options work.
type Options struct {
	// Shape, unless it is zero, is the shape of every board. Without it a flat
	// list is a square, or 6x3 if it has 18 numbers.
	Shape puzzle.Shape
	// Pairs makes the boards alternate: start, goal, start, goal.
	Pairs bool
	// Note, if set, is told once of each thing that was inferred.
	Note func(text string)
}

// A Record is one puzzle of the input.
type Record struct {
	ID    string // the input's own, else the record's position, from 1
	Line  int    // where it begins
	Start puzzle.Board
	Goal  puzzle.Board // zero if the input gives none
	Err   error        // names the line and the cause, if the record is bad
}

// A Reader reads records from text.
type Reader struct {
	options Options
	lines   *lines
	ahead   []phrase
	noted   map[string]bool
}

// NewReader returns a Reader of UTF-8 text, or of any Unicode text with a byte-order mark.
func NewReader(input io.Reader, options Options) *Reader {
	return &Reader{options: options, lines: newLines(input), noted: map[string]bool{}}
}

// ErrNoBoard is the error for input that holds no board.
var ErrNoBoard = errors.New("no board found")

// All yields the records in order. Input that is empty or cannot be read on
// ends with a record that says so.
func (r *Reader) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		next := r.chooseLayout()
		if r.options.Pairs {
			next = pairs(next)
		}
		for position := 1; ; position++ {
			record, ok := next()
			if !ok {
				if record.Err = r.lines.err(); record.Err == nil && position == 1 {
					record.Err = ErrNoBoard
				}
			} else if record.Err != nil {
				record.Err = fmt.Errorf("line %d: %w", record.Line, record.Err)
			}
			if record.ID == "" {
				record.ID = strconv.Itoa(position)
			}
			if !ok && record.Err == nil || !yield(record) || !ok {
				return
			}
		}
	}
}

// ReadBoard reads input that holds exactly one board.
func ReadBoard(input io.Reader, options Options) (puzzle.Board, error) {
	var board puzzle.Board
	for record := range NewReader(input, options).All() {
		if record.Err != nil {
			return puzzle.Board{}, record.Err
		}
		if !board.IsZero() || !record.Goal.IsZero() {
			return puzzle.Board{}, fmt.Errorf("line %d: one board is wanted here, but there is a second", record.Line)
		}
		board = record.Start
	}
	return board, nil
}

// Parse reads one board, such as "8 6 7/2 5 4/3 0 1".
func Parse(text string) (puzzle.Board, error) { return ReadBoard(strings.NewReader(text), Options{}) }

// A layout returns the next record, and false after the last.
type layout func() (Record, bool)

// chooseLayout passes over any title, and looks at what follows it.
func (r *Reader) chooseLayout() layout {
	for l, ok := r.lines.next(); ok; l, ok = r.lines.next() {
		if t, isHeader := parseHeader(l.text); isHeader {
			return func() (Record, bool) { return r.readTableRow(t) }
		}
		if !isTitle(l.text) {
			r.lines.unread(l)
			break
		}
		r.noteOnce("the words above the first board are read as a title")
	}
	return r.chooseFreeLayout()
}

// isTitle reports whether a line is prose: it begins with a word, and has fewer than 3 numbers in a row.
func isTitle(text string) bool {
	words, numbers := strings.FieldsFunc(text, isMark), 0
	for _, word := range words {
		if numbers++; strings.Trim(word, "0123456789") != "" {
			numbers = 0
		}
		if numbers == 3 {
			return false
		}
	}
	return len(words) > 0 && len(words[0]) > 1 && unicode.IsLetter([]rune(words[0])[0])
}

// pairs makes each two records of a layout into one.
func pairs(next layout) layout {
	return func() (Record, bool) {
		start, ok := next()
		if !ok || !start.Goal.IsZero() {
			return start, ok
		}
		goal, ok := next()
		switch {
		case start.Err != nil:
		case goal.Err != nil:
			start.Line, start.Err = goal.Line, goal.Err
		case !ok || !goal.Goal.IsZero():
			start.Err = errors.New("this start has no goal after it")
		case goal.Start.Shape() != start.Start.Shape():
			start.Err = puzzle.Check(start.Start, goal.Start)
		default:
			start.Goal = goal.Start
		}
		return start, true
	}
}

// record makes a record of a start and perhaps its goal.
func (r *Reader) record(line int, shape puzzle.Shape, groups ...group) Record {
	record := Record{Line: line}
	if record.Start, record.Err = r.board(groups[0], shape); record.Err != nil || len(groups) == 1 {
		return record
	}
	if record.Goal, record.Err = r.board(groups[1], record.Start.Shape()); record.Err != nil {
		record.Err = fmt.Errorf("the goal: %w", record.Err)
	}
	return record
}

// statedShape checks a shape that the input states against the one in the options.
func (r *Reader) statedShape(shape puzzle.Shape) error {
	if want := r.options.Shape; want != (puzzle.Shape{}) && want != shape {
		return fmt.Errorf("the input says %v, but the board should be %v", shape, want)
	}
	return shape.Validate()
}

func (r *Reader) noteOnce(text string) {
	if r.options.Note != nil && !r.noted[text] {
		r.noted[text] = true
		r.options.Note(text)
	}
}
