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

// A phrase is the second stage of reading: the cells on one line, or on several while a bracket is open.
type phrase struct {
	line     int
	afterGap bool
	id       string
	roles    []bool // by each label or name that it has: whether that is of a goal
	titled   bool
	spread   bool // over lines
	groups   []group
	err      error

	digits   bool // each character of a word is a cell
	wordSize int  // of those words
	open     group
	rowStart int // in open.cells
	cells    int
	depth    int // of open brackets
	levels   [MaxNesting + 1]level
	inField  int // cells since the last comma or the like
	inPiece  int // cells since the last semicolon or bar
	byPieces bool
	marked   bool // the blank is a mark
}

// A level is what has been seen directly inside a pair of brackets, or outside all.
type level struct {
	opener   rune
	hasCells bool
	word     string // of code, such as "array"
}

const (
	openers = "[({"
	closers = "])}"
	blanks  = "xXbB_-*"

	// MaxNesting is the deepest that brackets may be nested.
	MaxNesting = 8
	// A phrase holds at most a start and a goal, and as many empty fields.
	maxPhraseCells = 4 * puzzle.MaxCells
)

func isBar(c rune) bool { return c == '|' || isBox(c) }

func isSeparator(c rune) bool {
	return unicode.IsSpace(c) || c == ',' || c == ';' || c == '"' || c == '\'' || isBar(c)
}

func isMark(c rune) bool {
	return (c < '0' || c > '9') && (isSeparator(c) || strings.ContainsRune(openers+closers+"/#", c))
}

// read adds a line, and those that follow while a bracket is open, unless there is no source.
func (p *phrase) read(l line, source *cursor) {
	for more := true; more; {
		if p.err = p.scan(p.withoutNames(l.text, !p.spread)); p.err != nil {
			p.line = l.number
		}
		if p.err != nil || p.depth == 0 || source == nil {
			break
		}
		l, more = source.next()
		p.spread = true
		// A list that holds cells of its own cannot go on with another list.
		if more && p.depth == 1 && p.levels[1].hasCells && strings.ContainsAny(l.text, openers) {
			source.unread(l)
			break
		}
	}
	switch p.endGroup(); {
	case p.err != nil:
	case p.depth > 0:
		p.err = errors.New("a bracket is never closed")
	case p.levels[0].word != "" && len(p.groups) == 0:
		p.err = notATile(p.levels[0].word)
	}
}

func (p *phrase) scan(text string) (err error) {
	if text = strings.Trim(text, " "); strings.IndexFunc(text, isBar) == 0 { // the sides of a box
		_, size := utf8.DecodeRuneInString(text)
		if text = text[size:]; strings.LastIndexFunc(text, isBar) == len(text)-size {
			text = text[:max(len(text)-size, 0)]
		}
	}
	fieldOpen := false
	for text != "" && err == nil && !isComment(text) {
		c, size := utf8.DecodeRuneInString(text)
		switch {
		case c == ' ':
		case !isMark(c):
			if size = strings.IndexFunc(text, isMark); size < 0 {
				size = len(text)
			}
			err = p.addWord(text[:size])
		case c == '#':
			err = notATile(failedCell.FindString(text))
		case c == '/':
			p.endRow()
			p.open.ended = true
		case (c == '"' || c == '\'') && p.depth > 0 && p.inField == 0 && strings.HasPrefix(strings.TrimLeft(text[1:], " "), text[:1]):
			err = p.add(empty)
		case c == ',' || c == ';' || isBar(c) || c == '\t' && p.depth == 0:
			fieldOpen, err = true, p.endField(c)
		case strings.ContainsRune(openers+closers, c):
			err = p.bracket(c)
		}
		text = text[size:]
	}
	if fieldOpen && p.depth == 0 && err == nil {
		err = p.endField(',')
	}
	return err
}

// endField acts on a separator that can have nothing before it. Between rows of
// several cells, as in "[1 2; 3 0]", a semicolon or a bar ends a row.
func (p *phrase) endField(separator rune) (err error) {
	if p.inField == 0 && (p.depth == 0 || p.levels[p.depth].hasCells || p.levels[p.depth].word == "") {
		err = p.add(empty)
	}
	if p.inField = 0; separator == ';' || isBar(separator) {
		if p.byPieces = p.byPieces || p.inPiece > 1; p.byPieces {
			p.endRow()
		}
		p.inPiece = 0
	}
	return err
}

