package solve

// Auto closes in on the least length from both sides. A prover raises the lower
// bound, a shortener lowers the length of the best solution, and they take turns.
// How they share the time depends on the hope of a proof. Even under Optimal the
// shortener earns its small share: once it has a shortest solution, the prover
// can skip its last iteration, which is often its longest.

import (
	"context"
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

const (
	// A board that has tables gets this long alone with the prover, so that an easy one pays for nothing else.
	headStart = 20 * time.Millisecond
	// Any board of up to this many cells is expected to be proved.
	provableCells = 20
	// And all the states of one with up to this many fit in 64 MiB.
	storableCells = 10
	// Each iteration of the prover takes about this many times as long as the last.
	iterationGrowth = 7
	// A proof gets at least this long before it is given up, since its first steps say little of its pace.
	lastChance = 300 * time.Millisecond
	// With no time limit, a proof that would take longer than this is not hoped for.
	horizon = 10 * time.Minute
)

// anytime runs auto, or beam, which is auto without the prover.
func (r *Run) anytime(ctx context.Context) checkpoint.Record {
	s, p := newShortener(r), r.newProver(ctx)
	defer func() { s.free(); p.rest() }()
	var proving time.Duration
	outcome := search.Outcome{LowerBound: r.Earlier.LowerBound}
	if p.suitsAStar() {
		outcome = p.exhaust()
	}
	for {
		record := s.complete(r.record(outcome, p.used))
		if r.save(record, p.job); record.Solved {
			return record
		}
		if !r.meter.Resume() {
			return r.lastResort(s, record, p)
		}
		share := r.shortenersShare((r.cost-record.LowerBound)/r.problem.MeanCost(), proving)
		wait, useful := s.schedule(share, proving)
		hopeless := !useful && share > 1
		switch {
		case useful && wait <= 0:
			s.improve(share)
		case hopeless && (r.plan.Family == Beam || proving >= lastChance):
			return record
		default:
			var until time.Time
			if hopeless {
				until = time.Now().Add(lastChance - proving)
			} else if useful {
				until = time.Now().Add(wait)
			}
			before := time.Since(r.began)
			p.job.Enough = r.problem.BoundToProve(r.cost)
			if outcome = p.advance(ctx, until); outcome.Moves != nil && !outcome.Solved {
				s.offer(&search.Trail{Moves: outcome.Moves})
				outcome.Moves = nil
			}
			proving += time.Since(r.began) - before
		}
	}
}

func (r *Run) newProver(ctx context.Context) *prover {
	p := &prover{Run: r, job: r.Earlier.Job.Clone(), used: r.plan.Heuristic, helpers: r.Cores}
	if p.used == PatternDB {
		p.used = Conflict
	}
	p.newHeuristic, _ = r.estimator(ctx, p.used)
	p.job.MaxLeap = ida.MaxLeap(r.problem.Costs)
	r.ladder.Begin()
	return p
}

// Where some tiles are much cheaper than others, IDA* would move those round in circles.
func (p *prover) suitsAStar() bool {
	return p.problem.Weights != nil && len(p.problem.Tiles) <= storableCells && p.plan.Family == Anytime
}

// exhaust proves a small board by A*.
func (p *prover) exhaust() search.Outcome {
	s := astar.New(p.problem, p.newHeuristic(), astar.AStar(search.One), p.Budget)
	defer s.Free()
	return s.Run(p.meter)
}

// lastResort gives a solution to a search that was stopped during its head start.
func (r *Run) lastResort(s *shortener, record checkpoint.Record, p *prover) checkpoint.Record {
	if s.best == nil && len(r.problem.Tiles) <= pdb.MaxCells {
		s.reduce()
		record = s.complete(record)
		r.save(record, p.job)
	}
	return record
}

// shortenersShare returns the shortener's time for each unit of the prover's. It
// is above 1 where there is no hope of a proof.
func (r *Run) shortenersShare(gap int, proving time.Duration) float64 {
	left := horizon
	if !r.meter.Deadline.IsZero() {
		left = time.Until(r.meter.Deadline)
	}
	switch cells := len(r.problem.Tiles); {
	case r.plan.Family == Beam:
		return math.Inf(1)
	case r.plan.Optimal || cells <= provableCells:
		return 1.0 / 10
	case (proving+time.Millisecond).Seconds()*math.Pow(iterationGrowth, float64(gap/2-1)) < left.Seconds() && gap > 0:
		return 1.0 / 10
	case cells <= pdb.MaxCells:
		return 1
	}
	return 20
}
