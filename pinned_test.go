package tilestar_test

// These tests pin what every search does through the public API: its moves, its bound, its counts and its trace.
// A refactoring leaves testdata/pinned.txt alone. TILESTAR_RECORD=1 adds the lines of a new search.
//
// They use node limits and one thread, and run where the clock stands still, so no line depends on the machine.

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

var pinnedCosts = []puzzle.Costs{
	{},
	{ByNumber: true},
	{Ranges: []puzzle.CostRange{{First: 2, Last: 4, Cost: 3}}},
	{Metric: puzzle.MultiTile},
}

// walkedProblem returns a random goal, and a start that is some random moves away from it.
func walkedProblem(rows, cols, moves int) tilestar.Problem {
	source := rand.New(rand.NewPCG(uint64(rows*cols), uint64(moves)))
	goal := puzzletest.Shuffled(source, puzzle.Shape{Rows: rows, Cols: cols})
	return tilestar.Problem{Start: puzzletest.Walk(source, goal, moves), Goal: goal}
}

// textbookSearches returns the searches that are pinned. A new one may be added here, but need not be.
func textbookSearches() (searches []tilestar.Options) {
	for _, algorithm := range []tilestar.Algorithm{"bfs", "ucs", "dfs", "iddfs"} {
		searches = append(searches, tilestar.Options{Algorithm: algorithm})
	}
	for _, algorithm := range []tilestar.Algorithm{"astar", "greedy", "idastar"} {
		for _, heuristic := range []tilestar.Heuristic{"misplaced", "manhattan", "conflict", "pdb"} {
			searches = append(searches, tilestar.Options{Algorithm: algorithm, Heuristic: heuristic})
		}
	}
	return append(searches,
		tilestar.Options{Algorithm: tilestar.AStar, Weight: 1.7},
		tilestar.Options{Algorithm: tilestar.IDAStar, Weight: 1.7})
}

func checksum(values ...any) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, values...)))
}

// A pinner runs searches with shared tables, and writes a line for each.
type pinner struct {
	t      *testing.T
	shared *tilestar.Solver
	lines  []string
}

func (p *pinner) solve(problem tilestar.Problem, options tilestar.Options) tilestar.Result {
	solver, err := p.shared.With(options)
	if err != nil {
		p.t.Fatal(err)
	}
	return solve(p.t, solver, problem.Start, problem.Goal)
}

func (p *pinner) note(kind string, o tilestar.Options, r tilestar.Result, work string) {
	name := fmt.Sprintf("%s %v %s %s weight=%g costs=%s nodes=%d", kind, r.Start.Shape(), r.Algorithm, o.Heuristic, o.Weight, o.Costs, o.NodeLimit)
	p.lines = append(p.lines, fmt.Sprintf("%s: %s cost=%d bound=%d optimal=%t %s", name, r.Status, r.Cost, r.LowerBound, r.Optimal, work))
}

func workOf(r tilestar.Result) string {
	return fmt.Sprintf("counts=%d,%d,%d,%d,%d moves=%s",
		r.Expanded, r.Generated, r.Opened, r.Closed, r.PeakOpen, checksum(r.Moves, r.PathNodes, r.Solutions))
}

func (p *pinner) pin(kind string, problem tilestar.Problem, options tilestar.Options) {
	r := p.solve(problem, options)
	p.note(kind, options, r, workOf(r))
}

// pinTrace ends the trace after some steps, so some searches end within it and some go on without it.
func (p *pinner) pinTrace(problem tilestar.Problem, options tilestar.Options) {
	var steps []string
	options.Trace = func(step tilestar.TraceStep) bool {
		steps = append(steps, checksum(step))
		return len(steps) < 60
	}
	r := p.solve(problem, options)
	p.note("trace", options, r, fmt.Sprintf("%s steps=%d,%s", workOf(r), len(steps), checksum(steps)))
}

func (p *pinner) pinTextbook(costs puzzle.Costs) {
	for _, options := range textbookSearches() {
		options.Costs = costs
		options.PathNodes = true
		options.NodeLimit = 20_000
		p.pin("solve", walkedProblem(3, 3, 90), options)
		if costs.IsLength() || options.Heuristic != tilestar.PatternDB { // other tables of this size take seconds
			p.pin("solve", walkedProblem(3, 4, 36), options)
		}
		if options.Algorithm.BestFirst() || costs.Metric != puzzle.MultiTile {
			p.pinTrace(walkedProblem(3, 3, 12), options)
			options.NodeLimit = 25
			p.pinTrace(walkedProblem(2, 4, 30), options)
		}
	}
}

func (p *pinner) pinTheOthers(costs puzzle.Costs) {
	p.pin("all", walkedProblem(3, 3, 40), tilestar.Options{Algorithm: tilestar.IDAStar, Costs: costs, All: true})
	p.pin("all", walkedProblem(2, 4, 40), tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.PatternDB, Costs: costs, All: true})
	for _, problem := range []tilestar.Problem{walkedProblem(4, 4, 40), walkedProblem(5, 6, 900), randomProblems(20, 20, 1)[0]} {
		p.pin("solve", problem, tilestar.Options{Algorithm: tilestar.Reduce, Costs: costs})
		p.pin("solve", problem, tilestar.Options{Algorithm: tilestar.Beam, Costs: costs, NodeLimit: 100_000})
	}
	for _, problem := range []tilestar.Problem{walkedProblem(3, 3, 90), walkedProblem(3, 4, 36), walkedProblem(4, 4, 200)} {
		p.pin("solve", problem, tilestar.Options{Heuristic: tilestar.LinearConflict, Costs: costs, NodeLimit: 50_000})
	}

	// The counts of auto depend on the very node at which it takes up its tables.
	problem := walkedProblem(4, 3, 300)
	if costs.IsLength() {
		problem = walkedProblem(4, 4, 200)
	}
	options := tilestar.Options{Costs: costs}
	r := p.solve(problem, options)
	p.note("tables", options, r, string(r.Heuristic))
}

func TestSearchesAreAsPromised(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pinner{t: t, shared: newSolver(t, tilestar.Options{Threads: 1, MemoryLimit: 1 << 30})}
		for _, costs := range pinnedCosts {
			p.pinTextbook(costs)
			p.pinTheOthers(costs)
		}
		puzzletest.Promised(t, "testdata/pinned.txt", p.lines)
	})
}
