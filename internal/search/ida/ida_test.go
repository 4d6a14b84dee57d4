package ida

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/prune"
	"github.com/tilestar/tilestar/puzzle"
)

var shape = puzzle.Shape{Rows: 4, Cols: 4}

// groupsOf builds a table for each set of tiles.
func groupsOf(t *testing.T, budget *memory.Budget, sets ...pdb.CellSet) (groups []pdb.Group) {
	for _, homes := range sets {
		v := pdb.NewView(shape, homes, 0, false)
		x, _ := pdb.NewIndex(v.Layout, budget)
		g := pdb.Group{View: v, Index: x, Bits: make([]byte, x.TableBytes())}
		if _, err := pdb.Build(t.Context(), v.Pattern, x, g.Bits, pdb.BuildPlan{Threads: 1, Budget: budget}); err != nil {
			t.Fatal(err)
		}
		groups = append(groups, g)
	}
	return groups
}

// engines returns a function that makes both engines, with one heuristic and one automaton, and then a weaker engine.
func engines(t *testing.T) func(canonical.Problem) []Engine {
	budget := memory.NewBudget(1 << 30)
	catalog, err := pdb.NewCatalog(groupsOf(t, budget, 0x003e, 0x8cc0, 0x7300), nil, budget)
	if err != nil {
		t.Fatal(err)
	}
	automaton, _ := prune.Build(t.Context(), shape, 8, 1)
	tables := NewTables(catalog, automaton)
	return func(p canonical.Problem) []Engine {
		return []Engine{
			NewBatched(p, tables),
			&Plain{Problem: p, Weight: search.One, Automaton: automaton, NewHeuristic: func() heuristic.Heuristic { return pdb.NewSum(catalog, shape, 0, 0) }},
			&Plain{Problem: p, Weight: search.One, Automaton: prune.NoReturn(shape), NewHeuristic: func() heuristic.Heuristic { return heuristic.NewConflict(shape, 0) }},
		}
	}
}

func randomProblem(source *rand.Rand, moves int) canonical.Problem {
	goal, _ := puzzle.First.Board(shape)
	return canonical.NewProblem(puzzletest.Walk(source, goal, moves), goal, 0)
}

// However an iteration is cut into units, it must expand each of its nodes once.
func TestUnitsCoverAnIterationExactly(t *testing.T) {
	source, enginesFor := rand.New(rand.NewPCG(1, 1)), engines(t)
	for range 6 {
		both := enginesFor(randomProblem(source, 70))[:2]
		length := len(new(Job).Run(both[0], search.NewMeter(t.Context()), nil).Moves)
		if search.One.F(length, 0) == both[0].startF() {
			continue
		}
		refute := func(lot int64, cores *search.Cores, pick func() Engine) (expanded int64) {
			var job Job
			for job.Begin(search.One.F(length-2, 0)); len(job.Pending) > 0; {
				team := team{engine: pick(), meter: search.NewMeter(t.Context()), cores: cores, job: &job}
				team.meter.MaxExpanded = lot
				if team.run(); team.solved.Load() {
					t.Fatalf("%v is shorter than %d moves", team.solution, length)
				}
				count, _ := team.meter.Counts()
				expanded += count
			}
			return expanded
		}
		want := refute(0, nil, func() Engine { return both[0] })
		for _, lot := range []int64{0, 97, 9000} {
			cores := search.NewCores(4)
			cores.Take()
			if got := refute(lot, cores, func() Engine { return both[source.IntN(2)] }); got != want {
				t.Errorf("in lots of %d: %d nodes, want %d", lot, got, want)
			}
		}
	}
}

func TestAnyEngineCanGoOnWithAJob(t *testing.T) {
	source, enginesFor := rand.New(rand.NewPCG(2, 2)), engines(t)
	for range 100 {
		all := enginesFor(randomProblem(source, 10+source.IntN(35)))
		want := len(new(Job).Run(all[2], search.NewMeter(t.Context()), nil).Moves)
		var outcome search.Outcome
		for job := new(Job); !outcome.Solved; job = job.Clone() {
			meter := search.NewMeter(t.Context())
			meter.MaxExpanded = 1 + source.Int64N(300)
			if outcome = job.Run(all[source.IntN(3)], meter, nil); outcome.LowerBound > want {
				t.Fatalf("proved %d for a board of %d moves", outcome.LowerBound, want)
			}
		}
		if len(outcome.Moves) != want || outcome.LowerBound != want {
			t.Fatalf("got %d moves with a bound of %d, want %d", len(outcome.Moves), outcome.LowerBound, want)
		}
	}
}

