package notation

import (
	"math"
	"regexp"
	"strings"
	"unicode"
)

// A reading is a set of choices about how the input is laid out.
type reading struct {
	layout         layout
	head           head
	columns        columns
	digits         bool // tiles have no separators
	largestIsBlank bool

	// These are the same in all readings of an input.
	header      header
	title       string // the last line of it
	headNumbers int    // on the first line, if that may be a head
}

type layout int

const (
	boardLines layout = iota
	grids
	table
	objects
)

// A head is a line of one or two numbers above a board.
type head int

const (
	noHead head = iota
	sizeLines
	countLine
	indexLines
)

// inferences returns what a reading takes for granted.
func (r reading) inferences() (notes []string) {
	for _, n := range []struct {
		applies bool
		text    string
	}{
		{r.title != "", "the words above the first board are read as a title"},
		{r.head == sizeLines, "the first line is read as the size of the board"},
		{r.head == countLine, "the first line is read as the number of boards"},
		{r.head == indexLines || r.columns.index, "the number before each board is read as its id"},
		{r.columns.trailing > 0 || r.columns.afterList, "the columns after each board are ignored"},
		{r.digits, "each digit is read as a tile"},
	} {
		if n.applies {
			notes = append(notes, n.text)
		}
	}
	return notes
}

var objectStart = regexp.MustCompile(`^[\s\[]*\{\s*"`)

// layouts returns the readings that the first lines allow, the plainest first, and where their records begin.
func (r *Reader) layouts() (readings []reading, from int) {
	source, base := cursor{lines: r.lines, trial: true}, reading{}
	first, ok := source.next()
	for ; ok && !objectStart.MatchString(first.text); first, ok = source.next() {
		if h, isHeader := parseHeader(first.text); isHeader {
			return []reading{{layout: table, header: h}}, source.at
		}
		if !isTitle(first.text) {
			break
		}
		base.title = first.text
	}
	if from = source.at - 1; !ok {
		return nil, 0
	}
	opening, second := first.text, line{}
	for len(opening) < 64 && strings.Trim(opening, "[{ \t") == "" && ok { // JSON that is spread over lines
		second, ok = source.next()
		opening += second.text
	}
	if objectStart.MatchString(opening) {
		return []reading{{layout: objects}}, from
	}

	if ok = numberLine.MatchString(first.text) || sizeWord.MatchString(first.text); ok { // only then, since a pipe may have no more yet
		second, ok = source.next()
	}
	if ok && len(second.text) != len(first.text) { // or it is a row of digits
		first.text = sizeWord.ReplaceAllString(first.text, "$1 $2")
		r.lines.sample[from] = first
	}
	heads := []head{noHead}
	if numberLine.MatchString(first.text) {
		uncommented, _, _ := strings.Cut(first.text, "#")
		numbers := strings.FieldsFunc(uncommented, func(c rune) bool { return !unicode.IsDigit(c) })
		if ok && (len(numbers) == 2 || len(numbers[0]) == 1 || len(second.text) != len(first.text)) {
			base.headNumbers, heads = len(numbers), []head{noHead, sizeLines, countLine, indexLines}
		}
		if base.headNumbers == 2 && len(numbers[0]) < 4 && len(strings.FieldsFunc(second.text, isMark)) > 2 { // too short for a row, unless that has the blank too
			heads = []head{sizeLines, noHead}
		}
	}
	for _, base.head = range heads {
		for _, base.layout = range []layout{boardLines, grids} {
			readings = append(readings, base)
		}
	}
	base.layout = boardLines
	for _, base.head = range heads[:min(len(heads), 3)] {
		for _, base.columns = range besideBoards(base.title) {
			readings = append(readings, base)
		}
	}
	return readings, from
}

// besideBoards returns the columns that lines may have under a header, which has one
// word for the board, or one for each cell of a square.
func besideBoards(header string) []columns {
	words := len(strings.FieldsFunc(header, isSeparator))
	all := []columns{{index: true}, {afterList: true}, {index: true, afterList: true}}
	if goalWord.MatchString(header) { // which is no column to ignore
		words = 0
	}
	for before := range 2 {
		side := int(math.Sqrt(float64(max(words-before, 0))))
		for _, board := range []int{1, max(side*side, 4)} {
			if trailing := words - before - board; trailing > 0 && (before == 1 || !indexName.MatchString(header)) {
				all = append(all, columns{index: before == 1, trailing: trailing})
			}
		}
	}
	return all
}

var (
	indexName = regexp.MustCompile(`(?i)^\W*(id|n|no|nr|number|index|instance|problem)\b`)
	sizeWord  = regexp.MustCompile(`^\s*(\d+)\s*[x×]\s*(\d+)\W*$`)
)
