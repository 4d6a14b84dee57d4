package cli

import (
	"cmp"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/solve"
)

// A tally counts a batch's boards, and shows how far it is.
type tally struct {
	console *console
	limit   time.Duration

	read, finished atomic.Int64
	allRead        atomic.Bool
	preparing      atomic.Bool

	byStatus  map[tilestar.Status]int
	moves     int
	searching time.Duration
	limitFlag string // of the last limit that stopped a search
	resumable bool   // some search was stopped with work to save
}

// count counts the problems as they pass. It holds a bad first one back until
// it is known whether that is a bad line of a batch, or all of the input.
func (t *tally) count(problems iter.Seq2[tilestar.Problem, error]) iter.Seq2[tilestar.Problem, error] {
	return func(yield func(tilestar.Problem, error) bool) {
		var first tilestar.Problem
		var firstErr error
		for p, err := range problems {
			if t.read.Add(1) == 1 && err != nil {
				first, firstErr = p, err
				continue
			}
			if firstErr != nil && !yield(first, firstErr) || !yield(p, err) {
				return
			}
			firstErr = nil
		}
		if t.allRead.Store(true); firstErr != nil {
			yield(first, firstErr)
		}
	}
}

func (t *tally) isSingle() bool { return t.allRead.Load() && t.read.Load() == 1 }

func (t *tally) add(r tilestar.Result) {
	if t.byStatus == nil {
		t.byStatus = map[tilestar.Status]int{}
	}
	t.byStatus[r.Status]++
	if t.searching += r.Elapsed; r.Status == tilestar.Solved {
		t.moves += len(r.Moves)
	}
	t.limitFlag = cmp.Or(limitFlag(r.Reason), t.limitFlag)
	t.resumable = t.resumable || isResumable(r)
	t.finished.Add(1)
	t.show(tilestar.Progress{})
}

// isResumable reports whether a search was stopped with work that a checkpoint could save.
func isResumable(r tilestar.Result) bool {
	if r.Status != tilestar.Stopped {
		return false
	}
	algorithm, _ := solve.FindAlgorithm(string(r.Algorithm))
	return algorithm.CanResume() && (algorithm.IsTextbook() || r.Moves != nil)
}

func (t *tally) exitStatus() int {
	for _, status := range []tilestar.Status{tilestar.Invalid, tilestar.Stopped, tilestar.Unsolvable} {
		if t.byStatus[status] > 0 {
			return exitFor(status)
		}
	}
	return exitSolved
}

func (t *tally) show(p tilestar.Progress) {
	if p.Task != "" {
		t.preparing.Store(p.Fraction < 1)
		t.console.task(p.Task, p.Fraction)
		return
	}
	done, batch, finished := -1.0, t.read.Load() > 1, t.finished.Load()
	switch {
	case t.preparing.Load() || !batch && p.ID == "":
		return
	case batch && t.allRead.Load():
		done = float64(finished) / float64(t.read.Load())
	case !batch && t.limit > 0 && p.Elapsed < t.limit:
		done = float64(p.Elapsed) / float64(t.limit)
	}
	t.console.progress(done, func() string {
		var boards, search string
		if batch {
			boards = fmt.Sprintf("%s done", humanize.Comma(finished))
		}
		if p.ID != "" {
			search = fmt.Sprintf("at least %d, %s nodes, %v", p.LowerBound, nodes(p.Expanded), p.Elapsed.Round(time.Second))
		}
		if p.Cost > 0 {
			search = fmt.Sprintf("best %d, %s", p.Cost, search)
		}
		if batch && search != "" {
			return boards + "; board " + p.ID + ": " + search
		}
		return cmp.Or(boards, search)
	})
}
