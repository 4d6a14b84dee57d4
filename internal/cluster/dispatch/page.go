package dispatch

import (
	"slices"
	"time"

	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A task that holds the last units of an iteration keeps all others waiting, for up to its
	// slice. So a slice is this part of the time that the page has taken so far, within these limits.
	sliceShare    = 30
	shortestSlice = 2 * time.Second
	longestSlice  = time.Minute
	// While workers may be idle, a slice is only this long, and its rest is cut into more pieces.
	hungrySlice  = 200 * time.Millisecond
	hungryPieces = 4
	// But one page can take only so many reports a second: a slice has at least this much for each task that is out.
	reportTime = 25 * time.Millisecond
	// Openings are lost with their worker, so a task has no more than this of them.
	openingSlice = 10 * time.Second

	// As in auto, shortening gets about a tenth of the time, in passes that grow fourfold.
	firstShortening   = 3 * time.Second
	shorteningShare   = 10
	shorteningGrowth  = 4
	longestShortening = 2 * time.Minute
)

// A Page is some boards of a job. It is deterministic: the same calls give the same tasks.
// Its JSON holds all that it knows, provided that it waits for no task.
type Page struct {
	Version int `json:"version"`
	// Next is the name under which the queue keeps the next page. The last page has none.
	Next      string       `json:"next,omitzero"`
	JobBoards int          `json:"job_boards"`
	Costs     puzzle.Costs `json:"costs"`
	Boards    []Board      `json:"boards"`
	Began     time.Time    `json:"began,omitzero"`
	Crew      Crew         `json:"crew,omitzero"`
	Serial    int          `json:"serial,omitzero"` // of the last task
	// Trouble is the last error of a task that is being tried again, if there is one.
	Trouble string `json:"trouble,omitzero"`

	out map[int]errand
}

// An errand is a task that the page waits for.
type errand struct {
	Task
	boards []*Board
}

// Done reports whether every board is.
func (p *Page) Done() bool {
	return !slices.ContainsFunc(p.Boards, func(b Board) bool { return !b.Done })
}

// Out returns the number of tasks that the page waits for.
func (p *Page) Out() int { return len(p.out) }

// IsShortening reports whether one of those is of the kind Shorten, which can take much longer than the others.
func (p *Page) IsShortening() bool {
	return slices.ContainsFunc(p.Boards, func(b Board) bool { return b.shortening })
}

// Deal returns the tasks that should be begun now. Earlier boards come first, and a
// board gets several tasks only when there are too few boards to go round.
func (p *Page) Deal(now time.Time) (tasks []Task) {
	if p.Began.IsZero() {
		p.Began = now
	}
	width := p.Crew.width()
	free := func() int { return width - len(p.out) }
	var ready, unopened []*Board
	for i := range p.Boards {
		switch b := &p.Boards[i]; {
		case b.isUnopened():
			unopened = append(unopened, b)
		case b.unitsAtHand() > 0:
			ready = append(ready, b)
		}
		if b := &p.Boards[i]; free() > 0 && b.wantsShortening() {
			tasks = append(tasks, p.shorten(b))
		}
	}
	ready = ready[:min(len(ready), max(free(), 0))]
	for group := range slices.Chunk(unopened, len(unopened)/width+1) {
		if free() > len(ready) {
			tasks = append(tasks, p.send(Task{Kind: Open, Time: openingSlice}, group...))
		}
	}

	hands, total := make([]int, len(ready)), len(p.out)
	for i, b := range ready {
		hands[i] = min(b.unitsAtHand(), (width-total)/(len(ready)-i))
		total += hands[i]
	}
	explore := Task{Kind: Explore, Time: min(max(now.Sub(p.Began)/sliceShare, shortestSlice), longestSlice), Pieces: 2, Width: width}
	if 4*total < 3*width {
		explore.Time, explore.Pieces = hungrySlice, hungryPieces
	}
	explore.Time = max(explore.Time, time.Duration(total)*reportTime)
	for i, b := range ready {
		b.Proof.Dealt += b.unitsAtHand()
		for _, part := range b.Record.Job.Divide(hands[i]) {
			explore.Known.Job = &Proving{Job: *part}
			tasks = append(tasks, p.send(explore, b))
		}
	}
	return tasks
}

func (b *Board) wantsShortening() bool {
	p := b.Proof
	return p != nil && !b.shortening && p.Spent > max(firstShortening, shorteningGrowth*p.ShortenedAt) && p.ShortenedAt < shorteningShare*longestShortening
}

func (p *Page) shorten(b *Board) Task {
	b.Proof.ShortenedAt = b.Proof.Spent
	known := Record{Moves: b.Record.Moves, LowerBound: b.Record.LowerBound}
	return p.send(Task{Kind: Shorten, Time: min(b.Proof.Spent/shorteningShare, longestShortening), Known: known}, b)
}

func (p *Page) send(t Task, boards ...*Board) Task {
	p.Serial++
	t.Version, t.Serial, t.Costs = p.Version, p.Serial, p.Costs
	for _, b := range boards {
		if t.Problems = append(t.Problems, b.Problem); t.Kind == Shorten {
			b.shortening = true
		} else {
			b.tasks++
		}
	}
	if p.out == nil {
		p.out = map[int]errand{}
	}
	p.out[t.Serial] = errand{t, boards}
	return t
}

// Accept takes the report of a task. Work that it does not cover will be dealt again, so the zero
// Report stands for a task that is lost. A second report of a task is ignored, and one of another version is not believed.
func (p *Page) Accept(serial int, r Report, now time.Time) {
	e, awaited := p.out[serial]
	if !awaited {
		return
	}
	if delete(p.out, serial); r.Version == p.Version {
		p.Crew.hear(r, now)
		p.Trouble = ""
	} else {
		r.Records = nil
	}
	for i, b := range e.boards {
		var record Record
		if i < len(r.Records) {
			record = r.Records[i]
		}
		if e.Kind == Shorten {
			b.shortening = false
		} else {
			b.tasks--
		}
		switch {
		case e.Kind == Open && i < len(r.Records):
			b.opened(record, p.Costs, now)
		case b.Proof != nil:
			if b.credit(record, p.Costs); e.Kind == Explore {
				b.Proof.Dealt -= len(e.Known.Job.Pending)
				b.explored(e.Known.Job, record)
			}
			b.settle(p.Costs, now)
		}
	}
}
