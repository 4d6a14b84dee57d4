package notation

// Each reading that the first line allows is tried on the first few records, and
// the one under which most of them are permutations is used for all.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const sampleRecords = 16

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
		if e.Err != nil && namesColumns(likeliest.title) {
			e.Err = fmt.Errorf(`%w (if this is a table, name its column of boards "start")`, e.Err)
		} else if e.Err != nil && len(likeliest.entries) > 1 {
			e.Err = fmt.Errorf("%w (no reading fits more than half of the input)", e.Err)
		}
		if e.Err != nil {
			return Record{Line: e.Line, Err: e.Err}
		}
	}
	return Record{Err: ErrNoBoard}
}
