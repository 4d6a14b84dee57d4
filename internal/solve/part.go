package solve

import (
	"context"
	"time"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

const (
	// An explorer reports this often.
	reportInterval = time.Second
	// A unit that is finished within this time is not worth sending to another machine.
	probeTime = 15 * time.Millisecond
)

// An Explorer searches parts of one board's proof, one at a time. It keeps its engine, which is tailored to the board.
type Explorer struct{ prover *prover }

// NewExplorer returns the explorer for a run of the family Anytime.
func NewExplorer(r *Run) *Explorer { return &Explorer{&prover{Run: r}} }

// Explore searches a part of an iteration for about some time. The record has a solution, or
// else the job that is left, in at least the given number of units if it is large enough for that.
// Each record that it gives to report on the way would be as true.
func (e *Explorer) Explore(ctx context.Context, part *ida.Job, limit time.Duration, units int, report func(checkpoint.Record)) (checkpoint.Record, error) {
	p := e.prover
	p.begin(ctx)
	defer func() { p.rest(); p.end() }()
	if p.newHeuristic == nil {
		if *p = *p.newProver(ctx); p.suitsAStar() { // its opening may have lacked the time or the memory
			if outcome := p.exhaust(); outcome.Solved {
				return p.record(outcome, p.used), nil
			}
			p.startMeter(ctx)
		}
	}
	job := part.Clone()
	job.Part, job.InOrder = true, part.InOrder
	var outcome search.Outcome
	going := func() bool { return outcome.Moves == nil && len(job.Pending) > 0 && p.meter.Resume() }
	record := func() checkpoint.Record {
		record := p.record(outcome, p.used)
		record.Job = job.Clone()
		return record
	}

	p.job = job
	for first := true; going() && (first || time.Since(p.began) < limit); first = false {
		if outcome = p.advance(ctx, time.Now().Add(min(limit-time.Since(p.began), reportInterval))); outcome.Moves == nil {
			report(record())
		}
	}
	for going() && len(job.Pending) < units {
		if p.job = job.SplitOff(); p.job == nil {
			break
		}
		outcome = p.advance(ctx, time.Now().Add(probeTime))
		job.Join(p.job)
	}
	if !p.meter.Resume() && ctx.Err() == nil {
		return checkpoint.Record{}, p.StopReason()
	}
	return record(), nil
}