// bracket acts on a bracket: an outer one bounds a group, an inner one a row.
func (p *phrase) bracket(c rune) error {
	opens := strings.ContainsRune(openers, c)
	switch {
	case opens && p.depth == MaxNesting:
		return fmt.Errorf("brackets are nested more than %d deep", MaxNesting)
	case !opens && p.depth == 0:
		return fmt.Errorf("%q closes no bracket", c)
	case !opens:
		p.depth--
	}
	if p.depth == 0 {
		p.endGroup()
	} else {
		p.endRow()
	}
	if p.inField, p.inPiece = 1, 0; opens {
		p.depth++
		p.levels[p.depth], p.inField = level{opener: c}, 0
	}
	return nil
}

func (p *phrase) addWord(word string) error {
	if p.digits {
		return p.addDigits(word)
	}
	tile, err := wholeNumber(word)
	if err != nil && isBlank(word) {
		p.marked, tile, err = true, 0, nil
	}
	at := &p.levels[p.depth]
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errRunTogether(word)
	case err == nil && at.word != "":
		return notATile(at.word)
	case err == nil:
		at.hasCells = true
		return p.add(tile)
	case at.hasCells || at.opener == '[' || !code.MatchString(word):
		return notATile(word)
	}
	if p.inField++; at.word == "" {
		at.word = word
	}
	return nil
}

var code = regexp.MustCompile(`^(\.?\pL|:$)`)

func isBlank(word string) bool {
	return len(word) == 1 && strings.Contains(blanks, word) || strings.Trim(word, word[:1]) == "" && strings.ContainsAny(word, "_-*") ||
		word == "None" || word == "null"
}

func (p *phrase) addDigits(word string) (err error) {
	if p.wordSize == 0 {
		p.wordSize = len(word)
	}
	if len(word) < 2 || len(word) != p.wordSize || strings.Trim(word, "0123456789"+blanks) != "" {
		return fmt.Errorf("%s is not a string of digits like the others", quote(word))
	}
	if len(word) > 10 {
		return errRunTogether(word)
	}
	p.levels[p.depth].hasCells = true
	for i := 0; i < len(word) && err == nil; i++ {
		p.marked = p.marked || strings.Contains(blanks, word[i:i+1])
		err = p.add(max(strings.IndexByte("0123456789", word[i]), 0))
	}
	return err
}

func notATile(word string) error {
	return fmt.Errorf("%s is not a tile: write whole numbers, with 0 for the blank", quote(word))
}

func errRunTogether(word string) error {
	return fmt.Errorf("%s is too large for a tile: tiles above 9 need separators between them, such as spaces", quote(word))
}

func (p *phrase) add(cell int) error {
	if p.cells++; p.cells > maxPhraseCells {
		return errTooLarge
	}
	p.open.cells, p.inField, p.inPiece = append(p.open.cells, cell), p.inField+1, p.inPiece+1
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

func (p *phrase) endRow() {
	if row := p.open.cells[p.rowStart:]; filled(row) == 0 {
		p.open.cells = p.open.cells[:p.rowStart]
	} else {
		p.open.rows, p.rowStart = append(p.open.rows, len(row)), len(p.open.cells)
	}
}

func (p *phrase) endGroup() {
	if p.endRow(); len(p.open.cells) > 0 {
		p.groups, p.open, p.rowStart = append(p.groups, p.open), group{}, 0
	}
}

// row returns the cells of a phrase that is one plain row, or nil.
func (p *phrase) row() []int {
	if p.err != nil || len(p.groups) != 1 || len(p.groups[0].rows) != 1 {
		return nil
	}
	return p.groups[0].cells
}

// isBoard reports whether a phrase has rows or lists of its own, and so cannot be a row of a grid.
func (p *phrase) isBoard() bool {
	return p.err == nil && (p.spread || p.row() == nil || p.groups[0].ended)
}
