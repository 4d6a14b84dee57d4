package tilestar_test

// Who owns a solver, its tables and its callbacks.

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
)

func with(t *testing.T, parent *tilestar.Solver, options tilestar.Options) *tilestar.Solver {
	t.Helper()
	child, err := parent.With(options)
	if err != nil {
		t.Fatal(err)
	}
	return child
}

// In a bubble, a deadlock fails at once.
func TestACallbackMayCallItsSolver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		easy := tilestar.Problem{Start: puzzletest.Board(t, "1 2 3/4 0 6/7 5 8")}
		var solver *tilestar.Solver
		calls := 0
		callEveryWay := func() {
			calls++
			hint, _ := solver.Hint(t.Context(), easy)
			results := []tilestar.Result{hint.Result}
			for r := range solver.SolveAll(t.Context(), each([]tilestar.Problem{easy})) {
				results = append(results, r)
			}
			for r := range solver.Compare(t.Context(), []tilestar.Problem{easy}, []tilestar.Options{{}}) {
				results = append(results, r)
			}
			for _, r := range results {
				checkOptimal(t, r, 2)
			}
		}
		solver = newSolver(t, tilestar.Options{
			Algorithm: tilestar.AStar,
			Heuristic: tilestar.PatternDB,
			Improved:  func(tilestar.Result) { callEveryWay() },
			Trace:     func(tilestar.TraceStep) bool { callEveryWay(); return true },
			Progress:  func(tilestar.Progress) {},
		})
		checkOptimal(t, solve(t, solver, easy.Start, easy.Goal), 2)
		if want := 3 + 1; calls != want {
			t.Errorf("there were %d callbacks, want %d", calls, want)
		}
	})
}

func TestASearchThatACallbackBeginsOnAnotherSolverMakesItsCallbacks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		easy := []tilestar.Problem{{Start: puzzletest.Board(t, "1 2/0 3")}}
		var parent, child, stranger *tilestar.Solver
		var heard []string
		parent = newSolver(t, tilestar.Options{Improved: func(tilestar.Result) {
			heard = append(heard, "parent")
			for range child.SolveAll(t.Context(), each(easy)) { // whose callback comes from another goroutine
			}
			solve(t, stranger, easy[0].Start, easy[0].Goal)
		}})
		child = with(t, parent, tilestar.Options{Improved: func(tilestar.Result) {
			heard = append(heard, "child")
			solve(t, parent, easy[0].Start, easy[0].Goal)
		}})
		stranger = newSolver(t, tilestar.Options{Improved: func(tilestar.Result) { heard = append(heard, "stranger") }})
		solve(t, parent, easy[0].Start, easy[0].Goal)
		if got := strings.Join(heard, " "); got != "parent child stranger" {
			t.Errorf("the callbacks were of %s", got)
		}
	})
}

func TestACallbackMayWaitForTablesThatAnotherSearchBuilds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := randomProblems(3, 3, 1)[0]
		parent := newSolver(t, tilestar.Options{Progress: func(tilestar.Progress) {}})
		withTables := with(t, parent, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.PatternDB})
		var other sync.WaitGroup
		first := with(t, parent, tilestar.Options{Algorithm: tilestar.Reduce, Improved: func(tilestar.Result) {
			other.Go(func() { solve(t, withTables, p.Start, p.Goal) })
			synctest.Wait() // until that search has ended, or waits for this callback
			if !solve(t, withTables, p.Start, p.Goal).Optimal {
				t.Error("the search in the callback has no proof")
			}
		}})
		solve(t, first, p.Start, p.Goal)
		other.Wait()
	})
}

