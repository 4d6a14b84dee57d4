package cli

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
)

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
	header := csvColumns
	if p.all {
		header = slices.Concat(header, []string{"solutions", "more_solutions"})
		row = append(row, strings.Trim(fmt.Sprint(r.Solutions), "[]"), fmt.Sprint(r.MoreSolutions))
	}
	writeCSV(p.Writer, header, row, p.count == 0)
}

// writeCSV is for writers that cannot fail, or that keep their error.
func writeCSV(w io.Writer, header, row []string, first bool) {
	rows := [][]string{row}
	if first {
		rows = [][]string{header, row}
	}
	_ = csv.NewWriter(w).WriteAll(rows)
}

// spreadsheetText keeps a user's text from being taken for a formula.
func spreadsheetText(text string) string {
	if text = printable(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
