package notation

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilestar/tilestar/puzzle"
)

// A phrase is the second stage of reading: the numbers on one line, or on
// several while a bracket is open.
type phrase struct {
	line     int
	afterGap bool
	groups   []group
	err      error

	depth    int // of open brackets
	open     group
	rowStart int // in open.tiles
	numbers  int
}

// A group is what one pair of outer brackets holds, or all of a phrase that has none.
type group struct {
	tiles []int
	rows  []int // their lengths
}

const (
	openers = "[({"
	closers = "])}"

	// MaxNesting is the deepest that brackets may be nested.
	MaxNesting = 8
	// A phrase holds at most a start and a goal.
	maxPhraseNumbers = 2 * puzzle.MaxCells
)

func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"'`, c) }

func isMark(c rune) bool {
	return (c < '0' || c > '9') && (isSeparator(c) || strings.ContainsRune(openers+closers+"/#", c))
}

// readPhrase reads the next phrase. A bad one carries its error.
func readPhrase(source *lines) (phrase, bool) {
	l, ok := source.next()
	p := phrase{line: l.number, afterGap: l.afterGap}
	for more := ok; more; {
		if p.err = p.scan(l.text); p.err != nil {
			p.line = l.number
		}
		if p.err != nil || p.depth == 0 {
			break
		}
		l, more = source.next()
		// A list that holds numbers of its own cannot go on with another list.
		if more && p.depth == 1 && p.rowStart < len(p.open.tiles) && strings.ContainsAny(l.text, openers) {
			source.unread(l)
			break
		}
	}
	p.finish()
	return p, ok
}

// parsePhrase reads a phrase that is all of text.
func parsePhrase(text string) phrase {
	var p phrase
	p.err = p.scan(text)
	p.finish()
	return p
}

func (p *phrase) finish() {
	if p.err == nil && p.depth > 0 {
		p.err = errors.New("a bracket is never closed")
	}
	p.endGroup()
}

func (p *phrase) scan(text string) error {
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		switch {
		case !isMark(c):
			if size = strings.IndexFunc(text, isMark); size < 0 {
				size = len(text)
			}
			if err := p.addWord(text[:size]); err != nil {
				return err
			}
		case isComment(text):
			return nil
		case c == '#':
			return p.addWord(failedCell.FindString(text))
		case c == '/':
			p.endRow()
		case strings.ContainsRune(openers, c):
			p.endPart()
			if p.depth++; p.depth > MaxNesting {
				return fmt.Errorf("brackets are nested more than %d deep", MaxNesting)
			}
		case strings.ContainsRune(closers, c):
			if p.depth--; p.depth < 0 {
				return fmt.Errorf("%q closes no bracket", c)
			}
			p.endPart()
		}
		text = text[size:]
	}
	return nil
}

func (p *phrase) addWord(word string) error {
	tile, err := wholeNumber(word)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is too large for a tile: put spaces between the numbers", quote(word))
	case err != nil:
		return fmt.Errorf("%s is not a tile: write whole numbers, with 0 for the blank", quote(word))
	}
	if p.numbers++; p.numbers > maxPhraseNumbers {
		return errTooLarge
	}
	p.open.tiles = append(p.open.tiles, tile)
	return nil
}

// wholeNumber reads "5", and also "5.0" and "5.000e+00", as NumPy and spreadsheets save it.
func wholeNumber(word string) (int, error) {
	number, err := strconv.ParseUint(word, 10, 31)
	if errors.Is(err, strconv.ErrSyntax) && decimal.MatchString(word) {
		if value, _ := strconv.ParseFloat(word, 64); value == math.Trunc(value) && value <= math.MaxInt32 {
			return int(value), nil
		}
	}
	return int(number), err
}

var decimal = regexp.MustCompile(`^\d+(\.\d*)?([eE]\+\d+)?$`)

var errTooLarge = fmt.Errorf("the board is too large: the limit is %d cells", puzzle.MaxCells)

// endPart acts on a bracket: an outer one bounds a group, an inner one a row.
func (p *phrase) endPart() {
	if p.depth == 0 {
		p.endGroup()
	} else {
		p.endRow()
	}
}

func (p *phrase) endRow() {
	if length := len(p.open.tiles) - p.rowStart; length > 0 {
		p.open.rows, p.rowStart = append(p.open.rows, length), len(p.open.tiles)
	}
}

func (p *phrase) endGroup() {
	if p.endRow(); len(p.open.tiles) > 0 {
		p.groups, p.open, p.rowStart = append(p.groups, p.open), group{}, 0
	}
}

// row returns the numbers of a phrase that is one plain row, or nil.
func (p *phrase) row() []int {
	if p.err != nil || len(p.groups) != 1 || len(p.groups[0].rows) != 1 {
		return nil
	}
	return p.groups[0].tiles
}
