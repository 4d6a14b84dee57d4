package tilestar

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/tilestar/tilestar/internal/checkpoint"
	"github.com/tilestar/tilestar/internal/costdb"
	"github.com/tilestar/tilestar/internal/grid"
	"github.com/tilestar/tilestar/internal/memory"
	"github.com/tilestar/tilestar/internal/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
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
	budget   *memory.Budget
	cores    *search.Cores
	tables   *tables.Cache
	callback sync.Mutex
}

// NewSolver returns a solver, or an error that says which option is wrong.
func NewSolver(options Options) (*Solver, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Solver{options: o, budget: memory.NewBudget(o.Memory), cores: search.NewCores(o.Threads)}
	s.tables = tables.New(tables.Config{
		Dir: o.CacheDir, DiskLimit: o.CacheLimit, Budget: s.budget, Threads: o.Threads, Note: s.note,
		Progress: func(task string, done float64) { s.report(Progress{Task: task, Done: done}) },
	})
	if options.Heuristic != "" && o.Heuristic == "" {
		s.note(fmt.Sprintf("%s uses no heuristic, so %s is ignored", o.Algorithm, options.Heuristic))
	}
	return s, nil
}

// With returns a solver that has other options, but shares this one's tables, memory and
// threads. Memory and Threads can only lower those, and the options of the cache stay as they are. It needs no Close.
func (s *Solver) With(options Options) (*Solver, error) {
	options.Memory = min(cmp.Or(options.Memory, s.options.Memory), s.options.Memory)
	options.Threads = min(cmp.Or(options.Threads, s.options.Threads), s.options.Threads)
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	other := &Solver{options: o, budget: s.budget.Part(o.Memory), cores: s.cores, tables: s.tables}
	if o.Threads < s.options.Threads {
		other.cores = search.NewCores(o.Threads)
	}
	return other, nil
}

// Close frees the solver's tables, which the garbage collector does not do.
// Call it when the searches have returned.
func (s *Solver) Close() { s.tables.Close() }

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
		if err := r.file.Match([]string{r.fingerprint()}); err != nil {
			return Result{}, err
		}
		r.file.Enrol(0, r.fingerprint())
	}
	err = r.solve(ctx)
	return r.result, err
}

// newRun settles all that needs no search. The result's status stays empty if one is needed.
func (s *Solver) newRun(position int, p Problem, inputErr error) *run {
	if p.ID == "" {
		p.ID = strconv.Itoa(position + 1)
	}
	if p.Goal.IsZero() && !p.Start.IsZero() {
		p.Goal, _ = puzzle.Last.Board(p.Start.Shape())
	}
	r := &run{Solver: s, position: position, result: Result{Problem: p, Algorithm: s.options.Algorithm, Costs: s.options.Costs, Reason: inputErr}}
	shape := p.Start.Shape()
	if inputErr == nil {
		r.result.Reason = puzzle.Check(p.Start, p.Goal)
	}
	if r.result.Reason == nil && s.options.Algorithm.textbook() && s.options.Heuristic == PatternDB && shape.Cells() > pdb.MaxCells {
		r.result.Reason = fmt.Errorf("pattern databases serve boards of up to %d cells, and this one has %d: use the heuristic %s",
			pdb.MaxCells, shape.Cells(), LinearConflict)
	}
	if _, unsolvable := errors.AsType[*puzzle.UnsolvableError](r.result.Reason); unsolvable && inputErr == nil {
		r.result.Status = Unsolvable
	} else if r.result.Reason != nil {
		r.result.Status = Invalid
	} else if !s.options.Algorithm.textbook() {
		r.symmetry = grid.Upright(shape, p.Goal.Blank())
		if upright := r.symmetry.Shape(shape); s.options.Heuristic == PatternDB && upright.Cells() <= pdb.MaxCells {
			costs := search.NewCosts(s.options.Costs, p.Goal, r.symmetry)
			r.ladder = s.tables.Ladder(costdb.NewGoal(upright, r.symmetry.Cell(shape, p.Goal.Blank()), costs))
		}
	}
	return r
}

// openCheckpoint returns nil if the options name none.
func (s *Solver) openCheckpoint() (*checkpoint.File, error) {
	o := s.options
	if o.Checkpoint == "" {
		return nil, nil
	}
	settings := checkpoint.Settings{Algorithm: string(o.Algorithm), Heuristic: string(o.Heuristic), Weight: o.weight(), Costs: o.Costs.String()}
	var once sync.Once
	return checkpoint.Open(o.Checkpoint, settings, func(err error) { once.Do(func() { s.note(err.Error()) }) })
}

func (s *Solver) note(text string) {
	if s.options.Note != nil {
		s.callback.Lock()
		defer s.callback.Unlock()
		s.options.Note(text)
	}
}

func (s *Solver) announce(r Result) {
	if s.options.Improved != nil {
		s.callback.Lock()
		defer s.callback.Unlock()
		s.options.Improved(r)
	}
}

func (s *Solver) report(p Progress) {
	if s.options.Progress != nil {
		s.callback.Lock()
		defer s.callback.Unlock()
		s.options.Progress(p)
	}
}
