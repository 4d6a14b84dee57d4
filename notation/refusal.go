package notation

// Why an input is refused as a whole.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// faultRate returns the share of cells that are out of place under a reading. An assumption that drops or adds
// a cell counts as a fault, or else dropping a wrong tile as an index would always look best. One that
// the text bears out, as a header does, counts only enough to break a tie.
func (t *trial) faultRate() float64 {
	const slight = 0.1
	faults := float64(t.faults)
	hasHeader := t.beside.trailing > 0 && !t.isLastResort
	if t.isLastResort || t.spelling == packedWithGap || t.beside.index && !hasHeader {
		faults++
	}
	if t.beside != (beside{}) {
		faults += slight
	}
	if t.spelling != separated {
		faults += slight
	}
	if t.blank == largestNumber {
		faults += slight + float64(len(t.entries)-t.fitting)
	}
	if t.heads == unexplainedHeads {
		faults += 2*slight + float64(t.shapeless)
	} else if t.heads != nil {
		faults += slight
	}
	return faults / float64(t.cells)
}

// nearestMiss returns the trial with the fewest faults.
func nearestMiss(trials []*trial) *trial {
	nearest := trials[0]
	for _, t := range trials {
		if t.faultRate() < nearest.faultRate() {
			nearest = t
		}
	}
	return nearest
}

func (t *trial) firstFault() (Record, bool) {
	i := slices.IndexFunc(t.entries, func(e entry) bool { return e.Err != nil })
	if i < 0 {
		return Record{}, false
	}
	return Record{Line: t.entries[i].Line, Err: t.entries[i].Err}, true
}

// cause returns the refusal of an input that no reading fits.
func cause(trials []*trial, top *opening) Record {
	const mostUnexplained = 3 // lines of numbers above a board; more are a column
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool {
		_, hasFault := t.firstFault()
		isGuess := t.isLastResort && t.fitting == 0 || len(t.unexplained) > mostUnexplained*len(t.entries)
		return !hasFault && len(t.unexplained) == 0 || isGuess
	})
	if len(trials) == 0 {
		return top.noBoard()
	}
	nearest := nearestMiss(trials)
	fault, hasFault := nearest.firstFault()
	switch {
	case !hasFault:
		return Record{Line: top.first.number, Err: nearest.unexplainedNumbers()}
	case nearest.layout != table && namesColumns(top.title()):
		fault.Err = fmt.Errorf(`%w (if this is a table, name its column of boards "start", and any of goals "goal")`, fault.Err)
	case len(nearest.entries) == 1 && nearest.beside.index:
		fault.Err = fmt.Errorf("%w (the first number is taken as an id)", fault.Err)
	case len(nearest.entries) > 1:
		fault.Err = fmt.Errorf("%w (no reading fits more than half of the input)", fault.Err)
	}
	return fault
}

// unexplainedNumbers is the error for good boards under numbers that do not describe them.
func (t *trial) unexplainedNumbers() error {
	shape := t.entries[0].Start.Shape()
	count := fmt.Sprint(len(t.entries))
	if len(t.entries) == sampleRecords {
		count += " or more"
	}
	subject := "the number above the board, " + quote(t.unexplained[0]) + ", is"
	if len(t.unexplained) > 1 {
		subject = "the numbers above the board, " + quoteAll(t.unexplained) + ", are"
	}
	return fmt.Errorf("%s neither its size, which is %v, nor the number of boards, which is %s; "+
		"no other number is read there", subject, shape, count)
}

// namesColumns reports whether a title is like a header, so that it may only lack the right names.
func namesColumns(title string) bool {
	return len(strings.FieldsFunc(title, isSeparator)) > 1 && len(strings.Fields(title)) <= 2*len(strings.FieldsFunc(title, isSeparator))
}

// ambiguity returns the refusal of an input that two readings fit.
func (r *Reader) ambiguity(a, b *trial) Record {
	first := a.entries[0]
	other := b.entries[0]
	if first.Err == nil && first.Start == other.Start && first.Goal != other.Goal {
		err := errors.New(`the second board may be a goal or another column: name the columns, as in "start,goal"`)
		return Record{Line: first.Line, Err: err}
	}
	for _, e := range slices.Concat(a.entries, b.entries) {
		if e.Err == nil {
			offer := r.options.offer("size", e.Start.Shape().String())
			err := fmt.Errorf("the input can be read in two ways, with and without a number beside the tiles: "+
				"give the shape%s", offer)
			return Record{Line: first.Line, Err: err}
		}
	}
	return Record{Line: first.Line, Err: first.Err}
}
