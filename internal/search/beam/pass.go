package beam

// One beam search is enough for a small board. On a large one, a pass has four stages:
//
//  1. While the tiles are far from home, package haul brings them all nearer.
//  2. A beam search takes over. It reaches the goal, or stalls with misplaced tiles scattered over the board.
//  3. More searches mend those islands; see islands.go.
//  4. If many tiles are still astray, as on a long and narrow board, package reduce puts some outer
//     lines in place. The pass then goes back to stage 1 with the smaller rectangle that is left.
//
// When the time is up, or the rectangle is small, reduce solves all of it. So a single beam
// search may fail, but a pass reaches the goal unless the limits have no space or time for its moves.

import (
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/internal/heuristic/network"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/haul"
	"github.com/tilestar/tilestar/internal/search/reduce"
)

// Package reduce takes about 4 moves to lower the Manhattan distance by 1, so stages 1 and 2 go on while they do better.
var usualPatience = patience{levels: 200, movesPerStep: 4}

const (
	// Stage 3 goes on to its costly end only if at most one tile in this many is left astray.
	tilesPerAstray = 8
	// Stage 4 places about one line in this many.
	linesPerPlacedLine = 16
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

	for r.state.CanPlaceLine() && r.maySearch() {
		if err := r.haulWhileFar(); err != nil {
			return 0, err
		}
		d := r.searchAndMend()
		r.state.Play(d.moves())
		if d.distance == 0 {
			return r.control.levels, builder.MayGrow()
		}
		if err := r.placeOuterLines(); err != nil {
			return 0, err
		}
	}
	return r.control.levels, r.state.Finish()
}

// maySearch reports whether the limits allowed more searching when they were last looked at.
func (r *runner) maySearch() bool { return r.control.hasTime() && r.Meter.Err() == nil }

// nearDistance returns the tiles' mean distance from home, in rows and in columns, at which stage 2 takes over.
// The beam wastes fewer moves than hauling does. But on a large board it is slow, and is drawn to the edges.
// A narrow one loses its way among far tiles: on 20x20, the limit for a wide one would double its wasted moves.
func nearDistance(side, width int) float64 {
	const wideEnough = 128
	root := math.Sqrt(float64(side))
	if width < wideEnough {
		return min(4.25, 22/root)
	}
	return min(5.5, 25/root)
}

// haulWhileFar is stage 1.
func (r *runner) haulWhileFar() error {
	unsolved := r.state.Unsolved()
	side := max(unsolved.Shape.Rows, unsolved.Shape.Cols)
	near := nearDistance(side, r.Width)
	trial := len(unsolved.Tiles) + 40*side // so many moves show whether hauling still pays
	hauler := haul.New(unsolved)
	before, moves := hauler.Distance(), 0
	for hauler.MeanOfFartherAxis() > near && r.mayHaul() {
		trip := hauler.Trip()
		r.state.Play(trip)
		r.control.restartClock()
		if err := r.builder.MayGrow(); err != nil {
			return err
		}
		moves += len(trip)
		if moves >= trial {
			if !usualPatience.isPaidFor(moves, before-hauler.Distance()) {
				break
			}
			before, moves = hauler.Distance(), 0
		}
	}
	return nil
}

// mayHaul reports whether the limits allow another trip, which counts as one expansion.
func (r *runner) mayHaul() bool {
	if !r.control.hasTime() || !r.Meter.Running() || r.quota.Left <= 0 && !r.quota.Renew() {
		return false
	}
	r.quota.Left--
	return true
}

// searchAndMend is stages 2 and 3.
func (r *runner) searchAndMend() *draft {
	d := newDraft(r.state.Unsolved())
	d.play(r.search(d.Problem, d.distance, usualPatience)...)
	if d.distance == 0 || !r.maySearch() {
		return d
	}
	r.mendIslands(d)
	if d.astray <= len(d.Tiles)/tilesPerAstray {
		r.mendTheRest(d)
	}
	return d
}

// placeOuterLines is stage 4.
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
