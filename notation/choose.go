package notation

// The rules that choose a reading. Each candidate is tried on the first records, the plainest first.
// A record fits if it is a permutation, which a wrong reading hardly ever makes.
//
//   - isSettled: a plain reading under which everything fits is taken at once.
//   - isRuledOut: a reading must explain a number above the boards, and agree with it.
//   - bestFit: otherwise the reading under which most records fit is taken, if more than half do.
//   - rivalOf: if another fits as well and gives other boards, the input is refused.
//   - nearestMiss, in refusal.go: if none fits, the cause comes from the one with the fewest faults.

import (
	"errors"
	"slices"
	"strings"
)

const (
	sampleRecords = 16
	// Of large boards fewer are tried, since each says enough.
	sampleCells = 1 << 14
	// No further reading is tried after this much text in all, so that large nonsense is refused quickly.
	maxTriedBytes = maxSampleBytes
)

// A trial is what a reading made of the first records.
type trial struct {
	reading
	entries     []entry
	fitting     int
	shapeless   int // records that are permutations, but have no shape
	cells       int
	faults      int      // cells that are out of place
	unexplained []string // the lines that unexplainedHeads passed over
}

func (t *trial) share() float64 { return float64(t.fitting) / float64(max(len(t.entries), 1)) }

func (t *trial) isFlawless() bool {
	return t.fitting == len(t.entries) && t.fitting > 0 && t.shapeless == 0
}

// foundSomething is false for a reading that found no record, or that wants an index where no line has one.
func (t *trial) foundSomething() bool {
	return slices.ContainsFunc(t.entries, func(e entry) bool { return !errors.Is(e.Err, errNoIndex) })
}

func (t *trial) add(e entry) {
	t.entries = append(t.entries, e)
	t.cells += max(e.cells, 1)
	t.faults += e.faults
	if e.Err != nil && e.cells == 0 {
		t.faults++
	}
	if e.shapeless != nil {
		t.shapeless++
	}
	// A list that has no shape says too little to prove that the numbers beside it are no tiles.
	if e.Err == nil || e.shapeless != nil && t.beside == (beside{}) {
		t.fitting++
	}
}

// choose returns the trial of the reading to use, or else the record that refuses the input.
func (r *Reader) choose() (chosen *trial, refusal Record) {
	top := r.readOpening()
	var trials []*trial
	hasPerfect := false // Some reading fits every record, so only another such can matter.
	for _, way := range top.readings() {
		if len(trials) > 0 && r.lines.triedBytes > maxTriedBytes {
			break
		}
		if way.layout == grids && fitsAsLines(trials) {
			continue
		}
		t := r.try(way, hasPerfect)
		if len(t.entries) > 0 && len(trials) == 0 && isPastLimit(t.entries[0].Err) {
			return nil, t.entries[0].Record
		}
		if t.isRuledOut(&top) {
			t.fitting = 0
		}
		if t.isPlain() && t.isFlawless() {
			return t, Record{}
		}
		if t.foundSomething() {
			trials = append(trials, t)
			hasPerfect = hasPerfect || t.share() == 1
		}
	}
	if len(trials) == 0 {
		return nil, top.noBoard()
	}

	best := bestFit(trials)
	switch {
	case best.share() > 0.5:
		if rival := rivalOf(best, trials); rival != nil {
			return nil, r.ambiguity(best, rival)
		}
		return best, Record{}
	case top.isTable || top.isJSON: // Names leave no doubt, so each bad record is told apart.
		return nearestMiss(trials), Record{}
	}
	return nil, cause(trials, &top)
}

// try reads the first records under a reading. If it must be perfect, it stops at one that does not fit.
func (r *Reader) try(way reading, mustBePerfect bool) *trial {
	t := &trial{reading: way}
	source := &cursor{lines: r.lines, isTrial: true}
	records := r.newParser(&t.reading, source, nil)
	for len(t.entries) < sampleRecords && (t.cells < sampleCells || len(t.entries) < 3) {
		e, ok := records.next()
		if !ok || source.isCut && len(t.entries) > 0 {
			break
		}
		t.add(e)
		if r.isSettled(t, records) || mustBePerfect && t.share() < 1 {
			break
		}
	}
	if p, ok := records.(*plainParser); ok {
		t.unexplained = p.heads.unexplained
	}
	return t
}

