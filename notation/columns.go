package notation

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
)

// columns says what stands on each line beside its board.
type columns struct {
	index     bool // before it
	trailing  int  // after it, by a header
	afterList bool // any number, after a list with commas
}

var (
	indexColumn = regexp.MustCompile(`^[\s|"]*(\d+)"?(?:[.:)]\s*|[\s,;|]+)`)
	commaList   = regexp.MustCompile(`^\s*[\[(]?(?:[\w*-]+, ?){3,}[\w*-]+[\])]?\s`)
	// A column of its own has no comma, but between thousands.
	plainColumns = regexp.MustCompile(`^(?:\s*(?:[^\s,\[({]+|\d{1,3}(?:,\d{3})+)(?:\s+|$)){1,8}$`)
)

// cut returns a line's index and its board.
func (c columns) cut(text string) (id, board string, err error) {
	if c.index {
		found := indexColumn.FindStringSubmatch(text)
		if found == nil {
			return "", "", errors.New("it does not begin with an index, as the other lines do")
		}
		id, text = found[1], text[len(found[0]):]
	}
	if list := ""; c.afterList {
		if list = commaList.FindString(text); list != "" && plainColumns.MatchString(text[len(list):]) {
			text = list
		}
	}
	isGap := unicode.IsSpace
	if c.trailing > 0 && len(strings.Fields(text)) <= c.trailing {
		isGap = isSeparator
	}
	for range c.trailing {
		text = strings.TrimRightFunc(text, isSeparator)
		end := strings.LastIndexFunc(text, isGap)
		if end < 0 || strings.ContainsAny(text[end:], openers+closers) {
			return id, "", errors.New("its columns are not those of the header")
		}
		text = text[:end]
	}
	return id, text, nil
}
