package dispatch

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/puzzle"
)

func pagesOf(t *testing.T, costs puzzle.Costs, problems ...tilestar.Problem) []*Page {
	t.Helper()
	pages, err := Paginate(func(yield func(tilestar.Problem, error) bool) {
		for _, p := range problems {
			if !yield(p, nil) {
				return
			}
		}
	}, costs)
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// newWorker returns one whose openings prove next to nothing.
func newWorker(t *testing.T, memory int64, threads int) *Worker {
	machine := solve.NewMachine(solve.Resources{Memory: memory, Threads: threads}, solve.Listener{})
	t.Cleanup(machine.Tables.Close)
	w := NewWorker(fmt.Sprint(memory, threads), machine)
	w.opening = 1
	return w
}

func travel[T any](t *testing.T, value T) (arrived T) {
	text, err := json.Marshal(value)
	if err = errors.Join(err, json.Unmarshal(text, &arrived)); err != nil || len(text) > 2_000_000 {
		t.Fatalf("%d bytes: %v", len(text), err)
	}
	return arrived
}

// Reports come late, twice, cut short, from another version or never, and the workers have different tables.
func TestNoMishapMakesAFalseProof(t *testing.T) {
	source := rand.New(rand.NewPCG(7, 7))
	workers := []*Worker{newWorker(t, 1, 1), newWorker(t, 8<<20, 3), newWorker(t, 64<<20, 1)}
	for _, c := range []struct {
		costs puzzle.Costs
		moves int
	}{
		{puzzle.Costs{}, 70},
		{puzzle.Costs{ByNumber: true}, 36},
		{puzzle.Costs{Ranges: []puzzle.CostRange{{First: 2, Last: 5, Cost: 4}}}, 36},
		{puzzle.Costs{Metric: puzzle.MultiTile}, 24},
	} {
		var problems []tilestar.Problem
		var want []int
		for _, shape := range []puzzle.Shape{{Rows: 4, Cols: 4}, {Rows: 3, Cols: 4}, {Rows: 5, Cols: 3}, {Rows: 2, Cols: 6}, {Rows: 1, Cols: 12}, {Rows: 2, Cols: 2}, {Rows: 3, Cols: 3}, {Rows: 5, Cols: 6}} {
			p := tilestar.Problem{Goal: puzzletest.Shuffled(source, shape)}
			if p.Start = p.Goal; shape.Rows > 1 {
				p.Start = puzzletest.Walk(source, p.Goal, c.moves*min(shape.Cells(), 46-shape.Cells(), 20)/20)
			}
			r, err := tilestar.Solve(t.Context(), p, tilestar.Options{Costs: c.costs, Optimal: true})
			if err != nil {
				t.Fatal(err)
			}
			problems, want = append(problems, p), append(want, r.Cost)
		}

		page, now := pagesOf(t, c.costs, problems...)[0], time.Unix(0, 0)
		var out []Task
		var repeat func()
		for ; !page.Done(); now = now.Add(time.Second) {
			if len(out) == 0 {
				page = travel(t, page)
			}
			out = append(out, page.Deal(now)...)
			i := source.IntN(len(out))
			task := travel(t, out[i])
			out, task.Time, task.Pieces = slices.Delete(out, i, i+1), 100*time.Microsecond, source.IntN(task.Pieces+1)
			task.Width = source.IntN(2 * mostStacks)
			var heartbeat Report
			report, err := workers[source.IntN(3)].Do(t.Context(), task, func(r Report) { heartbeat = travel(t, r) })
			if err != nil {
				t.Fatal(err)
			}
			switch source.IntN(8) {
			case 0:
				report = Report{}
			case 1:
				report = heartbeat
			case 2:
				refuted := &Proving{Job: ida.Job{Next: 999_000}}
				if task.Known.Job != nil {
					refuted.Bound = task.Known.Job.Bound
				}
				report = Report{Version: Version + 1, Records: []Record{{LowerBound: 999, Job: refuted}}}
			case 3:
				report.Records[0].Nanos += int64(firstShortening)
			}
			if repeat != nil {
				repeat()
			}
			repeat = func() { page.Accept(task.Serial, travel(t, report), now) }
			repeat()
			for i, b := range page.Boards {
				if r, err := b.Result(c.costs); err != nil || r.LowerBound > want[i] || b.Done && (!r.Optimal || r.Cost != want[i]) {
					t.Fatalf("%v under %q: got %+v, %v; want %d", problems[i], c.costs, r, err, want[i])
				}
			}
		}
		if page.Serial < 2*len(problems) {
			t.Errorf("under %q there were only %d tasks", c.costs, page.Serial)
		}
	}
}

const hardBoard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"

// openedPage returns a page whose one board has the bound 60 and a single unit.
func openedPage(t *testing.T, now time.Time) *Page {
	page := pagesOf(t, puzzle.Costs{}, tilestar.Problem{Start: puzzletest.Board(t, hardBoard)})[0]
	page.Accept(page.Deal(now)[0].Serial, Report{Version, "first", []Record{{LowerBound: 60}}}, now)
	return page
}

// leaving returns a report of a task that leaves some units.
func leaving(task Task, worker string, units int) Report {
	job := ida.Job{Bound: task.Known.Job.Bound, Next: task.Known.Job.Bound + 2000}
	job.Pending = slices.Repeat([]ida.Unit{{Path: make(puzzle.Path, 60), Fixed: 20}}, units)
	return Report{Version, worker, []Record{{Job: &Proving{Job: job}}}}
}

func TestABoundWaitsForItsLastUnit(t *testing.T) {
	now := time.Unix(0, 0)
	page := openedPage(t, now)
	root := page.Deal(now)[0]
	page.Accept(root.Serial, leaving(root, "first", 2), now)
	tasks := page.Deal(now)
	for range 2 {
		page.Accept(tasks[0].Serial, leaving(tasks[0], "first", 0), now)
		page.Accept(root.Serial, leaving(root, "first", 0), now)
	}
	if bound := page.Boards[0].Record.LowerBound; len(tasks) != 2 || bound != 60 || page.Deal(now) != nil {
		t.Fatalf("with one of %d tasks out, the bound is %d", len(tasks), bound)
	}
	if page.Accept(tasks[1].Serial, leaving(tasks[1], "first", 0), now); page.Boards[0].Record.LowerBound != 62 {
		t.Errorf("with all in, the bound is %d", page.Boards[0].Record.LowerBound)
	}
}

func TestAHugeCrewKeepsToTemporalsLimits(t *testing.T) {
	for _, threads := range []int{2, 256} {
		now := time.Unix(0, 0)
		page, widest := openedPage(t, now), 0
		var out []Task
		for i := 0; i < 4000 || len(out) > 0; i++ {
			if i < 4000 {
				out = append(out, page.Deal(now)...)
			}
			widest = max(widest, len(out))
			page.Accept(out[0].Serial, leaving(out[0], fmt.Sprint("worker ", i), max(threads, len(out[0].Known.Job.Pending))), now)
			out = out[1:]
		}
		if travel(t, page); widest > mostTasks || threads == 2 && widest < mostTasks {
			t.Errorf("workers of %d threads had up to %d tasks", threads, widest)
		}
	}
}

// IDA* would take hours under these costs.
func TestASmallBoardWithAPoorOpeningStillGetsAStar(t *testing.T) {
	costs := puzzle.Costs{Ranges: []puzzle.CostRange{{First: 7, Last: 8, Cost: 1000}}}
	problem := tilestar.Problem{Start: puzzletest.Board(t, "8 6 7/2 5 4/3 0 1")}
	page, now := pagesOf(t, costs, problem)[0], time.Now()
	for _, w := range []*Worker{newWorker(t, 1, 1), newWorker(t, 64<<20, 1)} {
		task := page.Deal(now)[0]
		report, _ := w.Do(t.Context(), task, func(Report) {})
		page.Accept(task.Serial, report, now)
	}
	want, _ := tilestar.Solve(t.Context(), problem, tilestar.Options{Costs: costs})
	if got, err := page.Boards[0].Result(costs); err != nil || !got.Optimal || got.Cost != want.Cost {
		t.Errorf("got %+v, %v; want %d", got, err, want.Cost)
	}
}

func TestAWorkerOfAnotherVersionIsRefused(t *testing.T) {
	task := openedPage(t, time.Now()).Deal(time.Now())[0]
	task.Version++
	if _, err := newWorker(t, 1, 1).Do(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), "refused") {
		t.Errorf("got %v", err)
	}
}

