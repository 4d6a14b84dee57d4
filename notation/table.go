package notation

// The layouts whose fields have names: tables under a header, and JSON objects.

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// A header is the first line of a table. It names a column of starts, and at least one more.
type header struct {
	separator rune
	names     []string
}

const columnSeparators = "\t,;|"

var knownColumns = []string{"id", "rows", "cols", "start", "goal"}

// columnName returns the name under which a column or a field is known.
func columnName(text string) string {
	switch text = strings.ToLower(text); {
	case slices.Contains(knownColumns, text):
	case text == "board" || text == "tiles" || startLabel.MatchString(text):
		return "start"
	case goalLabel.MatchString(text):
		return "goal"
	case text == "height":
		return "rows"
	case text == "width" || text == "columns":
		return "cols"
	}
	return text
}

func parseHeader(text string) (header, bool) {
	for _, separator := range columnSeparators {
		h := header{separator: separator}
		for _, name := range h.split(text) {
			h.names = append(h.names, columnName(name))
		}
		if len(h.names) > 1 && slices.Contains(h.names, "start") {
			return h, true
		}
	}
	return header{}, false
}

// namesColumns reports whether a title is like a header. It then lacks only the column of starts.
func namesColumns(title string) bool {
	words := strings.FieldsFunc(title, isSeparator)
	return len(words) > 1 && strings.ContainsAny(title, columnSeparators) &&
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(knownColumns, columnName(word)) })
}

// split returns a line's fields, without the quotes and spaces around them.
func (t header) split(text string) []string {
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

func (p *parser) readTableRow() (entry, bool) {
	var l line
	t := p.header
	fields := t.names
	isName := func(field, name string) bool { return columnName(field) == name }
	for slices.EqualFunc(fields, t.names, isName) { // tables joined end to end repeat the header
		var ok bool
		if l, ok = p.source.next(); !ok {
			return entry{}, false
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
	return p.namedEntry(l.number, row, err), true
}

// readObject reads a JSON object, such as tilestar writes. It may be spread over lines, and be one of an array.
func (p *parser) readObject() (entry, bool) {
	var text strings.Builder
	first, depth := 0, 0
	for depth > 0 || text.Len() == 0 {
		l, ok := p.source.next()
		if !ok {
			break
		}
		if text.Len() == 0 {
			first, l.text = l.number, strings.TrimLeft(l.text, "[], \t")
		} else if objectStart.MatchString(l.text) || text.Len() > MaxLineBytes { // the last was cut short
			p.source.unread(l)
			break
		}
		outside := quoted.ReplaceAllString(l.text, "")
		depth += strings.Count(outside, "{") - strings.Count(outside, "}")
		text.WriteString(l.text)
	}
	if text.Len() == 0 {
		return entry{}, false
	}
	var fields map[string]json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text.String()))
	err := decoder.Decode(&fields)
	if rest := text.String()[decoder.InputOffset():]; err != nil {
		err = fmt.Errorf("it is not a JSON object: %w", err)
	} else if strings.Trim(rest, "], \t") != "" {
		p.source.unread(line{number: first, text: rest})
	}
	row := map[string]string{}
	for name, value := range fields {
		var content string
		if json.Unmarshal(value, &content) != nil {
			content = string(value)
		}
		known := columnName(name)
		if _, exact := fields[known]; exact && known != name { // "check" writes an end beside its goal
			continue
		}
		if row[known] != "" && err == nil {
			err = fmt.Errorf("two fields stand for %s", known)
		}
		row[known] = content
	}
	return p.namedEntry(first, row, err), true
}

var quoted = regexp.MustCompile(`"(\\.|[^"\\])*"`)

// namedEntry makes an entry of the fields of a row or an object, unless those had an error.
func (p *parser) namedEntry(line int, row map[string]string, err error) (e entry) {
	var shape puzzle.Shape
	var groups []group
	if err == nil {
		shape, err = p.namedShape(row)
	}
	if err == nil {
		groups, err = p.namedGroups(row)
	}
	if e.Err = err; err == nil {
		e = p.entry(line, shape, groups...)
	}
	e.ID, e.Line = row["id"], line
	return e
}

func (p *parser) namedGroups(row map[string]string) (groups []group, err error) {
	if row["start"] == "" {
		return nil, errors.New("it has no start")
	}
	for _, column := range []string{"start", "goal"} {
		if row[column] == "" {
			continue
		}
		cells := phrase{digits: p.digits}
		if cells.read(line{text: row[column]}, nil); cells.err == nil && len(cells.groups) != 1 {
			cells.err = errors.New("it must hold one board")
		}
		if cells.err != nil {
			return nil, fmt.Errorf("the %s column: %w", column, cells.err)
		}
		groups = append(groups, cells.groups[0])
	}
	return groups, nil
}

func (p *parser) namedShape(row map[string]string) (puzzle.Shape, error) {
	if row["rows"] == "" && row["cols"] == "" {
		return p.options.Shape, nil
	}
	var sides [2]int
	for i, column := range []string{"rows", "cols"} {
		var err error
		if sides[i], err = wholeNumber(row[column]); err != nil {
			return puzzle.Shape{}, fmt.Errorf("the %s column has %s, but needs a whole number", column, quote(row[column]))
		}
	}
	shape := puzzle.Shape{Rows: sides[0], Cols: sides[1]}
	return shape, p.checkShape(shape)
}