func TestAChildHearsOfItsTablesAndCannotCloseThem(t *testing.T) {
	var parentHeard, childHeard, idleHeard int
	counting := func(count *int) func(tilestar.Progress) {
		return func(p tilestar.Progress) {
			if p.Task != "" && p.Fraction == 1 {
				*count++
			}
		}
	}
	options := tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.PatternDB, Progress: counting(&parentHeard)}
	parent := newSolver(t, options)
	options.Progress = counting(&childHeard)
	child := with(t, parent, options)
	with(t, parent, tilestar.Options{Progress: counting(&idleHeard)})

	p := randomProblems(3, 3, 1)[0]
	solve(t, child, p.Start, p.Goal)
	child.Close()
	solve(t, parent, p.Start, p.Goal)
	if parentHeard != 1 || childHeard != 1 || idleHeard != 0 {
		t.Errorf("the parent heard of %d builds, its child of %d, and an idle one of %d", parentHeard, childHeard, idleHeard)
	}
}

func TestTheCallbacksOfAFamilyDoNotOverlap(t *testing.T) {
	var running, calls atomic.Int64
	callback := func() {
		if running.Add(1) > 1 {
			t.Error("two callbacks overlap")
		}
		time.Sleep(100 * time.Microsecond)
		running.Add(-1)
	}
	options := tilestar.Options{
		Algorithm: tilestar.AStar,
		Heuristic: tilestar.PatternDB,
		Improved:  func(tilestar.Result) { callback(); calls.Add(1) },
		Progress:  func(tilestar.Progress) { callback() },
	}
	parent := newSolver(t, options)
	problems := randomProblems(2, 4, 40)
	var group sync.WaitGroup
	for _, solver := range []*tilestar.Solver{parent, with(t, parent, options), with(t, parent, options)} {
		group.Go(func() {
			for _, p := range problems {
				solve(t, solver, p.Start, p.Goal)
			}
		})
	}
	group.Wait()
	if want := int64(3 * len(problems)); calls.Load() != want {
		t.Errorf("Improved was called %d times, want %d", calls.Load(), want)
	}
}

func TestAComparisonSaysThatItIsNotSaved(t *testing.T) {
	var notes []string
	path := filepath.Join(t.TempDir(), "saved")
	solver := newSolver(t, tilestar.Options{Checkpoint: path, Note: func(text string) { notes = append(notes, text) }})
	var errs []error
	for _, err := range solver.Compare(t.Context(), randomProblems(2, 2, 1), []tilestar.Options{{Checkpoint: path}}) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || errs[0] == nil || len(notes) != 1 || !strings.Contains(notes[0], "not saved") {
		t.Errorf("the errors are %v, and the notes %q", errs, notes)
	}
}

func TestABatchEndsItsSequenceOfProblemsBeforeItReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, byCancelling := range []bool{false, true} {
			isRunning := true
			slow := func(yield func(tilestar.Problem, error) bool) {
				defer func() { isRunning = false }()
				for yield(randomProblems(2, 2, 1)[0], nil) {
					time.Sleep(50 * time.Millisecond)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			for range newSolver(t, tilestar.Options{}).SolveAll(ctx, slow) {
				if !byCancelling {
					break
				}
				cancel()
			}
			if isRunning {
				t.Errorf("the sequence still runs; cancelled is %t", byCancelling)
			}
			cancel()
		}
	})
}

func TestABatchLeavesASequenceThatStaysBlocked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		problem := randomProblems(2, 2, 1)[0]
		more := make(chan struct{})
		wasToldToStop := false
		blocked := func(yield func(tilestar.Problem, error) bool) {
			yield(problem, nil)
			<-more
			wasToldToStop = !yield(problem, nil)
		}
		for range newSolver(t, tilestar.Options{}).SolveAll(t.Context(), blocked) {
			break
		}
		close(more)
		synctest.Wait()
		if !wasToldToStop {
			t.Error("the sequence was asked for more")
		}
	})
}

func TestOnlyTablesThatSeveralBoardsUseAreOffTheClock(t *testing.T) {
	options := tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.PatternDB, TimeLimit: time.Millisecond, Threads: 1}
	for _, r := range solveAll(t, options, append(randomProblems(4, 4, 1), randomProblems(5, 4, 1)...)) {
		if !errors.Is(r.Reason, tilestar.ErrTimeLimit) || r.Expanded > 0 {
			t.Errorf("%v: %s (%v) after %d nodes", r.Start.Shape(), r.Status, r.Reason, r.Expanded)
		}
	}
}
