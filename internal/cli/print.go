package cli

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

type format string

const (
	textFormat  format = "text"
	stepsFormat format = "steps"
	movesFormat format = "moves"
	jsonFormat  format = "json"
	csvFormat   format = "csv"
)

func formats() []format { return []format{textFormat, stepsFormat, movesFormat, jsonFormat, csvFormat} }

// A printer writes results in one format, each as soon as it has it.
type printer struct {
	*bufio.Writer // keeps its first error for Flush
	console       *console
	format        format
	count         int
}

func newPrinter(c *console, f format) *printer { return &printer{bufio.NewWriter(c), c, f, 0} }

func (p *printer) print(r tilestar.Result) error {
	r.Reason = withHint(r.Reason)
	switch p.format {
	case jsonFormat:
		object, err := r.MarshalJSON()
		if err != nil {
			return err
		}
		fmt.Fprintln(p, printable(string(object)))
	case csvFormat:
		p.printCSV(r)
	case movesFormat:
		if r.Status == tilestar.Solved {
			fmt.Fprintln(p, r.Moves)
		} else {
			fmt.Fprintln(p, r.Status)
		}
	default:
		p.printText(r)
	}
	p.count++
	if r.Status == tilestar.Invalid {
		p.console.fail(r.Reason.Error())
	} else if r.Reason != nil && p.format == movesFormat {
		p.console.note(fmt.Sprintf("board %s is %s: %v", printable(r.ID), r.Status, r.Reason))
	}
	return p.Flush()
}

// withHint adds to the reason for an unsolvable board the flags that would make it solvable.
func withHint(reason error) error {
	unsolvable, ok := errors.AsType[*puzzle.UnsolvableError](reason)
	if !ok {
		return reason
	}
	var flags []string
	for _, goal := range unsolvable.Goals {
		flags = append(flags, "--goal "+string(goal))
	}
	if unsolvable.Shape != (puzzle.Shape{}) {
		flags = append(flags, fmt.Sprintf("--size %v", unsolvable.Shape))
	}
	if flags == nil {
		return reason
	}
	return fmt.Errorf("%w (try %s)", reason, strings.Join(flags, " or "))
}

func (p *printer) printText(r tilestar.Result) {
	if p.count == 0 {
		fmt.Fprintln(p, "A move names where the blank goes: U up, D down, L left, R right.")
	}
	if r.Status == tilestar.Invalid {
		fmt.Fprintf(p, "\nBoard %s\ninvalid: %s\n", printable(r.ID), printable(r.Reason.Error()))
		return
	}
	fmt.Fprintf(p, "\nBoard %s: %v, goal %s\n", printable(r.ID), r.Start.Shape(), describeGoal(r.Goal))
	switch {
	case r.Status == tilestar.Unsolvable:
		fmt.Fprintf(p, "unsolvable: %v\n", r.Reason)
		return
	case r.Status == tilestar.Stopped:
		fmt.Fprintf(p, "stopped: %v; no solution is shorter than %s\n", r.Reason, plural(r.LowerBound, "move"))
		if len(r.Moves) > 0 {
			fmt.Fprintf(p, "the best so far has %s\n", plural(r.Cost, "move"))
		}
	case r.Optimal:
		fmt.Fprintf(p, "%s, proven shortest\n", plural(r.Cost, "move"))
	default:
		fmt.Fprintf(p, "%s; no solution is shorter than %d\n", plural(r.Cost, "move"), r.LowerBound)
	}
	if len(r.Moves) > 0 {
		fmt.Fprintln(p, r.Moves)
	}
	if p.format == stepsFormat && (r.Status == tilestar.Solved || len(r.Moves) > 0) {
		p.printSteps(r.Start, r.Moves)
	}

	fmt.Fprint(p, r.Algorithm)
	if r.Heuristic != "" {
		fmt.Fprint(p, " with ", r.Heuristic)
	}
	fmt.Fprintf(p, ": %s expanded, %s generated, ", humanize.Comma(r.Expanded), humanize.Comma(r.Generated))
	if r.Algorithm.BestFirst() {
		fmt.Fprintf(p, "%s opened, %s closed, ", humanize.Comma(r.Opened), humanize.Comma(r.Closed))
	}
	fmt.Fprintln(p, seconds(r.Elapsed))
}

