package notation

// A reading is a set of choices about how the input is laid out. Each one that the
// first line allows is tried on the first few records, and the one under which most
// of them are permutations is used for all.

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const sampleRecords = 16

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

// A trial is what a reading made of the first records.
type trial struct {
	reading
	entries   []entry
	fit       int // permutations; beside other columns, only those that have a shape
	shapeless int
}

func (t trial) share() float64 { return float64(t.fit) / float64(max(len(t.entries), 1)) }

// isPlain reports whether a reading is right as soon as it fits two records.
func (r reading) isPlain() bool {
	return r.columns == columns{} && !r.digits && !r.largestIsBlank && r.head <= sizeLines
}

func (r *Reader) try(way reading, from int) (t trial, settled bool) {
	t.reading = way
	p := r.newParser(way, from, true)
	for len(t.entries) < sampleRecords {
		e, ok := p.next()
		if !ok || p.source.cut && len(t.entries) > 0 {
			break
		}
		isShapeless := errors.Is(e.Err, errNoShape)
		if t.entries = append(t.entries, e); e.Err == nil || isShapeless && way.columns == (columns{}) {
			t.fit++
		}
		if isShapeless {
			t.shapeless++
		}
		if t.isFlawless() && (len(t.entries) == 2 || (e.ownRows || way.layout >= table) && !e.labelled) {
			return t, true
		}
	}
	if p.disagrees || way.head == indexLines && len(t.entries) < 2 {
		t.fit = 0
	}
	return t, t.isFlawless()
}

func (t trial) isFlawless() bool {
	return t.isPlain() && t.fit == len(t.entries) && t.fit > 0 && t.shapeless == 0
}

// choose returns the trial of the reading that fits best, or the record that refuses the input.
func (r *Reader) choose() (best trial, from int, refusal Record) {
	layouts, from := r.layouts()
	var trials []trial
	for _, largestIsBlank := range []bool{false, true} {
		for _, digits := range []bool{false, true} {
			for _, way := range layouts {
				if isRow := way.layout == grids && (r.options.Shape.Rows > 0 || strings.ContainsAny(r.lines.sample[from].text, ",;|│\t-*")); way.headNumbers == 1 && way.head == noHead && !digits && !isRow {
					continue // a lone number above the boards has to be explained
				}
				if last := len(trials) - 1; way.layout == grids && last >= 0 && trials[last].layout == boardLines && trials[last].share() > 0.5 && trials[last].shapeless == 0 {
					continue // as grids, bad lines would run together
				}
				way.digits, way.largestIsBlank = digits, largestIsBlank
				t, settled := r.try(way, from)
				if settled {
					return t, from, Record{}
				}
				if trials = append(trials, t); t.share() > best.share() {
					best = t
				}
			}
		}
	}
	switch {
	case len(trials) == 0:
		return best, from, Record{Err: ErrNoBoard}
	case best.share() <= 0.5 && trials[0].layout >= table: // a header leaves no doubt
		if best.fit == 0 {
			best = trials[0]
		}
		return best, from, Record{}
	case best.share() <= 0.5:
		return best, from, cause(trials)
	}
	for _, other := range trials {
		if other.share() == best.share() && other.largestIsBlank == best.largestIsBlank && !slices.EqualFunc(other.entries, best.entries, sameBoards) {
			return best, from, ambiguity(best, other)
		}
	}
	return best, from, Record{}
}

func sameBoards(a, b entry) bool { return a.Start == b.Start && a.Goal == b.Goal }

func ambiguity(a, b trial) Record {
	e := a.entries[0]
	for _, shaped := range slices.Concat(a.entries, b.entries) {
		if shaped.Err == nil {
			return Record{Line: e.Line, Err: fmt.Errorf("the input can be read in two ways, with and without a number beside the tiles: "+
				"give the shape, as in --size %v", shaped.Start.Shape())}
		}
	}
	return Record{Line: e.Line, Err: e.Err}
}

// cause returns the first fault under the likeliest reading of an input that none fits.
func cause(trials []trial) Record {
	// Grids also tell what is wrong with lines.
	likeliest := trials[max(slices.IndexFunc(trials, func(t trial) bool { return t.layout == grids }), 0)]
	for _, t := range trials {
		beside := (t.columns.index || t.columns.trailing > 0) && !t.largestIsBlank && len(t.entries) > 1
		if (beside || t.digits && t.columns == columns{}) && 2*max(t.fit, t.shapeless) >= len(t.entries) && t.fit+t.shapeless > 0 {
			likeliest = t
			break
		}
	}
	for _, e := range likeliest.entries {
		if e.Err != nil && len(likeliest.entries) > 1 {
			e.Err = fmt.Errorf("%w (no reading fits more than half of the input)", e.Err)
		}
		if e.Err != nil {
			return Record{Line: e.Line, Err: e.Err}
		}
	}
	return Record{Err: ErrNoBoard}
}
