package dispatch

import (
	"errors"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/solve/bridge"
	"github.com/tilestar/tilestar/puzzle"
)

// A Board is one problem of a page, and the state of its proof.
type Board struct {
	ID string `json:"id"`
	Problem
	Invalid string `json:"invalid,omitzero"` // the reason
	Done    bool   `json:"done,omitzero"`
	// Record has a job from the opening until the board is done. Its units are those that no task has.
	Record Record `json:"record,omitzero"`
	Proof  *Proof `json:"proof,omitzero"`

	tasks      int // of the kinds Open and Explore, which it waits for
	shortening bool
}

// A Proof is the progress of a board that has been opened and is not done.
type Proof struct {
	Began time.Time `json:"began"`
	// Work has the expansions under this bound and the two before it.
	Work [3]int64 `json:"work"`
	// Reports counts those under this bound, and Dealt the units that tasks have.
	Reports int `json:"reports"`
	Dealt   int `json:"dealt"`
	// Spent is the workers' time. ShortenedAt is what that was when the solution was last sent to be shortened.
	Spent       time.Duration `json:"spent"`
	ShortenedAt time.Duration `json:"shortened_at"`
}

func (b *Board) isUnopened() bool { return !b.Done && b.Proof == nil && b.tasks == 0 }

// unitsAtHand returns the number of units that can be dealt.
func (b *Board) unitsAtHand() int {
	if b.Proof == nil {
		return 0
	}
	return len(b.Record.Job.Pending)
}

// UnitsLeft returns the number of units under the bound of a board that has a proof.
func (b *Board) UnitsLeft() int { return b.unitsAtHand() + b.Proof.Dealt }

// opened takes the record of an opening.
func (b *Board) opened(r Record, costs puzzle.Costs, now time.Time) {
	b.Record, b.Record.Job = r, &Proving{}
	b.Record.Job.Begin(search.One.F(r.LowerBound, 0))
	b.Proof = &Proof{Began: now.Add(-time.Duration(r.Nanos))}
	b.settle(costs, now)
}

// explored takes what is left of a task's units. If they held a solution, they count as not searched.
func (b *Board) explored(dealt *Proving, r Record) {
	b.Record.Heuristic = r.Heuristic
	b.Record.Job.Count(r.Expanded)
	b.Proof.Work[0] += r.Expanded
	b.Proof.Reports++
	b.Proof.Spent += time.Duration(r.Nanos)
	if r.Moves == nil && r.Job != nil && r.Job.Bound == dealt.Bound {
		dealt = r.Job
	}
	b.Record.Job.Join(&dealt.Job)
}

// credit counts a record's work, and keeps its solution if that is the cheapest.
func (b *Board) credit(r Record, costs puzzle.Costs) {
	b.Record.Expanded += r.Expanded
	b.Record.Generated += r.Generated
	if r.Solved { // by a search of the whole board
		b.Record.LowerBound = max(b.Record.LowerBound, r.LowerBound)
	}
	if r.Moves != nil && (b.Record.Moves == nil || costs.OfPath(b.Start, r.Moves) < costs.OfPath(b.Start, b.Record.Moves)) {
		b.Record.Moves = r.Moves
	}
}

// settle raises the bound if every unit has reported, and ends the proof if the bound has met the solution.
func (b *Board) settle(costs puzzle.Costs, now time.Time) {
	problem, record, job := canonical.NewProblem(b.Start, b.Goal, 0), &b.Record, b.Record.Job
	problem.Costs = canonical.NewCosts(costs, b.Goal, 0)
	cost := costs.OfPath(b.Start, record.Moves)
	if len(job.Pending) == 0 && b.tasks == 0 {
		job.Deepen(ida.MaxLeap(problem.Costs))
		b.Proof.Work, b.Proof.Reports = [3]int64{0, b.Proof.Work[0], b.Proof.Work[1]}, 0
	}
	job.LimitLeap(search.One, problem.BoundToProve(cost))
	record.LowerBound = max(record.LowerBound, problem.RoundUp(job.Proved(search.One)))
	record.Nanos = int64(now.Sub(b.Proof.Began))
	if record.Solved || record.Moves != nil && cost <= record.LowerBound {
		b.Done, b.Proof, record.Solved, record.Job = true, nil, true, nil
	}
}

// Expected returns about how many expansions this bound takes in all, or 0 if that cannot be told yet.
func (p *Proof) Expected() int64 {
	if p.Work[2] == 0 {
		return 0
	}
	return int64(float64(p.Work[1]) * float64(p.Work[1]) / float64(p.Work[2]))
}

// ErrCancelled is the reason for a board that was not done when its job ended.
var ErrCancelled = errors.New("the job was cancelled")

// Result returns what "tilestar solve --optimal" would, if it were stopped now. It replays the solution.
func (b *Board) Result(costs puzzle.Costs) (tilestar.Result, error) {
	problem := tilestar.Problem{ID: b.ID, Start: b.Start, Goal: b.Goal}
	r, err := bridge.ResultOf[tilestar.Result](problem, provingPlan(costs), solve.Report{State: b.Record.state()})
	if err != nil {
		return r, err
	}
	if b.Invalid != "" {
		r.Status, r.Reason = tilestar.Invalid, errors.New(b.Invalid)
	} else if unsolvable := puzzle.Check(b.Start, b.Goal); unsolvable != nil {
		r.Status, r.Reason = tilestar.Unsolvable, unsolvable
	} else if !r.Optimal {
		r.Status, r.Reason = tilestar.Stopped, ErrCancelled
	}
	return r, nil
}
