package notation

// The columns beside a board, on lines that are no table: "12  8 6 7 2 5 4 3 0 1  31".

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"unicode"
)

// beside says what stands on each line with its board.
type beside struct {
	index     bool // before it
	trailing  int  // this many columns after it
	afterList bool // any columns, after a board whose own commas, brackets or quotes show where it ends
}

var (
	indexColumn = regexp.MustCompile(`^[\s|"]*(\d+)"?(?:[.:)]\s*|[\s,;|]+)`)
	commaList   = regexp.MustCompile(`^\s*[\[(]?(?:[\w*-]+, ?){3,}[\w*-]+[\])]?\s`)
	// A column of its own has no comma, but between thousands.
	spacedColumns = regexp.MustCompile(`^(?:\s*(?:[^\s,\[({]+|\d{1,3}(?:,\d{3})+)(?:\s+|$)){1,8}$`)

	closedBoard = regexp.MustCompile(`^\s*([\[({].*[\])}]|"[^"]*"|'[^']*'|\w{9}\b)((?:[\s,;]+[^\s,;\[\](){}]+){1,3})\s*$`)
	// A tuple holds a board in brackets or quotes, and columns.
	tuple = regexp.MustCompile(`^\s*[\[(]((?:\d+, ?)?["'\[(].*)[\])],?\s*$`)
)

var errNoIndex = errors.New("it does not begin with an index, as the other lines do")

// cut returns a line's index and its board.
func (b beside) cut(text string) (id, board string, err error) {
	if inner := tuple.FindStringSubmatch(text); inner != nil && b.afterList {
		if b.index || closedBoard.MatchString(inner[1]) {
			text = inner[1]
		}
	}
	if b.index {
		found := indexColumn.FindStringSubmatch(text)
		if found == nil {
			return "", "", errNoIndex
		}
		id = found[1]
		text = text[len(found[0]):]
	}
	if b.afterList {
		return id, firstList(text), nil
	}
	board, err = withoutLastColumns(text, b.trailing)
	return id, board, err
}

// firstList returns the board that a line begins with, if plain columns follow it. Otherwise it returns the line.
func firstList(text string) string {
	if list := commaList.FindString(text); list != "" && spacedColumns.MatchString(text[len(list):]) {
		return list
	}
	found := closedBoard.FindStringSubmatch(text)
	if found == nil {
		return text
	}
	for column := range strings.FieldsFuncSeq(found[2], isFiller) {
		mayBeGoal := len(column) >= 8 && token{kind: wordToken, text: column}.isPackedBoard()
		if mayBeGoal {
			return text
		}
	}
	return found[1]
}

func withoutLastColumns(text string, count int) (string, error) {
	if count == 0 {
		return text, nil
	}
	partsColumns := unicode.IsSpace
	if len(strings.Fields(text)) <= count {
		partsColumns = isFiller
	}
	for range count {
		text = strings.TrimRightFunc(text, isFiller)
		end := strings.LastIndexFunc(text, partsColumns)
		if end < 0 || strings.ContainsAny(text[end:], openers+closers) {
			return "", errors.New("its columns are not those of the other lines")
		}
		if isPlainGoal(text[end:]) {
			return "", errors.New("a label must stand before its board")
		}
		text = text[:end]
	}
	return text, nil
}

var indexName = regexp.MustCompile(`(?i)^\W*(id|n|no|nr|number|index|instance|problem|name)\b`)

// besideUnder returns the columns that lines may have under a title. If that is a header, it has
// one word for the board, or one for each cell of a square.
func besideUnder(title string) []beside {
	all := []beside{{index: true}, {afterList: true}, {index: true, afterList: true}}
	names := strings.FieldsFunc(title, isFiller)
	for _, name := range names {
		if roleOf(name) == goalRole && !strings.EqualFold(name, "solution") { // A goal is no column to ignore.
			return all
		}
	}
	for _, index := range []bool{false, true} {
		others := len(names)
		if index {
			others--
		} else if indexName.MatchString(title) {
			continue
		}
		side := int(math.Sqrt(float64(max(others, 0))))
		for _, ofBoard := range []int{1, max(side*side, 4)} {
			if others > ofBoard {
				all = append(all, beside{index: index, trailing: others - ofBoard})
			}
		}
	}
	return all
}

// besideUnnamed returns the columns that lines may have where no header tells of them.
func besideUnnamed() (all []beside) {
	const mostColumns = 3
	for trailing := 1; trailing <= mostColumns; trailing++ {
		all = append(all, beside{trailing: trailing}, beside{index: true, trailing: trailing})
	}
	return all
}
