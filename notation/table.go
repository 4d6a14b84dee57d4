package notation

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// A table is the layout of text under a header that names a start column.
type table struct {
	separator rune
	names     []string
}

var knownColumns = []string{"id", "rows", "cols", "start", "goal"}

func parseHeader(text string) (table, bool) {
	for _, separator := range "\t,;" {
		t := table{separator: separator}
		for _, name := range t.split(text) {
			t.names = append(t.names, strings.ToLower(name))
		}
		if slices.Contains(t.names, "start") {
			return t, true
		}
	}
	return table{}, false
}

// split returns a line's fields, without the quotes and spaces around them.
func (t table) split(text string) []string {
	fields := strings.Split(text, string(t.separator))
	if strings.Contains(text, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.separator, true, t.separator != '\t'
		fields, _ = reader.Read() // with lazy quotes, one line cannot fail
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}

func (r *Reader) readTableRow(t table) (Record, bool) {
	var l line
	fields := t.names
	for slices.EqualFunc(fields, t.names, strings.EqualFold) { // tables joined end to end repeat the header
		var ok bool
		if l, ok = r.lines.next(); !ok {
			return Record{}, false
		}
		fields = t.split(l.text)
	}
	row := map[string]string{}
	var err error
	for i, field := range fields {
		switch {
		case field == "":
		case i >= len(t.names):
			err = fmt.Errorf("it has %d columns but the header has %d", len(fields), len(t.names))
		case row[t.names[i]] != "" && slices.Contains(knownColumns, t.names[i]):
			err = fmt.Errorf("two columns are named %s", t.names[i])
		default:
			row[t.names[i]] = field
		}
	}
	record := Record{Err: err}
	if err == nil {
		record = r.tableRecord(row)
	}
	record.ID, record.Line = row["id"], l.number
	return record, true
}

func (r *Reader) tableRecord(row map[string]string) Record {
	shape, err := r.tableShape(row)
	if err != nil {
		return Record{Err: err}
	}
	if row["start"] == "" {
		return Record{Err: errors.New("the start column is empty")}
	}
	var groups []group
	for _, column := range []string{"start", "goal"} {
		text := row[column]
		if text == "" {
			continue
		}
		p := parsePhrase(text)
		if p.err == nil && len(p.groups) != 1 {
			p.err = errors.New("it must hold one board")
		}
		if p.err != nil {
			return Record{Err: fmt.Errorf("the %s column: %w", column, p.err)}
		}
		groups = append(groups, p.groups[0])
	}
	return r.record(0, shape, groups...)
}

func (r *Reader) tableShape(row map[string]string) (puzzle.Shape, error) {
	if row["rows"] == "" && row["cols"] == "" {
		return r.options.Shape, nil
	}
	var sides [2]int
	for i, column := range []string{"rows", "cols"} {
		var err error
		if sides[i], err = wholeNumber(row[column]); err != nil {
			return puzzle.Shape{}, fmt.Errorf("the %s column has %s, but needs a whole number", column, quote(row[column]))
		}
	}
	shape := puzzle.Shape{Rows: sides[0], Cols: sides[1]}
	return shape, r.statedShape(shape)
}
