package beam

// One beam search is enough for a small board. On a large one, a pass has three stages:
//
//  1. While the tiles are far from home, searches with the cheap estimate network.Far bring them all nearer.
//  2. A search with the learned network takes over. It reaches the goal, or stalls with
//     the last few misplaced tiles scattered over the board.
//  3. After a stall, package reduce puts some outer lines in place. The pass then goes
//     back to stage 1 with the smaller rectangle that is left.
//
// When the time is up, or the rectangle is small, reduce solves all of it. So a single beam
// search may fail, but a pass reaches the goal unless the limits have no space or time for its moves.

import (
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/reduce"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// Package reduce takes about this many moves to lower the Manhattan distance by 1.
	reduceMovesPerStep = 4
	// A search with the learned network has stalled when it has not done better than that for this many levels.
	stallLevels = 200
	// After a stall, reduce places about one line in this many.
	linesPerPlacedLine = 16

	// Stage 1 begins if the tiles' mean distance from home is above farDistance,
	// and ends when it is down to nearDistance.
	farDistance  = 8
	nearDistance = 4
	// Each search of stage 1 makes this many moves for each cell. The next one fits the estimate to the tiles anew.
	farMovesPerCell = 2

	// Committed moves are added to the solution, which checks the limits, once there are this many.
	movesPerFlush = 1 << 16
)

// A Pass is one try at a whole solution.
type Pass struct {
	Width   int              // the most nodes in a level
	Network *network.Network // the estimate once the tiles are near their homes
	// Deadline, unless it is zero, is when the beam stops and reduce solves what is left.
	Deadline time.Time
	// Levels, unless it is zero, is about how many levels the pass will take. The beam
	// then narrows as far as it must to reach the goal by the deadline.
	Levels int
	// Watch, if set, is called with each new level. The depth begins again at 1 with each search of the pass.
	Watch func(depth int, nodes []Node)

	Meter  *search.Meter
	Cores  *search.Cores
	Budget *memory.Budget
}

// A runner is a pass in progress.
type runner struct {
	Pass
	beam    *beam
	control widthControl
	state   *reduce.State // the tiles after the moves that are in the builder
	builder *search.PathBuilder
	quota   search.Quota
}

// Run adds a solution to the builder, and returns the number of levels that it took.
// An error is the limit that left no space or time for the solution.
func (p Pass) Run(problem canonical.Problem, builder *search.PathBuilder) (levels int, err error) {
	r := runner{
		Pass:    p,
		control: newWidthControl(p),
		state:   reduce.New(problem, builder),
		builder: builder,
		quota:   newQuota(p.Meter),
	}
	r.beam, err = newBeam(p.Width, p.Meter, p.Cores, p.Budget)
	if err != nil {
		return 0, err
	}
	defer r.beam.free()
	defer r.quota.Flush()

	for r.maySearch() {
		distance, err := r.searchWhileFar()
		if err != nil {
			return 0, err
		}
		distance, err = r.search(p.Network, distance, levelLimits{total: math.MaxInt, stalled: stallLevels})
		if err != nil {
			return 0, err
		}
		if distance == 0 {
			return r.control.levels, nil
		}
		if err := r.placeOuterLines(); err != nil {
			return 0, err
		}
	}
	return r.control.levels, r.state.Finish()
}

// maySearch reports whether the unsolved rectangle is large enough for a beam, and the limits allow one.
func (r *runner) maySearch() bool {
	return r.state.CanPlaceLine() && r.control.hasTime() && r.Meter.Err() == nil
}

// searchWhileFar is stage 1. It returns the Manhattan distance that is left.
func (r *runner) searchWhileFar() (distance int, err error) {
	unsolved := r.state.Unsolved()
	cells := len(unsolved.Tiles)
	distance = heuristic.NewManhattan(unsolved.Shape, unsolved.Home).Estimate(unsolved.Tiles)
	if distance <= farDistance*cells {
		return distance, nil
	}
	moves := farMovesPerCell * cells
	for {
		before := distance
		distance, err = r.search(network.Far, distance, levelLimits{total: moves, stalled: moves})
		if err != nil {
			return 0, err
		}
		near := distance <= nearDistance*cells
		if near || !beatsReduce(before-distance, moves) {
			return distance, nil
		}
	}
}

// beatsReduce reports whether some moves, which lowered the Manhattan distance by gain,
// are fewer than reduce would take for that.
func beatsReduce(gain, moves int) bool { return moves < reduceMovesPerStep*gain }

// placeOuterLines is stage 3.
func (r *runner) placeOuterLines() error {
	shape := r.state.UnsolvedShape()
	lines := 1 + (shape.Rows+shape.Cols)/linesPerPlacedLine
	for range lines {
		if !r.state.CanPlaceLine() {
			break
		}
		if err := r.state.PlaceLine(); err != nil {
			return err
		}
	}
	return nil
}

// levelLimits say when one beam search gives up.
type levelLimits struct {
	total   int
	stalled int // levels in a row that do not beat reduce
}

// search runs one beam search on the unsolved rectangle, which has the given Manhattan distance.
//
// The last levels before a stall waste moves, so it does not play them all. It plays the moves up to
// its end node, which is the goal or else the node that beat reduce by the most, and returns that
// node's Manhattan distance.
func (r *runner) search(n *network.Network, distance int, limits levelLimits) (int, error) {
	b := r.beam
	b.begin(r.state.Unsolved(), n, distance)
	end := *b.best
	endDepth := 0
	var committed puzzle.Path // the moves that have reached commitAge, and are not yet played
	played := 0

	for end.Distance > 0 {
		stalled := b.depth-endDepth >= limits.stalled
		if stalled || b.depth >= limits.total {
			break
		}
		r.control.beginLevel(len(b.nodes), int(b.best.Distance))
		if !r.control.hasTime() {
			break
		}
		oldMove := b.best.History.nextToCommit()
		if !b.advance(r.control.width, &r.quota) {
			break
		}
		if b.depth > commitAge {
			committed = append(committed, oldMove)
		}
		if r.Watch != nil {
			r.Watch(b.depth, b.nodes)
		}

		node := b.goalOrBest()
		isBetterEnd := node.Distance == 0 || beatsReduce(int(end.Distance-node.Distance), b.depth-endDepth)
		if !isBetterEnd {
			continue
		}
		end = *node
		endDepth = b.depth
		// All the committed moves lead to the new end, so they are sure to be in the solution.
		if len(committed) >= movesPerFlush {
			r.state.Play(committed)
			played += len(committed)
			committed = committed[:0]
			if err := r.builder.MayGrow(); err != nil {
				return 0, err
			}
		}
	}

	// The path to the end is the moves that were committed by its level, and then those in its history.
	inHistory := min(endDepth, commitAge)
	moves := committed[:endDepth-inHistory-played]
	for age := inHistory - 1; age >= 0; age-- {
		moves = append(moves, end.History.At(age))
	}
	r.state.Play(moves)
	return int(end.Distance), nil
}
