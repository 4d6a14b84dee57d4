package solve

// The improvement of someone's own solution.

import (
	"context"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/canonical/grid"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/shorten"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A review keeps to stretches that a person can follow. A wider beam finds hardly more in those.
	longestReviewedStretch, reviewWidth = 64, 128

	// Shortening gives this share of the time and the nodes to the whole board, and the rest to stretches.
	wholeBoardShare = 0.75
	// The rounds over stretches begin with this beam, and widen it up to that.
	firstStretchWidth, lastStretchWidth = 8, 2048
	// A round widens the beam if the last saved at most one part in so many of the cost.
	slowGain = 100
)

// Shortcuts looks for better ways through short stretches of some legal moves, within the plan's limits.
func (m *Machine) Shortcuts(ctx context.Context, plan Plan, start puzzle.Board, moves puzzle.Path) []shorten.Shortcut {
	m.Cores.Take()
	defer m.Cores.Release()
	finder := m.newFinder(ctx, Request{Plan: plan, Start: start})
	finder.Width, finder.Longest = reviewWidth, longestReviewedStretch
	return finder.Find(moves)
}

// newFinder returns one that has what is left of a request's limits.
func (m *Machine) newFinder(ctx context.Context, request Request) shorten.Finder {
	// A stretch has a goal of its own, so any names for the tiles will do.
	p := canonical.NewProblem(request.Start, request.Start, grid.Unchanged)
	p.Costs = canonical.NewCosts(request.Plan.Costs, request.Start, grid.Unchanged)
	meter := search.NewMeter(ctx)
	startClock(meter, request)
	return shorten.Finder{Problem: p, Meter: meter, Cores: m.Cores, Budget: m.Budget}
}

// Shorten is [Machine.Solve] for a board that has a solution already. The report's moves
// are the given ones with the shortcuts that it returns. The request has no saver.
func (m *Machine) Shorten(ctx context.Context, request Request, given puzzle.Path) (Report, []shorten.Shortcut, error) {
	// Comparing two paths takes some times as long as replaying one, and is done twice after the search.
	request.Spent.Time += 16 * search.HandlingTime(len(given))
	began := time.Now()
	report, err := m.Solve(ctx, wholeBoardRequest(request, given))
	if err != nil {
		return report, nil, err
	}

	m.Cores.Take()
	defer m.Cores.Release()
	request.Spent.Time += time.Since(began)
	request.Spent.Nodes += report.Spent.Nodes
	finder := m.newFinder(ctx, request)
	began = time.Now()
	best := report.Moves
	costOfWhole := request.costOf(best)
	stateSoFar := func() State {
		state := report.State
		expanded, generated := finder.Meter.Counts()
		state.Expanded += expanded
		state.Generated += generated
		state.Elapsed += time.Since(began)
		return state
	}
	if progress := request.Observer.Progress; progress != nil {
		finder.Meter.Watch = every(progressInterval, func() { progress(stateSoFar(), costOfWhole) })
	}
	if !report.Solved && !request.Plan.Optimal {
		best = shortenStretches(request, finder, best)
	}
	shortcuts := shorten.Compare(finder.Problem, given, best)
	report.Moves = shorten.Take(given, shortcuts)

	report.State = stateSoFar()
	if request.costOf(report.Moves) < costOfWhole {
		report.TimeLeft = 0 // it was for the proof of a higher cost
		if improved := request.Observer.Improved; improved != nil {
			improved(report.State)
		}
	}
	return report, shortcuts, nil
}

func (r Request) costOf(moves puzzle.Path) int { return r.Plan.Costs.OfPath(r.Start, moves) }

// wholeBoardRequest asks for a better solution than the given one, and leaves a share of the limits to the stretches.
func wholeBoardRequest(request Request, given puzzle.Path) Request {
	// Moves that finish a board pass a partial goal on their way, and no search is needed to stop there.
	p, _ := problemOf(request.Plan, request.Start, request.Goal)
	request.Known.Moves = p.UpToGoal(given)
	if !request.Plan.Optimal {
		request.Spent.Time += time.Duration((1 - wholeBoardShare) * float64(request.Plan.TimeLimit))
		request.Spent.Nodes += int64((1 - wholeBoardShare) * float64(request.Plan.NodeLimit))
	}
	return request
}

// shortenStretches takes shortcuts, round after round, until the meter stops or the widest beam gains little.
func shortenStretches(request Request, finder shorten.Finder, moves puzzle.Path) puzzle.Path {
	for finder.Width = firstStretchWidth; finder.Width <= lastStretchWidth && finder.Meter.Running(); {
		finder.Longest = len(moves) / 2 // the whole has had its search
		shorter := shorten.Take(moves, finder.Find(moves))
		if gainsLittle(request, moves, shorter) {
			finder.Width *= widening
		}
		moves = shorter
	}
	return moves
}

// gainsLittle goes by cost, since a cheaper solution need not have fewer moves.
func gainsLittle(request Request, before, after puzzle.Path) bool {
	cost := request.costOf(before)
	return cost-request.costOf(after) <= cost/slowGain
}
