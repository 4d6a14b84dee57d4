package tilestar

import (
	"context"
	"errors"
	"iter"
	"math"
)

// Compare takes the problems in turn, and yields a result of each contender for each. It runs one search
// at a time, so that their times can be compared. The contenders share the solver as by [Solver.With].
//
// A search that a limit stops is a result like any other. An error ends the sequence. It is for
// options that are not valid, or that have a checkpoint, since a comparison is not saved.
func (s *Solver) Compare(ctx context.Context, problems []Problem, contenders []Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		solvers, err := s.contenders(contenders)
		if err != nil {
			yield(Result{}, err)
			return
		}
		for position, problem := range problems {
			for _, solver := range solvers {
				task := solver.newTask(position, problem, nil)
				err := task.solve(ctx)
				if !yield(task.result, err) || err != nil || ctx.Err() != nil {
					return
				}
			}
		}
	}
}

func (s *Solver) contenders(contenders []Options) (solvers []*Solver, err error) {
	if s.options.Checkpoint != "" {
		s.note("a comparison is not saved in the checkpoint " + s.options.Checkpoint)
	}
	for _, options := range contenders {
		if options.Checkpoint != "" {
			return nil, errors.New("a comparison cannot have a checkpoint")
		}
		solver, err := s.With(options)
		if err != nil {
			return nil, err
		}
		solvers = append(solvers, solver.forThisCall())
	}
	return solvers, nil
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
		b := (low + high) / 2
		treeSize := b * (math.Pow(b, depth) - 1) / (b - 1) // b + b² + … to the power of depth
		if treeSize < float64(r.Generated) {
			low = b
		} else {
			high = b
		}
	}
	return high
}
