package tilestar

import (
	"cmp"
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
	options    Options
	plan       solve.Plan
	machine    *solve.Machine
	ownsTables bool

	// These are shared with the solvers that With makes.
	turn    *turn
	callers *callers
	// inside has the solvers whose callbacks are running while one of this solver's is, with itself last.
	inside []*Solver
}

// NewSolver returns a solver, or an error that says which option is wrong.
func NewSolver(options Options) (*Solver, error) {
	s := &Solver{
		options:    options.withDefaults(),
		ownsTables: true,
		turn:       newTurn(),
		callers:    &callers{byGoroutine: map[string][]*Solver{}},
	}
	s.inside = []*Solver{s}
	var err error
	s.plan, err = s.options.plan()
	if err != nil {
		return nil, err
	}
	s.machine = solve.NewMachine(solve.Resources{
		Memory:     options.MemoryLimit,
		Threads:    options.Threads,
		CacheDir:   options.CacheDir,
		CacheLimit: options.CacheLimit,
	}, s.listener())
	if options.Heuristic != "" && !s.plan.Algorithm.IsInformed() {
		s.note(fmt.Sprintf("%s uses no heuristic, so %s is ignored", s.options.Algorithm, options.Heuristic))
	}
	return s, nil
}

// With returns a solver that has other options, but shares this one's tables, memory and threads.
// MemoryLimit and Threads can only lower those, and the options of the cache stay as they are.
//
// The tables belong to the solver that [NewSolver] made. Its Progress and Note hear of all work on
// them, and the new solver's hear of it while one of its searches waits. The new one needs no Close.
func (s *Solver) With(options Options) (*Solver, error) {
	child := &Solver{options: options.withDefaults(), turn: s.turn, callers: s.callers}
	child.inside = []*Solver{child}
	var err error
	child.plan, err = child.options.plan()
	if err != nil {
		return nil, err
	}
	child.machine = s.machine.Part(options.MemoryLimit, options.Threads, child.listener())
	return child, nil
}

// Close frees the solver's tables, which the garbage collector does not do. Call it when the searches
// have returned, those of the solvers that [Solver.With] made included. Closing one of those does nothing.
func (s *Solver) Close() {
	if s.ownsTables {
		s.machine.Tables.Close()
	}
}

// Solve solves one board. A board that is unsolvable, or a search that a limit
// or ctx stops, is a result and not an error. The error is for a problem that
// is not two boards of one shape, or a checkpoint that cannot be read or saved.
func (s *Solver) Solve(ctx context.Context, problem Problem) (_ Result, err error) {
	t := s.forThisCall().newTask(0, problem, nil)
	if t.result.Status == Invalid {
		return t.result, t.result.Reason
	}
	if s.options.Checkpoint == "" {
		err := t.solve(ctx)
		return t.result, err
	}

	file, err := s.openCheckpoint()
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if file.Len() > 0 {
		if err := cmp.Or(file.MatchCount(1), file.Match(0, t.fingerprint())); err != nil {
			return Result{}, err
		}
		s.noteResuming()
	}
	t.slot = file.Slot(0, t.fingerprint())
	err = t.solve(ctx)
	return t.result, err
}

// withTimeLimit applies the time limit to work that takes many searches.
func (s *Solver) withTimeLimit(ctx context.Context) (context.Context, func()) {
	if s.options.TimeLimit == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.options.TimeLimit)
}

func (s *Solver) openCheckpoint() (*checkpoint.File, error) {
	var once sync.Once
	warn := func(err error) { once.Do(func() { s.note(err.Error()) }) }
	return checkpoint.Open(s.options.Checkpoint, s.plan, freeCheckpointBytes+s.machine.Budget.Limit(), warn)
}

func (s *Solver) noteResuming() {
	s.note("going on from the checkpoint " + s.options.Checkpoint + "; remove it to start again")
}

func (s *Solver) listener() solve.Listener {
	return solve.Listener{Note: s.note, Progress: s.reportTables}
}

func (s *Solver) note(text string) {
	if s.options.Note != nil {
		s.tryCallBack(func() { s.options.Note(text) }, true)
	}
}

func (s *Solver) reportTables(task string, done float64) {
	if s.options.Progress != nil {
		isLast := done == 1
		s.tryCallBack(func() { s.options.Progress(Progress{Task: task, Fraction: done}) }, isLast)
	}
}
