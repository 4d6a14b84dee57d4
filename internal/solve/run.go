// Package solve takes one board from its start to a record of what was found
// and proved. It picks the engine, gets it tables, and keeps its clock.
package solve

import (
	"context"
	"errors"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/costdb"
	"github.com/tilestar/tilestar/internal/heuristic/pdb"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/puzzle"
)

const progressInterval = 100 * time.Millisecond

// A Family is a kind of search.
type Family int

// The families. The last two hold the textbook searches.
const (
	Anytime Family = iota // the prover and the shortener in turns
	Beam                  // the shortener alone
	Reduce
	Deepen
	BestFirst
)

// A Plan says how to search, and within which limits.
type Plan struct {
	Family    Family
	Heuristic Heuristic
	Weight    search.Weight
	Costs     puzzle.Costs
	Optimal   bool // never give up the proof
	Time      time.Duration
	Nodes     int64

	// These are for BestFirst. CountsLevels makes it go by the number of moves, whatever they cost.
	Order        astar.Order
	CountsLevels bool
	Steps        bool
}

// Hooks connect a run to its caller. Any may be nil.
type Hooks struct {
	// Custom makes the heuristic of that name. Unless it is Admissible, nothing that the search proves is kept.
	Custom     func() heuristic.Heuristic
	Admissible bool
	// SharesTables reports whether other boards will use them too. Then they are not on this one's clock.
	SharesTables func() bool
	// Improved is given each solution that is cheaper than the last, and Progress the state of a long search.
	Improved func(checkpoint.Record)
	Progress func(soFar checkpoint.Record, cost int)
	// These return the functions that watch a textbook search.
	WatchLists      func(*astar.Search) func(astar.Step, []astar.Birth) bool
	WatchIterations func(heuristic.Heuristic) func(puzzle.Path, int)
}

// A Run is the search of one board.
type Run struct {
	Hooks
	// Earlier is what is known already. If File is not nil, the run saves itself there, at Position.
	Earlier  checkpoint.Record
	File     *checkpoint.File
	Position int

	*Machine
	plan        Plan
	start, goal puzzle.Board
	symmetry    grid.Symmetry  // in which the search sees the board
	ladder      *tables.Ladder // for auto, on a board that can have tables

	// These are set when the search begins.
	problem  canonical.Problem
	meter    *search.Meter
	began    time.Time // put off by any wait for tables
	reported time.Time
	cost     int           // of the best solution so far, or 0
	noRoom   bool          // for a first solution
	tried    time.Duration // by a try that has ended
}

// NewRun returns the run for a start that can reach its goal.
func (m *Machine) NewRun(plan Plan, start, goal puzzle.Board) *Run {
	r := &Run{Machine: m, plan: plan, start: start, goal: goal}
	if plan.Family >= Deepen {
		return r
	}
	shape := start.Shape()
	r.symmetry = grid.Upright(shape, goal.Blank())
	if plan.Heuristic == PatternDB && shape.Cells() <= pdb.MaxCells {
		costs := canonical.NewCosts(plan.Costs, goal, r.symmetry)
		r.ladder = m.Tables.Ladder(costdb.NewGoal(r.symmetry.Shape(shape), r.symmetry.Cell(shape, goal.Blank()), costs))
	}
	return r
}

// Queue tells the tables that the run waits for its turn, so that they can expect its work. It returns the function that ends the wait.
func (r *Run) Queue() (dequeue func()) {
	r.ladder.Expect(1)
	return func() { r.ladder.Expect(-1) }
}

// Solve searches until it has an answer or is stopped. The error is for a checkpoint that cannot be saved.
func (r *Run) Solve(ctx context.Context) (checkpoint.Record, error) {
	r.begin(ctx)
	defer r.end()
	switch family := r.plan.Family; {
	case r.Earlier.Solved:
		return r.Earlier, nil
	case family == BestFirst:
		return r.bestFirst(ctx)
	case family == Deepen:
		return r.deepen(ctx), nil
	case family == Reduce || r.problem.Shape.Cols == 1:
		return r.byReduction(), nil
	}
	return r.anytime(ctx), nil
}

func (r *Run) begin(ctx context.Context) {
	r.Cores.Take()
	r.problem = canonical.NewProblem(r.start, r.goal, r.symmetry)
	r.problem.Costs, r.cost = canonical.NewCosts(r.plan.Costs, r.goal, r.symmetry), r.costOf(r.Earlier.Moves)
	r.startMeter(ctx)
	r.Earlier.LowerBound = max(r.Earlier.LowerBound, simpleHeuristic(Conflict, r.problem).Estimate(r.problem.Tiles))
}

func (r *Run) end() {
	r.Cores.Release()
	r.tried, r.meter.Tick = time.Since(r.began), nil // which would keep the engine until the result is printed
}

func (r *Run) costOf(moves puzzle.Path) int { return r.plan.Costs.OfPath(r.start, moves) }

// record adds an outcome to what was known before this run.
func (r *Run) record(outcome search.Outcome, used Heuristic) checkpoint.Record {
	r.symmetry.Restore(outcome.Moves)
	if r.Custom != nil && !r.Admissible {
		outcome.LowerBound = 0
	}
	expanded, generated := r.meter.Counts()
	return checkpoint.Record{
		Solved:     outcome.Solved,
		Moves:      outcome.Moves,
		LowerBound: r.problem.RoundUp(max(outcome.LowerBound, r.Earlier.LowerBound)),
		Heuristic:  string(used),
		Expanded:   r.Earlier.Expanded + expanded,
		Generated:  r.Earlier.Generated + generated,
		Nanos:      r.Earlier.Nanos + int64(time.Since(r.began)),
	}
}

// unchanged returns the record of a search that was stopped before it could begin.
func (r *Run) unchanged() checkpoint.Record {
	record := r.Earlier
	record.LowerBound, record.Heuristic = r.problem.RoundUp(record.LowerBound), string(r.plan.Heuristic)
	return record
}

func (r *Run) soFar() checkpoint.Record {
	return r.record(search.Outcome{LowerBound: r.meter.Bound()}, "")
}

func (r *Run) improved(moves puzzle.Path, cost int) {
	if r.cost = cost; r.Improved != nil {
		record := r.soFar()
		record.Moves = moves
		r.Improved(record)
	}
}

func (r *Run) showProgress(now time.Time) {
	if r.Progress != nil && now.Sub(r.reported) >= progressInterval {
		r.reported = now
		r.Progress(r.soFar(), r.cost)
	}
}

// ErrFalse is the error for a record that cannot be true.
var ErrFalse = errors.New("the solution failed its check, which is a bug in tilestar")

// Judge replays a record's solution. Only here is one called optimal.
func Judge(record checkpoint.Record, start, goal puzzle.Board, costs puzzle.Costs) (cost int, optimal bool, err error) {
	end, err := start.Apply(record.Moves...)
	if cost = costs.OfPath(start, record.Moves); err != nil || end != goal || cost < record.LowerBound {
		return 0, false, ErrFalse
	}
	return cost, cost == record.LowerBound, nil
}
