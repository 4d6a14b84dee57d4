package solve

import (
	"errors"
	"slices"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/puzzle"
)

// listSolutions returns the optimal solutions of a board that is proved, and whether there were too many.
// It takes one more iteration of IDA*, at the proven cost, with no pruning of duplicates.
func (r *run) listSolutions(proved State) (solutions []puzzle.Path, more, isComplete bool) {
	cost := proved.LowerBound
	if cost == 0 || r.problem.IsLine() {
		return []puzzle.Path{proved.Moves}, false, true
	}
	p, end, ok := r.newListingProver()
	if !ok {
		return nil, false, false
	}
	defer end()
	list := solutionList{run: r}
	defer list.free()
	p.collect = list.add

	job := &ida.Job{Bound: search.One.F(cost, 0)}
	for !isComplete && !r.isStopped() {
		outcome := p.advance(r.ctx, r.clock, job, ida.Search{Meter: r.meter, SufficientBound: cost + 1})
		hasDroppedOne := errors.Is(r.meter.Err(), memory.ErrLimit)
		isComplete = outcome.Solved || outcome.LowerBound > cost && !hasDroppedOne
	}
	slices.SortFunc(list.solutions, slices.Compare)
	return list.solutions, list.isFull, isComplete
}

// newListingProver uses the plan's tables if it has any, and otherwise linear conflict, the best of the rest.
func (r *run) newListingProver() (p *prover, end func(), ok bool) {
	if r.plan.Algorithm.IsTextbook() && r.plan.Heuristic.UsesTables {
		estimator, ok := r.fixedEstimator()
		return newProver(r.machine, r.problem, r.plan, estimator), estimator.close, ok
	}
	p = newProver(r.machine, r.problem, r.plan, simpleEstimator(linearConflict, r.problem))
	return p, p.useTables(r.plan, r.goal), true
}

// A solutionList counts its solutions against the memory limit while it grows.
type solutionList struct {
	run       *run
	solutions []puzzle.Path
	isFull    bool // and there was one more
	reserved  int64
}

func (l *solutionList) add(moves puzzle.Path) (wantsMore bool) {
	if len(l.solutions) == l.run.plan.MaxSolutions {
		l.isFull = true
		return false
	}
	size := search.PathBytes(len(moves))
	if err := l.run.machine.Budget.Reserve(size); err != nil {
		l.run.meter.Stop(err)
		return true // false would say that the list is complete
	}
	l.reserved += size
	moves = slices.Clone(moves)
	l.run.symmetry.Restore(moves)
	l.solutions = append(l.solutions, moves)
	return true
}

func (l *solutionList) free() { l.run.machine.Budget.Release(l.reserved) }
