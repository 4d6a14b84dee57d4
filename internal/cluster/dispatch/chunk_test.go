package dispatch

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/puzzle"
)

// throughJSON returns a value as it is after a trip through Temporal, whose limit on a payload it must keep to.
func throughJSON[T any](t *testing.T, value T) (decoded T) {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil || len(text) > 2_000_000 {
		t.Fatalf("%d bytes: %v", len(text), err)
	}
	if err := json.Unmarshal(text, &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

// Reports come late, twice, cut short, from another version or never, and the workers have different tables.
func TestNoFailureMakesAFalseProof(t *testing.T) {
	source := rand.New(rand.NewPCG(7, 7))
	workers := []*Worker{newWorker(t, 1, 1), newWorker(t, 8<<20, 3), newWorker(t, 64<<20, 1)}
	for _, c := range []struct {
		costs puzzle.Costs
		moves int
	}{
		{costs: puzzle.Costs{}, moves: 70},
		{costs: puzzle.Costs{ByNumber: true}, moves: 36},
		{costs: puzzle.Costs{Ranges: []puzzle.CostRange{{First: 2, Last: 5, Cost: 4}}}, moves: 36},
		{costs: puzzle.Costs{Metric: puzzle.MultiTile}, moves: 24},
	} {
		problems, leastCosts := solvedProblems(t, source, c.costs, c.moves)
		chunk := chunksOf(t, c.costs, problems...)[0]
		var pending []Task
		var previousSerial int
		var previousReport Report
		for now := time.Unix(0, 0); !chunk.Done(); now = now.Add(time.Second) {
			if len(pending) == 0 {
				chunk = throughJSON(t, chunk) // as when its workflow continues as new
			}
			pending = append(pending, chunk.NewTasks(now)...)
			i := source.IntN(len(pending))
			task := throughJSON(t, pending[i])
			pending = slices.Delete(pending, i, i+1)

			report := doUnreliably(t, source, workers, task)
			chunk.Accept(previousSerial, throughJSON(t, previousReport), now)
			chunk.Accept(task.Serial, throughJSON(t, report), now)
			previousSerial = task.Serial
			previousReport = report
			checkClaims(t, chunk, leastCosts)
		}
		if chunk.LastSerial < 2*len(problems) {
			t.Errorf("under %q there were only %d tasks", c.costs, chunk.LastSerial)
		}
	}
}

// solvedProblems returns problems of several shapes, up to some moves from random goals, and the least cost of each.
func solvedProblems(t *testing.T, source *rand.Rand, costs puzzle.Costs, moves int) ([]tilestar.Problem, []int) {
	var problems []tilestar.Problem
	var leastCosts []int
	for _, shape := range []puzzle.Shape{
		{Rows: 4, Cols: 4}, {Rows: 3, Cols: 4}, {Rows: 5, Cols: 3}, {Rows: 2, Cols: 6},
		{Rows: 1, Cols: 12}, {Rows: 2, Cols: 2}, {Rows: 3, Cols: 3}, {Rows: 5, Cols: 6},
	} {
		goal := puzzletest.Shuffled(source, shape)
		problem := tilestar.Problem{Start: goal, Goal: goal}
		if shape.Rows > 1 {
			// Small boards need fewer moves, and the largest would take too long with all of them.
			twentieths := min(shape.Cells(), 46-shape.Cells(), 20)
			problem.Start = puzzletest.Walk(source, goal, moves*twentieths/20)
		}
		r, err := tilestar.Solve(t.Context(), problem, tilestar.Options{Costs: costs, Optimal: true})
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, problem)
		leastCosts = append(leastCosts, r.Cost)
	}
	return problems, leastCosts
}

// doUnreliably gives a task to a random worker for a very short slice. Half the time it tampers with the report.
func doUnreliably(t *testing.T, source *rand.Rand, workers []*Worker, task Task) Report {
	task.Time = 100 * time.Microsecond
	task.Pieces = source.IntN(task.Pieces + 1)
	task.TaskLimit = source.IntN(2 * maxBestFirstThreads)
	var heartbeat Report
	worker := workers[source.IntN(len(workers))]
	report, err := worker.Do(t.Context(), task, func(r Report) { heartbeat = throughJSON(t, r) })
	if err != nil {
		t.Fatal(err)
	}
	switch source.IntN(8) {
	case 0: // The task is lost.
		return Report{}
	case 1: // The worker is lost, and its last heartbeat takes the place of its report.
		return heartbeat
	case 2: // A worker of another version claims far too much.
		refuted := &Iteration{Job: ida.Job{Next: 999_000}}
		if task.Known.Iteration != nil {
			refuted.Bound = task.Known.Iteration.Bound
		}
		return Report{Version: Version + 1, Records: []Record{{LowerBound: 999, Iteration: refuted}}}
	case 3: // The task seems to have taken so long that shortening is due.
		report.Records[0].Nanos += int64(firstShorteningAfter)
	}
	return report
}

// checkClaims fails if any entry has too high a bound, or is done without a proof of its least cost.
func checkClaims(t *testing.T, chunk *Chunk, leastCosts []int) {
	t.Helper()
	for i, e := range chunk.Entries {
		r, err := e.Result(chunk.Costs)
		isProved := r.Optimal && r.Cost == leastCosts[i]
		if err != nil || r.LowerBound > leastCosts[i] || e.Done && !isProved {
			t.Fatalf("%v under %q: got %+v, %v; want %d", e.Problem, chunk.Costs, r, err, leastCosts[i])
		}
	}
}

const hardBoard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"

// openedChunk returns a chunk whose one board has the bound 60 and a single unit.
func openedChunk(t *testing.T, now time.Time) *Chunk {
	chunk := chunksOf(t, puzzle.Costs{}, tilestar.Problem{Start: puzzletest.Board(t, hardBoard)})[0]
	opening := chunk.NewTasks(now)[0]
	chunk.Accept(opening.Serial, Report{Version: Version, Worker: "first", Records: []Record{{LowerBound: 60}}}, now)
	return chunk
}

// reportLeaving returns a report of a task that leaves some units, and finds that the next bound is two moves higher.
func reportLeaving(units int, task Task, worker string) Report {
	bound := task.Known.Iteration.Bound
	unit := ida.Unit{Path: make(puzzle.Path, 60), Fixed: 20}
	left := ida.Job{Bound: bound, Next: bound + 2000, Pending: slices.Repeat([]ida.Unit{unit}, units)}
	return Report{Version: Version, Worker: worker, Records: []Record{{Iteration: &Iteration{Job: left}}}}
}

func TestABoundWaitsForItsLastUnit(t *testing.T) {
	now := time.Unix(0, 0)
	chunk := openedChunk(t, now)
	record := &chunk.Entries[0].Record
	finish := func(task Task) { chunk.Accept(task.Serial, reportLeaving(0, task, "first"), now) }

	root := chunk.NewTasks(now)[0]
	chunk.Accept(root.Serial, reportLeaving(2, root, "first"), now)
	tasks := chunk.NewTasks(now)
	if len(tasks) != 2 {
		t.Fatalf("two units make %d tasks", len(tasks))
	}
	for range 2 {
		finish(tasks[0])
		finish(root)
	}
	if record.LowerBound != 60 || len(chunk.NewTasks(now)) > 0 {
		t.Fatalf("with one task pending, the bound is %d", record.LowerBound)
	}
	finish(tasks[1])
	if record.LowerBound != 62 {
		t.Errorf("with no task pending, the bound is %d", record.LowerBound)
	}
}

func TestAHugePoolKeepsToTemporalsLimits(t *testing.T) {
	const workers = 4000
	for _, threads := range []int{2, 256} {
		now := time.Unix(0, 0)
		chunk := openedChunk(t, now)
		var pending []Task
		mostPending := 0
		for i := 0; i < workers || len(pending) > 0; i++ {
			if i < workers {
				pending = append(pending, chunk.NewTasks(now)...)
			}
			mostPending = max(mostPending, len(pending))
			task := pending[0]
			pending = pending[1:]
			units := max(threads, len(task.Known.Iteration.Pending))
			chunk.Accept(task.Serial, reportLeaving(units, task, fmt.Sprint("worker ", i)), now)
		}
		throughJSON(t, chunk)
		// Only large reports may keep a chunk below its limit of tasks.
		if mostPending > maxTasks || threads == 2 && mostPending < maxTasks {
			t.Errorf("workers of %d threads had up to %d tasks", threads, mostPending)
		}
	}
}
