package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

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
	outputFlags
	all       bool // every optimal solution is wanted
	hasLegend bool
	count     int
}

// outputFlags say how to print results.
type outputFlags struct {
	format format
	style  notation.Style
}

func (f *outputFlags) add(c *cobra.Command) {
	f.format = textFormat
	choiceFlag(c, &f.format, "format", formats(), "the output")
	addNotationFlag(c, &f.style)
}

func (f outputFlags) printer(c *console) *printer {
	return &printer{Writer: bufio.NewWriter(c), outputFlags: f, console: c}
}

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
		if p.all && p.count > 0 {
			fmt.Fprintln(p)
		}
		if r.Status == tilestar.Solved {
			p.printMoves(r)
		} else {
			fmt.Fprintln(p, r.Status)
		}
	default:
		p.printText(r)
	}
	if p.count++; r.MoreSolutions {
		p.console.note(fmt.Sprintf("board %s has more than %s; --max-solutions raises that cap", r.ID, plural(len(r.Solutions), "optimal solution")))
	}
	if r.Status == tilestar.Invalid {
		p.console.fail(r.Reason.Error())
	} else if r.Reason != nil && p.format == movesFormat {
		p.console.note(fmt.Sprintf("board %s is %s: %v", printable(r.ID), r.Status, r.Reason))
	}
	return p.Flush()
}

// printMoves prints a result's solution, or each of them.
func (p *printer) printMoves(r tilestar.Result) {
	if r.Solutions == nil {
		r.Solutions = []puzzle.Path{r.Moves}
	}
	for _, moves := range r.Solutions {
		_ = p.style.Write(p, r.Start, moves) // Flush reports any error
		fmt.Fprintln(p)
	}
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
	if !p.hasLegend {
		fmt.Fprintln(p, legend(p.style))
		p.hasLegend = true
	}
	if r.Status == tilestar.Invalid {
		fmt.Fprintf(p, "\nBoard %s\ninvalid: %s\n", printable(r.ID), printable(r.Reason.Error()))
		return
	}
	fmt.Fprintf(p, "\n%s\n", heading(r.Problem))
	words := wordsFor(r.Costs)
	switch amount := words.amount(len(r.Moves), r.Cost); {
	case r.Status == tilestar.Unsolvable:
		fmt.Fprintf(p, "unsolvable: %v\n", r.Reason)
		return
	case r.Status == tilestar.Stopped:
		fmt.Fprintf(p, "stopped: %v; %s\n", r.Reason, words.bound(r.LowerBound))
		if len(r.Moves) > 0 {
			fmt.Fprintf(p, "the best so far has %s\n", amount)
		}
	case r.Optimal:
		fmt.Fprintf(p, "%s, proven %s\n", amount, words.least)
	default:
		fmt.Fprintf(p, "%s; %s %d\n", amount, words.none, r.LowerBound)
	}
	switch count := plural(len(r.Solutions), words.least+" solution"); {
	case r.Solutions == nil:
	case r.MoreSolutions || r.Status == tilestar.Stopped:
		fmt.Fprintf(p, "%s, which may not be all:\n", count)
	default:
		fmt.Fprintf(p, "%s in all:\n", count)
	}
	if len(r.Moves) > 0 {
		p.printMoves(r)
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
		if p.style.NamesTile() {
			m = m.Opposite()
		}
		fmt.Fprintf(p, "Move %d: %v (tile %d)\n%s\n", i+1, m, before.Tile(board.Blank()), notation.Grid(board))
	}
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
	if !t.allRead.Load() || t.read.Load() > int64(p.count) {
		fmt.Fprintln(p, "The boards after these were not begun.")
	}
	p.Flush()
}