func TestTailoringKeepsTheLengthAndSavesNodes(t *testing.T) {
	budget := memory.NewBudget(1 << 30)
	rows := groupsOf(t, budget, 0x000e, 0x00f0, 0x0f00, 0xf000)
	spares := groupsOf(t, budget, 0x1110, 0x2222, 0x4444, 0x8888, 0x0032, 0x00cc, 0x3300, 0xcc00, 0x003e, 0x8cc0, 0x7300)
	catalog, err := pdb.NewCatalog(rows, spares, budget)
	if err != nil {
		t.Fatal(err)
	}
	automaton, _ := prune.Build(t.Context(), shape, 8, 1)
	source, tables := rand.New(rand.NewPCG(3, 3)), NewTables(catalog, automaton)
	var fixedNodes, tailoredNodes int64
	for range 20 {
		problem, meter := randomProblem(source, 10+source.IntN(45)), search.NewMeter(t.Context())
		want := new(Job).Run(NewBatched(problem, tables), meter, nil)
		expanded, _ := meter.Counts()
		fixedNodes += expanded

		// The groups change in the middle of an iteration.
		job, engine, meter := new(Job), NewBatched(problem, tables), search.NewMeter(t.Context())
		meter.MaxExpanded = 1 + source.Int64N(expanded/4+1)
		job.Run(engine, meter, nil)
		meter = search.NewMeter(t.Context())
		engine.Tailor(job, meter, search.NewCores(2))
		if got := job.Run(engine, meter, nil); !got.Solved || len(got.Moves) != len(want.Moves) || got.LowerBound != want.LowerBound {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		expanded, _ = meter.Counts()
		tailoredNodes += expanded
	}
	if tailoredNodes > fixedNodes/2 {
		t.Errorf("%d nodes after tailoring, and %d without it", tailoredNodes, fixedNodes)
	}
}

// Parts may repeat a few nodes, but must not miss any, however they are dealt, split and stopped.
func TestPartsCoverAnIteration(t *testing.T) {
	source, enginesFor := rand.New(rand.NewPCG(4, 4)), engines(t)
	for range 6 {
		both := enginesFor(randomProblem(source, 90))[:2]
		length := len(new(Job).Run(both[0], search.NewMeter(t.Context()), nil).Moves)
		cover := func(bound int, lot int64, cores *search.Cores, pick func() Engine) (expanded int64, found bool) {
			job := Job{InOrder: true}
			for job.Begin(search.One.F(bound, 0)); len(job.Pending) > 0 && !found; {
				parts := job.Deal(1 + source.IntN(3))
				if rest := parts[0].SplitOff(); rest != nil {
					parts = append(parts, rest)
				}
				for _, part := range parts {
					meter := search.NewMeter(t.Context())
					meter.MaxExpanded = lot
					found = part.Run(pick(), meter, cores).Moves != nil || found
					count, _ := meter.Counts()
					expanded += count
					job.Join(part)
				}
			}
			return expanded, found
		}
		want, _ := cover(length-2, 0, nil, func() Engine { return both[1] })
		if got, _ := cover(length-2, 0, nil, func() Engine { return both[0] }); got != want {
			t.Errorf("in order: %d nodes, want %d", got, want)
		}
		cores := search.NewCores(3)
		cores.Take()
		either := func() Engine { return both[source.IntN(2)] }
		if got, found := cover(length-2, 9000, cores, either); found || got < want || got > want*3/2 {
			t.Errorf("%d nodes, want %d; found a solution: %v", got, want, found)
		}
		if _, found := cover(length, 300, cores, either); !found {
			t.Errorf("no part has the solution of %d moves", length)
		}
	}
}

// On a large board the rest of a slide takes long, so a search must be able to stop there and go on.
func TestALongSlideCanBePaused(t *testing.T) {
	large := puzzle.Shape{Rows: 17, Cols: 17}
	goal, _ := puzzle.First.Board(large)
	start, _ := goal.Apply(puzzle.Right, puzzle.Right, puzzle.Down, puzzle.Left, puzzle.Down, puzzle.Down)
	p := canonical.NewProblem(start, goal, 0)
	p.Slides = true
	engine := &General{Problem: p, Weight: search.One, Automaton: prune.NoReturn(large), NewGuide: func() heuristic.Guide { return heuristic.GuideOf(heuristic.SlidesByAxis(large, 0)) }}
	meter, looks := search.NewMeter(t.Context()), 0
	meter.Tick = func(time.Time) {
		if looks++; looks%40 == 0 {
			meter.Stop(search.ErrPause)
		}
	}
	var outcome search.Outcome
	for job := new(Job); !outcome.Solved && meter.Resume(); job = job.Clone() {
		outcome = job.Run(engine, meter, nil)
	}
	if expanded, _ := meter.Counts(); outcome.Moves.String() != "UURULL" || outcome.LowerBound != 4 || int64(looks) < expanded {
		t.Errorf("got %+v, with %d looks at the clock in %d expansions", outcome, looks, expanded)
	}
}