// If these counts move, units mean something else, and Version must rise.
func TestUnitsMeanWhatTheyDidInThisVersion(t *testing.T) {
	source := rand.New(rand.NewPCG(9, 9))
	var got []int64
	for _, goal := range []string{"1 2 3 4/5 6 7 8/9 10 11 0", "1 2 3 0/5 6 7 4/9 10 11 8", "1 2 3 4/5 0 6 7/9 10 11 8"} {
		job := ida.Job{Bound: 41_000, Pending: []ida.Unit{{Path: puzzle.Path{puzzle.Down, puzzle.Right, puzzle.Up}, Fixed: 0}}}
		to := puzzletest.Board(t, goal)
		start := puzzletest.Walk(source, to, 60)
		task := Task{Version: Version, Kind: Explore, Time: time.Minute, Problems: []Problem{{start, to}}, Known: Record{Job: &Proving{Job: job}}}
		report, err := newWorker(t, 1, 1).Do(t.Context(), task, func(Report) {})
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, report.Records[0].Expanded)
	}
	if want := []int64{6591, 8841, 7039}; Version != 1 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPagesAreSmallAndKeepEveryBoard(t *testing.T) {
	source := rand.New(rand.NewPCG(8, 8))
	var problems []tilestar.Problem
	for range 3000 {
		problems = append(problems, tilestar.Problem{Start: puzzletest.Shuffled(source, puzzle.Shape{Rows: 1 + source.IntN(11), Cols: 10})})
	}
	problems[5].ID = strings.Repeat("x", 1<<20)
	next := 0
	for number, page := range pagesOf(t, puzzle.Costs{}, problems...) {
		if text, _ := json.Marshal(page); len(text) > pageBytes {
			t.Errorf("page %d has %d bytes", number, len(text))
		}
		for _, b := range page.Boards {
			p, want := problems[next].WithDefaultGoal(), tilestar.Stopped
			if next == 5 || p.Start.Shape().Cells() > MaxCells {
				want = tilestar.Invalid
			} else if !puzzle.Solvable(p.Start, p.Goal) {
				want = tilestar.Unsolvable
			}
			next++
			if r, _ := b.Result(page.Costs); r.ID != fmt.Sprint(next) || r.Status != want || want != tilestar.Invalid && r.Start != p.Start {
				t.Fatalf("board %d is %+v", next, r)
			}
		}
	}
	if next != len(problems) {
		t.Errorf("the pages have %d boards", next)
	}
}

// A slow worker's set-up can take a whole slice.
func TestATaskWithNoTimeStillSearches(t *testing.T) {
	for _, w := range []*Worker{newWorker(t, 1, 1), newWorker(t, 64<<20, 2)} {
		task := openedPage(t, time.Now()).Deal(time.Now())[0]
		task.Time, task.Pieces, task.Known.Job.Bound = 0, 0, 72_000
		if report, err := w.Do(t.Context(), task, func(Report) {}); err != nil || report.Records[0].Expanded == 0 {
			t.Errorf("got %+v, %v", report, err)
		}
	}
}