func (p *printer) printSteps(board puzzle.Board, moves puzzle.Path) {
	fmt.Fprintf(p, "\nStart\n%s\n", notation.Grid(board))
	for i, m := range moves {
		before := board
		board, _ = board.Apply(m) // a result's moves have been replayed
		fmt.Fprintf(p, "Move %d: %v (tile %d)\n%s\n", i+1, m, before.Tile(board.Blank()), notation.Grid(board))
	}
}

// describeGoal names a standard goal, and spells out any goal that is not both standard and large.
func describeGoal(goal puzzle.Board) string {
	const mostCells = 36
	for _, name := range puzzle.Goals() {
		if standard, _ := name.Board(goal.Shape()); standard == goal && goal.Shape().Cells() > mostCells {
			return string(name)
		} else if standard == goal {
			return fmt.Sprintf("%s (%v)", name, goal)
		}
	}
	return goal.String()
}

// summarize ends the text of a batch with its totals.
func (p *printer) summarize(t *tally) {
	if p.count < 2 || p.format != textFormat && p.format != stepsFormat {
		return
	}
	fmt.Fprintf(p, "\n%s: %d solved in %s", plural(p.count, "board"), t.byStatus[tilestar.Solved], plural(t.moves, "move"))
	for _, status := range []tilestar.Status{tilestar.Unsolvable, tilestar.Stopped, tilestar.Invalid} {
		if count := t.byStatus[status]; count > 0 {
			fmt.Fprintf(p, ", %d %s", count, status)
		}
	}
	fmt.Fprintf(p, "; %s of search\n", seconds(t.searching))
	p.Flush()
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

var csvColumns = []string{
	"id", "rows", "cols", "start", "goal", "status", "reason", "moves", "length", "cost", "optimal", "lower_bound",
	"expanded", "generated", "opened", "closed", "algorithm", "heuristic", "seconds",
}

// printCSV writes the fields of the JSON object, and leaves empty those that it omits.
func (p *printer) printCSV(r tilestar.Result) {
	row := make([]string, len(csvColumns))
	set := func(column string, values ...any) {
		for i, v := range values {
			row[slices.Index(csvColumns, column)+i] = fmt.Sprint(v)
		}
	}
	flat := func(b puzzle.Board) string { return strings.Trim(notation.Vector(b), "[]") }
	set("id", spreadsheetText(r.ID))
	set("status", r.Status)
	set("optimal", r.Optimal)
	set("expanded", r.Expanded, r.Generated)
	set("algorithm", r.Algorithm, r.Heuristic, strconv.FormatFloat(r.Elapsed.Seconds(), 'f', 6, 64))
	if r.Status != tilestar.Invalid {
		set("rows", r.Start.Shape().Rows, r.Start.Shape().Cols, flat(r.Start), flat(r.Goal))
	}
	if r.Reason != nil {
		set("reason", spreadsheetText(r.Reason.Error()))
	}
	if r.Reason == nil || len(r.Moves) > 0 {
		set("moves", r.Moves, len(r.Moves), r.Cost)
	}
	if r.Status == tilestar.Solved || r.Status == tilestar.Stopped {
		set("lower_bound", r.LowerBound)
	}
	if r.Algorithm.BestFirst() {
		set("opened", r.Opened, r.Closed)
	}
	rows := [][]string{row}
	if p.count == 0 {
		rows = [][]string{csvColumns, row}
	}
	_ = csv.NewWriter(p.Writer).WriteAll(rows) // Flush reports any error
}

// spreadsheetText keeps a user's text from being taken for a formula.
func spreadsheetText(text string) string {
	if text = printable(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
