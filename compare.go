package tilestar

import (
	"context"
	"iter"
	"math"
)

// Compare takes the problems in turn, and yields a result of each contender for each. It runs one search
// at a time, so that their times can be compared. The contenders share the solver as by [Solver.With].
//
// A search that a limit stops is a result like any other. An error, such as for options that are not valid, ends the sequence.
func (s *Solver) Compare(ctx context.Context, problems []Problem, contenders []Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		solvers := make([]*Solver, len(contenders))
		for i, options := range contenders {
			var err error
			if solvers[i], err = s.With(options); err != nil {
				yield(Result{}, err)
				return
			}
		}
		for i, p := range problems {
			for _, solver := range solvers {
				r := solver.newRun(i, p, nil)
				if err := r.solve(ctx); !yield(r.result, err) || err != nil || ctx.Err() != nil {
					return
				}
			}
		}
	}
}

// Branching returns the effective branching factor: that of a uniform tree, as deep as
// the solution, that has as many nodes below its root as the search generated. It is 0 if there is no such tree.
func (r Result) Branching() float64 {
	depth := float64(len(r.Moves))
	if !r.Costs.ByTile() {
		depth = float64(r.Cost)
	}
	if r.Status != Solved || depth == 0 || float64(r.Generated) < depth {
		return 0
	}
	low, high := 1.0, math.Pow(float64(r.Generated), 1/depth)
	for high-low > 1e-9*high {
		if b := (low + high) / 2; b*(math.Pow(b, depth)-1)/(b-1) < float64(r.Generated) {
			low = b
		} else {
			high = b
		}
	}
	return high
}
