package solve

import (
	"context"
	"time"

	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
)

// A search with a checkpoint pauses this often to record its job.
const saveInterval = 10 * time.Second

// deepen runs IDA* or iterative deepening.
func (r *Run) deepen(ctx context.Context) checkpoint.Record {
	newHeuristic, set := r.estimator(ctx, r.plan.Heuristic)
	if newHeuristic == nil {
		return r.unchanged()
	}
	defer set.Release()
	p := prover{Run: r, job: r.Earlier.Job.Clone(), newHeuristic: newHeuristic, used: r.plan.Heuristic}
	for {
		record := r.record(p.advance(ctx, time.Time{}), p.used)
		if r.save(record, p.job); record.Solved || !r.meter.Resume() {
			return record
		}
	}
}

// save puts a record in the checkpoint, if there is one.
func (r *Run) save(record checkpoint.Record, job *ida.Job) {
	if r.File == nil {
		return
	}
	if len(record.Moves) > checkpoint.MaxMoves {
		record.Moves, record.Solved = nil, false
	}
	if !record.Solved && job != nil {
		record.Job = job.Clone()
	}
	r.File.Put(r.Position, record)
}

// A prover runs one job of IDA* in stretches. Between them it can be saved and, in auto, get better tables.
type prover struct {
	*Run
	job          *ida.Job
	newHeuristic func() heuristic.Heuristic // for as long as it has no tables
	used         Heuristic
	helpers      *search.Cores          // or nil, for one thread
	collect      func(puzzle.Path) bool // or nil, for one solution

	engine   ida.Engine
	batched  *ida.Batched // the same, if it has tables
	set      *tables.Set  // the engine's
	held     *tables.Set
	expanded int64 // by this engine
	outgrown bool
}

// advance runs the job until it ends, or there is a reason to pause it, such as a time that is not zero.
// That time does not stop it before its first nodes, or a slow machine might never get on.
func (p *prover) advance(ctx context.Context, until time.Time) search.Outcome {
	if p.outgrown {
		p.awaitTables(ctx, func(ctx context.Context) { p.ladder.Climb(ctx, p.tableDeadline()) })
	}
	if p.chooseEngine(); p.wantsTailoring() {
		p.batched.Tailor(p.job, p.meter, p.helpers)
	}
	began, before := time.Now(), p.expanded
	counted, _ := p.meter.Counts()
	account := func() {
		expanded, _ := p.meter.Counts()
		fresh := expanded - counted
		counted, p.expanded = expanded, p.expanded+fresh
		p.outgrown = p.ladder != nil && p.ladder.Spend(p.set, fresh, p.tableDeadline())
	}
	p.meter.Tick = func(now time.Time) {
		p.showProgress(now)
		account()
		isDue := p.File != nil && now.Sub(began) > saveInterval || !until.IsZero() && now.After(until)
		if p.outgrown || p.wantsTailoring() || isDue && p.expanded > before {
			p.meter.Stop(search.ErrPause)
		}
	}
	outcome := p.job.Run(p.engine, p.meter, p.helpers)
	account() // the work since the last tick counts too
	p.meter.Tick = p.showProgress
	return outcome
}

// chooseEngine takes the best tables that are open, and holds them until [prover.rest].
func (p *prover) chooseEngine() {
	set := p.ladder.Hold()
	p.rest()
	if p.held = set; p.engine != nil && set == p.set {
		return
	}
	if p.set, p.batched, p.expanded = set, nil, 0; set != nil {
		p.used = PatternDB
	}
	traced := p.WatchIterations != nil && p.collect == nil
	stackBytes := p.Budget.Limit() / int64(p.Cores.Count())
	switch {
	case !p.problem.IsLength() || p.collect != nil || traced:
		e := &ida.General{
			Problem: p.problem, NewGuide: p.newGuide, Weight: p.plan.Weight,
			Automaton: prune.NoReturn(p.problem.Shape), StackBytes: stackBytes, Collect: p.collect,
		}
		if p.engine = e; traced {
			e.Watch = p.WatchIterations(p.newHeuristic())
		}
	case set != nil:
		p.batched = ida.NewBatched(p.problem, set.Tables)
		p.engine = p.batched
	default:
		p.engine = &ida.Plain{
			Problem: p.problem, NewHeuristic: p.newHeuristic, Weight: p.plan.Weight,
			Automaton: prune.NoReturn(p.problem.Shape), StackBytes: stackBytes,
		}
	}
}

// rest lets the tables go. The engine serves again if they are still there.
func (p *prover) rest() {
	p.held.Release()
	p.held = nil
}

func (p *prover) newGuide() heuristic.Guide {
	switch {
	case p.set == nil:
		return heuristic.GuideOf(p.newHeuristic())
	case p.set.NewGuide != nil:
		return p.set.NewGuide()
	}
	return heuristic.GuideOf(pdb.NewSum(p.set.Catalog, p.problem.Shape, p.problem.Home, 0))
}

func (p *prover) wantsTailoring() bool {
	return p.batched != nil && p.batched.WantsTailoring(p.expanded)
}
