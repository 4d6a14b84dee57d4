// Package notation reads and writes boards, moves and costs as text.
//
// A [Reader] takes boards as people type and save them: grids, lists, boxes,
// literals of code, strings of digits, tables and JSON. It works in three stages:
// lines, then the cells and rows in them, then a reading that makes boards of
// those. The reading is chosen once, from the start of the input, so a bad board
// costs only itself and memory does not grow with the input.
package notation

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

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
	noted   map[string]bool
}

// NewReader returns a Reader of UTF-8 text, or of any Unicode text with a byte-order mark.
func NewReader(input io.Reader, options Options) *Reader {
	return &Reader{options: options, lines: newLines(input), noted: map[string]bool{}}
}

// ErrNoBoard is the error for input that holds no board.
var ErrNoBoard = errors.New("no board found")

// All yields the records in order. Input that is empty, fits no reading or
// cannot be read on ends with a record that says so.
func (r *Reader) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		position := 0
		emit := func(record Record) bool {
			if position++; record.ID == "" {
				record.ID = strconv.Itoa(position)
			}
			if record.Err != nil && record.Line > 0 {
				record.Err = fmt.Errorf("line %d: %w", record.Line, record.Err)
			}
			return yield(record)
		}
		chosen, from, refusal := r.choose()
		if refusal.Err != nil {
			if err := r.lines.err(); err != nil {
				refusal = Record{Err: err}
			}
			emit(refusal)
			return
		}
		for _, text := range chosen.inferences() {
			r.noteOnce(text)
		}
		next := r.newParser(chosen.reading, from, false).next
		if labelled := len(chosen.entries) > 1 && slices.ContainsFunc(chosen.entries[:2], func(e entry) bool { return e.isGoal }); labelled && !r.options.Pairs {
			r.noteOnce("by their labels, the boards are read as starts and goals in turn")
			next = pairs(next, true)
		} else if r.options.Pairs {
			next = pairs(next, false)
		}
		for e, ok := next(); ok; e, ok = next() {
			if !emit(e.Record) {
				return
			}
		}
		if err := r.lines.err(); err != nil {
			emit(Record{Err: err})
		} else if position == 0 {
			emit(Record{Err: ErrNoBoard})
		}
	}
}

func (r *Reader) newParser(way reading, from int, trial bool) *parser {
	p := &parser{reading: way, options: r.options, shape: r.options.Shape, label: way.title, source: cursor{lines: r.lines, trial: trial, at: from}, note: r.noteOnce}
	if trial {
		p.note = func(string) {}
	}
	return p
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

// pairs makes each two records into one.
func pairs(next func() (entry, bool), byLabels bool) func() (entry, bool) {
	return func() (entry, bool) {
		start, ok := next()
		if !ok || !start.Goal.IsZero() {
			return start, ok
		}
		goal, ok := next()
		if ok && start.isGoal && !goal.isGoal {
			start, goal = goal, start
		}
		switch {
		case start.Err != nil:
		case goal.Err != nil:
			start.Line, start.Err = goal.Line, goal.Err
		case !ok || !goal.Goal.IsZero():
			start.Err = errors.New("this start has no goal after it")
		case byLabels && start.isGoal == goal.isGoal:
			start.Err = errors.New("no label says which of two boards is the goal; to give one goal for all, use --goal")
		case goal.Start.Shape() != start.Start.Shape():
			start.Err = puzzle.Check(start.Start, goal.Start)
		default:
			start.Goal = goal.Start
		}
		return start, true
	}
}

func (r *Reader) noteOnce(text string) {
	if r.options.Note != nil && !r.noted[text] {
		r.noted[text] = true
		r.options.Note(text)
	}
}
