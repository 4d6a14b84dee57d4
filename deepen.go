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
	for {
		var engine ida.Engine
		set, name := r.ladder.Hold(), used
		if set != nil {
			engine, name = ida.NewBatched(r.problem, set.Tables), PatternDB
		} else {
			engine = &ida.Plain{
				Problem: r.problem, NewHeuristic: newHeuristic, Weight: r.options.weight(),
				Automaton: prune.NoReturn(r.problem.Shape), StackBytes: r.options.Memory / int64(r.options.Threads),
			}
		}
		record := r.record(r.runJob(job, engine, cores, set), name)
		set.Release()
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

// alongLine solves a single column, where the blank can only go straight home.
func alongLine(p search.Problem) search.Outcome {
	move, count := puzzle.Down, p.Home-p.Blank
	if count < 0 {
		move, count = puzzle.Up, -count
	}
	return search.Outcome{Solved: true, Moves: slices.Repeat(puzzle.Path{move}, count), LowerBound: count}
}

// runJob runs a job until it ends or there is a reason to pause it.
func (r *run) runJob(job *ida.Job, engine ida.Engine, cores *search.Cores, set *tables.Set) search.Outcome {
	began := time.Now()
	counted, _ := r.meter.Counts()
	outgrown := func() bool {
		expanded, _ := r.meter.Counts()
		fresh := expanded - counted
		counted = expanded
		return r.ladder != nil && r.ladder.Spend(set, fresh, r.tableDeadline())
	}
	r.meter.Tick = func(now time.Time) {
		r.showProgress(now)
		if outgrown() || r.file != nil && now.Sub(began) > saveInterval {
			r.meter.Stop(search.ErrPause)
		}
	}
	defer outgrown() // the work since the last tick counts too
	return job.Run(engine, r.meter, cores)
}
