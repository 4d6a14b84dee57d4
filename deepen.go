package tilestar

import (
	"context"
	"slices"
	"time"

	"github.com/tilestar/tilestar/internal/checkpoint"
	"github.com/tilestar/tilestar/internal/ida"
	"github.com/tilestar/tilestar/internal/prune"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
)

// A search with a checkpoint pauses this often to record its job.
const saveInterval = 10 * time.Second

// deepen runs IDA*, iterative deepening or auto. All are one job, which is
// paused to be saved and, in auto, to go on with better tables.
func (r *run) deepen(ctx context.Context) checkpoint.Record {
	used, cores := r.options.Heuristic, (*search.Cores)(nil)
	if r.options.Algorithm == Auto {
		if r.problem.Shape.Cols == 1 {
			return r.record(alongLine(r.problem), "")
		}
		if cores = r.cores; used == PatternDB {
			used = LinearConflict
		}
	}
	newHeuristic, fixed := r.estimator(ctx, used)
	if newHeuristic == nil {
		return r.unchanged()
	}
	defer fixed.Release()

	job := r.earlier.Job.Clone()
	r.ladder.Begin()
	var current engine
	defer func() { current.set.Release() }()
	for {
		switch set := r.ladder.Hold(); {
		case current.Engine != nil && set == current.set:
			set.Release()
		case set != nil:
			current.set.Release()
			batched := ida.NewBatched(r.problem, set.Tables)
			current, used = engine{Engine: batched, batched: batched, set: set}, PatternDB
		default:
			current.Engine = &ida.Plain{
				Problem: r.problem, NewHeuristic: newHeuristic, Weight: r.options.weight(),
				Automaton: prune.NoReturn(r.problem.Shape), StackBytes: r.options.Memory / int64(r.options.Threads),
			}
		}
		record := r.record(r.runJob(job, &current, cores), used)
		if r.file != nil {
			if !record.Solved {
				record.Job = job.Clone()
			}
			r.file.Put(r.position, record)
		}
		if record.Solved || !r.meter.Resume() {
			return record
		}
		if r.ladder != nil {
			r.awaitTables(ctx, func(ctx context.Context) { r.ladder.Climb(ctx, r.tableDeadline()) })
		}
	}
}

// An engine is what searches a job's units for now.
type engine struct {
	ida.Engine
	batched  *ida.Batched // the same, if it has tables
	set      *tables.Set
	expanded int64
}

func (e *engine) wantsTailoring() bool {
	return e.batched != nil && e.batched.WantsTailoring(e.expanded)
}

// alongLine solves a single column, where the blank can only go straight home.
func alongLine(p search.Problem) search.Outcome {
	move, count := puzzle.Down, p.Home-p.Blank
	if count < 0 {
		move, count = puzzle.Up, -count
	}
	return search.Outcome{Solved: true, Moves: slices.Repeat(puzzle.Path{move}, count), LowerBound: count}
}

// runJob runs a job until it ends or there is a reason to pause it.
func (r *run) runJob(job *ida.Job, e *engine, cores *search.Cores) search.Outcome {
	if r.meter.Tick = r.showProgress; e.wantsTailoring() {
		e.batched.Tailor(job, r.meter, cores)
	}
	began := time.Now()
	counted, _ := r.meter.Counts()
	outgrown := func() bool {
		expanded, _ := r.meter.Counts()
		fresh := expanded - counted
		counted, e.expanded = expanded, e.expanded+fresh
		return r.ladder != nil && r.ladder.Spend(e.set, fresh, r.tableDeadline()) || e.wantsTailoring()
	}
	r.meter.Tick = func(now time.Time) {
		r.showProgress(now)
		if outgrown() || r.file != nil && now.Sub(began) > saveInterval {
			r.meter.Stop(search.ErrPause)
		}
	}
	defer outgrown() // the work since the last tick counts too
	return job.Run(e.Engine, r.meter, cores)
}
