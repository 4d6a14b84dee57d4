package tilestar

import (
	"context"
	"iter"
	"math"
)

// Compare runs each contender on each problem, one search at a time so that their times
// can be compared, and yields the results by contender. A search that a limit stops is a result
// like any other. The error is for options that are not valid, and ends the sequence.
func Compare(ctx context.Context, problems []Problem, contenders []Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for _, options := range contenders {
			if _, err := options.withDefaults(); err != nil {
				yield(Result{}, err)
				return
			}
		}
		for _, options := range contenders {
			if !compete(ctx, problems, options, yield) {
				return
			}
		}
	}
}

func compete(ctx context.Context, problems []Problem, options Options, yield func(Result, error) bool) (more bool) {
	s, _ := NewSolver(options) // they have been checked
	defer s.Close()
	for i, p := range problems {
		r := s.newRun(i, p, nil)
		err := r.solve(ctx)
		if !yield(r.result, err) || err != nil || ctx.Err() != nil {
			return false
		}
	}
	return true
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
