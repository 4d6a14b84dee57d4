// Package bench is a fixed set of searches. The sum of their nodes is a
// signature: a refactoring leaves it alone, and a test pins it.
package bench

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/internal/search/textbook"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/internal/tables/cache"
	"github.com/tilestar/tilestar/puzzle"
)

// A Case is one engine on some random boards of one shape.
type Case struct {
	Name   string
	Boards int
	shape  puzzle.Shape
	walk   int // if not 0, a board is this many random moves from the goal
	tier   int // from 1, or 0 for no tables
	solve  func(canonical.Problem, *tables.Set, *search.Meter, *memory.Budget) search.Outcome
}

// Cases returns the whole benchmark.
func Cases() []Case {
	return []Case{
		{"astar manhattan 4x3", 40, puzzle.Shape{Rows: 4, Cols: 3}, 0, 0, aStar},
		{"idastar manhattan 4x4", 10, puzzle.Shape{Rows: 4, Cols: 4}, 60, 0, idaStar},
		{"auto pdb 4x4", 100, puzzle.Shape{Rows: 4, Cols: 4}, 0, 2, batched},
		{"auto pdb 6x3", 10, puzzle.Shape{Rows: 6, Cols: 3}, 150, 2, batched},
		{"auto pdb 5x5", 10, puzzle.Shape{Rows: 5, Cols: 5}, 80, 1, batched},
	}
}

// A Result sums a case's boards.
type Result struct {
	Moves          int
	Expanded       int64
	Tables, Search time.Duration
}

// Run builds the case's tables and solves its boards.
func (c Case) Run(ctx context.Context) (r Result, err error) {
	budget := memory.NewBudget(1 << 30)
	var set *tables.Set
	if began := time.Now(); c.tier > 0 {
		inMemory := cache.New(cache.Config{
			Budget: budget, Threads: runtime.GOMAXPROCS(0), Note: func(string) {}, Progress: func(string, float64) {},
		})
		if set, err = tables.Open(ctx, inMemory, tables.Tiers(c.shape, 0)[c.tier-1]); err != nil {
			return r, err
		}
		defer set.Release()
		r.Tables = time.Since(began)
	}

	goal, _ := puzzle.First.Board(c.shape)
	source := rand.New(rand.NewPCG(uint64(c.shape.Cells()), uint64(c.walk)))
	for range c.Boards {
		problem, meter, began := canonical.NewProblem(c.board(source, goal), goal, 0), search.NewMeter(ctx), time.Now()
		outcome := c.solve(problem, set, meter, budget)
		if !outcome.Solved {
			return r, cmp.Or(context.Cause(ctx), meter.Err())
		}
		expanded, _ := meter.Counts()
		r.Moves, r.Expanded, r.Search = r.Moves+len(outcome.Moves), r.Expanded+expanded, r.Search+time.Since(began)
	}
	return r, nil
}

func (c Case) board(source *rand.Rand, goal puzzle.Board) puzzle.Board {
	if c.walk == 0 {
		return puzzle.Random(source, goal)
	}
	board, previous := goal, goal
	for moves := 0; moves < c.walk; {
		if next, err := board.Apply(puzzle.Move(source.IntN(4))); err == nil && next != previous {
			board, previous, moves = next, board, moves+1
		}
	}
	return board
}

func aStar(p canonical.Problem, _ *tables.Set, meter *search.Meter, budget *memory.Budget) search.Outcome {
	s := astar.New(p, heuristic.NewManhattan(p.Shape, p.Home), textbook.AStar(search.One), budget)
	defer s.Free()
	return s.Run(meter)
}

func idaStar(p canonical.Problem, _ *tables.Set, meter *search.Meter, _ *memory.Budget) search.Outcome {
	manhattan := func() heuristic.Heuristic { return heuristic.NewManhattan(p.Shape, p.Home) }
	engine := &ida.Plain{Problem: p, NewHeuristic: manhattan, Weight: search.One, Automaton: prune.NoReturn(p.Shape)}
	return new(ida.Job).Run(ida.Search{Engine: engine, Meter: meter})
}

func batched(p canonical.Problem, set *tables.Set, meter *search.Meter, _ *memory.Budget) search.Outcome {
	return new(ida.Job).Run(ida.Search{Engine: ida.NewBatched(p, set.Catalog, set.Automaton), Meter: meter})
}
