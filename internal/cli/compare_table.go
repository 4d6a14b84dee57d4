package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
)

// A column has a fixed width, so that each row can be printed as soon as it is known. A negative one aligns left.
type column struct {
	name  string
	width int
}

type table struct {
	out     io.Writer
	columns []column
	csv     bool
	hidden  string // a column that text leaves out
	rows    int
}

func (t *table) print(row []string) {
	var header []string
	for _, c := range t.columns {
		header = append(header, c.name)
	}
	if t.rows++; t.csv {
		writeCSV(t.out, header, row, t.rows == 1)
		return
	}
	if t.rows == 1 {
		t.printText(header)
	}
	t.printText(row)
}

func (t *table) printText(row []string) {
	var cells []string
	for i, c := range t.columns {
		if c.name != t.hidden {
			cells = append(cells, fmt.Sprintf("%*s", c.width, cmp.Or(row[i], "-")))
		}
	}
	fmt.Fprintln(t.out, strings.Join(cells, "  "))
}

func comparisonColumns(problems []tilestar.Problem) []column {
	id := len("id")
	for _, p := range problems {
		id = max(id, min(len(p.ID), 40))
	}
	return []column{
		{"id", -id}, {"algorithm", -9}, {"heuristic", -9}, {"status", -16}, {"length", 6}, {"cost", 6}, {"optimal", -7},
		{"expanded", 10}, {"generated", 10}, {"peak_open", 9}, {"branching", 9}, {"seconds", 9},
	}
}

func decimal(x float64, digits int) string { return strconv.FormatFloat(x, 'f', digits, 64) }

func comparisonRow(r tilestar.Result) []string {
	status, solved := string(r.Status), r.Status == tilestar.Solved
	status += only(limitFlag(r.Reason) != "", " ("+limitFlag(r.Reason)+")")
	return []string{
		spreadsheetText(r.ID), string(r.Algorithm), string(r.Heuristic), status, only(solved, len(r.Moves)), only(solved, r.Cost),
		fmt.Sprint(r.Optimal), fmt.Sprint(r.Expanded), fmt.Sprint(r.Generated), only(r.Algorithm.BestFirst(), r.PeakOpen),
		only(r.Branching() > 0, decimal(r.Branching(), 3)), decimal(r.Elapsed.Seconds(), 6),
	}
}

var meanColumns = []column{
	{"algorithm", -9}, {"heuristic", -9}, {"boards", 6}, {"solved", 6}, {"optimal", 7}, {"length", 8}, {"cost", 8},
	{"expanded", 12}, {"generated", 12}, {"peak_open", 11}, {"branching", 9}, {"seconds", 9},
}

// A score sums one contender's results. All but the first count are of the boards that it solved.
type score struct {
	boards, solved, optimal, branched                               int
	length, cost, expanded, generated, peakOpen, branching, seconds float64
}

func (s *score) add(r tilestar.Result) {
	if s.boards++; r.Status != tilestar.Solved {
		return
	}
	if s.solved++; r.Optimal {
		s.optimal++
	}
	if b := r.Branching(); b > 0 {
		s.branched, s.branching = s.branched+1, s.branching+b
	}
	s.length, s.cost, s.seconds = s.length+float64(len(r.Moves)), s.cost+float64(r.Cost), s.seconds+r.Elapsed.Seconds()
	s.expanded, s.generated, s.peakOpen = s.expanded+float64(r.Expanded), s.generated+float64(r.Generated), s.peakOpen+float64(r.PeakOpen)
}

func (s *score) row(o tilestar.Options) []string {
	mean := func(sum float64, digits int) string {
		return only(s.solved > 0, decimal(sum/float64(s.solved), digits))
	}
	return []string{
		string(o.Algorithm), string(o.Heuristic), fmt.Sprint(s.boards), fmt.Sprint(s.solved), fmt.Sprint(s.optimal),
		mean(s.length, 2), mean(s.cost, 2), mean(s.expanded, 1), mean(s.generated, 1), only(o.Algorithm.BestFirst(), mean(s.peakOpen, 1)),
		only(s.branched > 0, decimal(s.branching/float64(s.branched), 3)), mean(s.seconds, 6),
	}
}
