// Package bench is a fixed set of searches. The sum of their nodes is a
// signature: it changes only if a search does, and a test holds it to its value.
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

// The cases need far less memory than this.
const memoryLimit = 1 << 30

// A Case is one engine on some random boards of one shape.
type Case struct {
	Name   string
	Boards int
	shape  puzzle.Shape
	walk   int // a board is this many random moves from the goal; with 0, it is any board
	tier   int // of the tables, from 1; with 0 there are none
	solve  func(canonical.Problem, *tables.Set, *search.Meter, *memory.Budget) search.Outcome
}

// Cases returns the whole benchmark.
func Cases() []Case {
	shape := func(rows, cols int) puzzle.Shape { return puzzle.Shape{Rows: rows, Cols: cols} }
	return []Case{
		{Name: "astar manhattan 4x3", Boards: 40, shape: shape(4, 3), solve: aStar},
		{Name: "idastar manhattan 4x4", Boards: 10, shape: shape(4, 4), walk: 60, solve: idaStar},
		{Name: "auto pdb 4x4", Boards: 100, shape: shape(4, 4), tier: 2, solve: batched},
		{Name: "auto pdb 6x3", Boards: 10, shape: shape(6, 3), walk: 150, tier: 2, solve: batched},
		{Name: "auto pdb 5x5", Boards: 10, shape: shape(5, 5), walk: 80, tier: 1, solve: batched},
	}
}

// A Result has the sums over a case's boards.
type Result struct {
	Moves                 int
	Expanded              int64
	TableTime, SearchTime time.Duration
}

// Run builds the case's tables and solves its boards.
func (c Case) Run(ctx context.Context) (r Result, err error) {
	budget := memory.NewBudget(memoryLimit)
	var set *tables.Set
	if c.tier > 0 {
		startTime := time.Now()
		set, err = c.buildTables(ctx, budget)
		if err != nil {
			return r, err
		}
		defer set.Release()
		r.TableTime = time.Since(startTime)
	}

	goal, _ := puzzle.First.Board(c.shape) // The shapes of the cases are valid.
	source := rand.New(rand.NewPCG(uint64(c.shape.Cells()), uint64(c.walk)))
	for range c.Boards {
		problem := canonical.NewProblem(c.nextBoard(source, goal), goal, 0)
		meter := search.NewMeter(ctx)
		startTime := time.Now()
		outcome := c.solve(problem, set, meter, budget)
		r.SearchTime += time.Since(startTime)
		if !outcome.Solved {
			return r, cmp.Or(context.Cause(ctx), meter.Err())
		}
		expanded, _ := meter.Counts()
		r.Expanded += expanded
		r.Moves += len(outcome.Moves)
	}
	return r, nil
}

// buildTables builds them in memory, so that no cache can change the time.
func (c Case) buildTables(ctx context.Context, budget *memory.Budget) (*tables.Set, error) {
	inMemory := cache.New(cache.Config{
		Budget:   budget,
		Threads:  runtime.GOMAXPROCS(0),
		Note:     func(string) {},
		Progress: func(string, float64) {},
	})
	return tables.Open(ctx, inMemory, tables.Tiers(c.shape, 0)[c.tier-1])
}

func (c Case) nextBoard(source *rand.Rand, goal puzzle.Board) puzzle.Board {
	if c.walk == 0 {
		return puzzle.Random(source, goal)
	}
	board, previous := goal, goal
	moves := 0
	for moves < c.walk {
		next, err := board.Apply(puzzle.Move(source.IntN(4)))
		if err != nil || next == previous {
			continue
		}
		previous = board
		board = next
		moves++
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
