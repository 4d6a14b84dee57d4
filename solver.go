package tilestar

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
)

// Solve solves one board. See [Solver.Solve].
func Solve(ctx context.Context, problem Problem, options Options) (Result, error) {
	s, err := NewSolver(options)
	if err != nil {
		return Result{}, err
	}
	defer s.Close()
	return s.Solve(ctx, problem)
}

// A Solver solves boards under one set of options, and keeps its tables between
// them. It is safe for concurrent use; its searches share its memory and threads.
type Solver struct {
	options  Options
	plan     solve.Plan
	machine  *solve.Machine
	callback sync.Mutex
}

// NewSolver returns a solver, or an error that says which option is wrong.
func NewSolver(options Options) (*Solver, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Solver{options: o, plan: o.plan()}
	s.machine = solve.NewMachine(solve.Resources{
		Memory: o.MemoryLimit, Threads: o.Threads, CacheDir: o.CacheDir, CacheLimit: o.CacheLimit, Note: s.note,
		Progress: func(task string, done float64) { s.report(Progress{Task: task, Fraction: done}) },
	})
	if options.Heuristic != "" && o.Heuristic == "" {
		s.note(fmt.Sprintf("%s uses no heuristic, so %s is ignored", o.Algorithm, options.Heuristic))
	}
	return s, nil
}

// With returns a solver that has other options, but shares this one's tables, memory and
// threads. MemoryLimit and Threads can only lower those, and the options of the cache stay as they are. It needs no Close.
func (s *Solver) With(options Options) (*Solver, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	return &Solver{options: o, plan: o.plan(), machine: s.machine.Part(o.MemoryLimit, o.Threads)}, nil
}

// Close frees the solver's tables, which the garbage collector does not do.
// Call it when the searches have returned.
func (s *Solver) Close() { s.machine.Tables.Close() }

// Solve solves one board. A board that is unsolvable, or a search that a limit
// or ctx stops, is a result and not an error. The error is for a problem that
// is not two boards of one shape, or a checkpoint that cannot be read or saved.
func (s *Solver) Solve(ctx context.Context, problem Problem) (result Result, err error) {
	r := s.newRun(0, problem, nil)
	if r.result.Status == Invalid {
		return r.result, r.result.Reason
	}
	if r.file, err = s.openCheckpoint(); err != nil {
		return Result{}, err
	}
	if r.file != nil {
		defer func() { err = errors.Join(err, r.file.Close()) }()
		if err := s.resume(r.file, []string{r.fingerprint()}); err != nil {
			return Result{}, err
		}
		r.file.Enrol(0, r.fingerprint())
	}
	err = r.solve(ctx)
	return r.result, err
}

// openCheckpoint returns nil if the options name none.
func (s *Solver) openCheckpoint() (*checkpoint.File, error) {
	o := s.options
	if o.Checkpoint == "" {
		return nil, nil
	}
	settings := checkpoint.Settings{Algorithm: string(o.Algorithm), Heuristic: string(o.Heuristic), Weight: s.plan.Weight, Costs: o.Costs.String()}
	var once sync.Once
	return checkpoint.Open(o.Checkpoint, settings, func(err error) { once.Do(func() { s.note(err.Error()) }) })
}

// resume requires that a checkpoint is of the given boards.
func (s *Solver) resume(file *checkpoint.File, fingerprints []string) error {
	err := file.Match(fingerprints)
	if err == nil && file.Len() > 0 {
		s.note("going on from the checkpoint " + s.options.Checkpoint + "; remove it to start again")
	}
	return err
}

func (s *Solver) note(text string) {
	if s.options.Note != nil {
		s.callback.Lock()
		defer s.callback.Unlock()
		s.options.Note(text)
	}
}

func (s *Solver) report(p Progress) {
	if s.options.Progress != nil {
		s.callback.Lock()
		defer s.callback.Unlock()
		s.options.Progress(p)
	}
}