// isSettled reports whether a trial needs no more records, so that a pipe gets its answers as it goes.
// The reading must be plain and flawless, and no board so far may be waiting for a goal.
func (r *Reader) isSettled(t *trial, records parser) bool {
	if !t.isPlain() || !t.isFlawless() {
		return false
	}
	p, isPlainLayout := records.(*plainParser)
	last := t.entries[len(t.entries)-1]
	hasGoal := slices.ContainsFunc(t.entries, func(e entry) bool { return e.role == goalRole })
	if !isPlainLayout {
		return t.entries[0].role == noRole || hasGoal && len(t.entries) > 1
	}
	if hasGoal {
		isSecondGoalNext := last.role == goalRole && r.isGoalNext(p)
		return len(t.entries) > 1 && !isSecondGoalNext
	}
	mayAwaitGoal := last.isNamed || last.role == startRole
	if mayAwaitGoal || r.isGoalNext(p) {
		return false
	}
	// One line that could be a row proves nothing: "0 1 2 3" may go on with "4 5 6 7".
	return len(t.entries) > 1 || last.showsShape && !last.isLabelled
}

// isGoalNext reports whether the text after a parser's last record names a goal. It does not wait for that text.
func (r *Reader) isGoalNext(p *plainParser) bool {
	switch source := p.phrases.source; {
	case len(p.waiting) > 0:
		return slices.ContainsFunc(p.waiting, func(e entry) bool { return e.role == goalRole })
	case p.phrases.ahead != nil:
		return p.phrases.ahead.role() == goalRole
	default:
		for _, l := range r.lines.sample[source.at:] {
			if !isEmpty(l.text) {
				return namesGoal(l.text)
			}
		}
		return namesGoal(r.lines.nextArrived())
	}
}

func namesGoal(text string) bool { return commentOf(text) == "" && roleOf(text) == goalRole }

// fitsAsLines reports whether the last trial found a board on most lines. Read as grids, its bad lines would run together.
func fitsAsLines(trials []*trial) bool {
	if len(trials) == 0 {
		return false
	}
	last := trials[len(trials)-1]
	return last.layout == boardLines && last.share() > 0.5 && last.shapeless == 0
}

// isRuledOut reports whether a reading is wrong, however many records fit.
func (t *trial) isRuledOut(top *opening) bool {
	if len(t.entries) == 0 || t.heads == unexplainedHeads {
		return true
	}
	if slices.ContainsFunc(t.entries, func(e entry) bool { return e.contradictsHeads }) {
		return true
	}
	// One board does not show that a number is an index or a column, unless something else sets that apart.
	restsOnPattern := t.heads != nil && t.heads.each == indexHead || t.isLastResort && t.beside.trailing > 0
	if restsOnPattern && len(t.entries) < 2 {
		return true
	}
	// A lone number at the top is a size or a count, and not a bad board.
	numbers := numbersAbove(top.first.text)
	mayBePacked := t.spelling != separated && len(strings.TrimSpace(top.first.text)) >= 4
	if t.heads != nil && mayBePacked && classify(strings.TrimSpace(top.first.text)).isPackedBoard() {
		return true // It is the first board, and no count.
	}
	first := t.entries[0]
	spoilsFirst := first.Err != nil && t.layout == boardLines || first.isRagged
	return t.heads == nil && len(numbers) == 1 && !mayBePacked && spoilsFirst
}

// bestFit returns the first trial under which the greatest share of the records fit.
func bestFit(trials []*trial) *trial {
	best := trials[0]
	for _, t := range trials {
		if t.share() > best.share() {
			best = t
		}
	}
	return best
}

// rivalOf returns a trial that fits as well as the best, assumes no more, and gives other boards. It may be nil.
func rivalOf(best *trial, trials []*trial) *trial {
	if best.layout == table && !best.isLastResort { // A header outweighs a guess.
		return nil
	}
	sameBoards := func(a, b entry) bool { return a.Start == b.Start && a.Goal == b.Goal }
	for _, t := range trials {
		isPeer := t.share() == best.share() && t.blank == best.blank && t.isLastResort == best.isLastResort
		if isPeer && !slices.EqualFunc(t.entries, best.entries, sameBoards) {
			return t
		}
	}
	return nil
}
