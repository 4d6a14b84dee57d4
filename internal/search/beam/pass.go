package beam

// On a large board a pass has three stages. While tiles are far from home, a cheap
// estimate brings them all nearer. Then the network takes over, until it stalls with
// the last few tiles scattered. Then package reduce puts some outer lines in place,
// and the beam goes on with the rest.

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
	// The beam is ahead of reduce while it gains a step of distance in this many moves.
	worth = 4
	// It has stalled when it has not been further ahead for this many levels.
	patience = 200
	// The far estimate is used where tiles average more steps than the first, and until they average the second.
	farGap, nearGap = 8, 4
	// It is fitted to the board anew after this many moves for each cell.
	tourMoves = 2
	// After a stall, reduce takes about one line in this many.
	peelOneIn = 16
)

// A Pass is one try at a whole solution.
type Pass struct {
	Width   int
	Network *network.Network
	// Deadline, unless it is zero, is when the beam gives way to reduce. If Levels
	// is about how many the pass will take, the beam narrows so as to end by then.
	Deadline time.Time
	Levels   int
	// Watch, if set, is shown each level.
	Watch func(depth int, nodes []Node)

	Meter  *search.Meter
	Cores  *search.Cores
	Budget *memory.Budget
}

// A runner is a pass in progress.
type runner struct {
	Pass
	*beam
	pace  pace
	board *reduce.Board
	trail *search.Trail
	tally search.Tally
}

// Run adds a solution to the trail, and returns the number of levels that it
// took. The error is the limit that left no room for the solution.
func (p Pass) Run(problem canonical.Problem, trail *search.Trail) (levels int, err error) {
	r := runner{Pass: p, pace: newPace(p), board: reduce.New(problem, trail), trail: trail, tally: search.NewTally(p.Meter, 1)}
	if r.beam, err = newBeam(p.Width, p.Meter, p.Cores, p.Budget); err != nil {
		return 0, err
	}
	defer r.free()
	defer r.tally.Settle()
	for r.board.CanPeel() && r.pace.width > 0 && p.Meter.Err() == nil {
		solved, err := r.descend()
		if err != nil {
			return 0, err
		}
		shape := r.board.Left()
		for range 1 + (shape.Rows+shape.Cols)/peelOneIn {
			if err == nil && !solved && r.board.CanPeel() {
				err = r.board.Peel()
			}
		}
		if err != nil {
			return 0, err
		}
		if solved {
			return r.pace.levels, nil
		}
	}
	return r.pace.levels, r.board.Finish()
}

// descend takes the rest of the board as far as a beam can.
func (r *runner) descend() (solved bool, err error) {
	rest := r.board.Rest()
	manhattan := heuristic.NewManhattan(rest.Shape, rest.Home)
	distance := manhattan.Estimate(rest.Tiles)
	for far := distance > farGap*len(rest.Tiles); far; rest = r.board.Rest() {
		before, levels := distance, tourMoves*len(rest.Tiles)
		if distance, err = r.search(rest, network.Far, distance, levels, levels); err != nil {
			return false, err
		}
		far = worth*(before-distance) > levels && distance > nearGap*len(rest.Tiles)
	}
	distance, err = r.search(rest, r.Network, distance, math.MaxInt, patience)
	return distance == 0, err
}

// search runs a beam until it stalls, for at most a number of levels. It plays
// the moves up to where it was furthest ahead of reduce, and returns the distance there.
func (r *runner) search(p canonical.Problem, n *network.Network, distance, levels, patience int) (int, error) {
	const playEvery = 1 << 16
	var settled puzzle.Path // the moves that are older than lag, less those that are played
	r.begin(p, n, distance)
	record, recordDepth, played := *r.best, 0, 0
	for record.Distance > 0 && r.depth < levels && r.depth-recordDepth < patience && r.pace.next(len(r.nodes), int(r.best.Distance)) {
		oldest := r.best.History.At(lag - 1)
		if !r.advance(r.pace.width, &r.tally) {
			break
		}
		if r.depth > lag {
			settled = append(settled, oldest)
		}
		if r.Watch != nil {
			r.Watch(r.depth, r.nodes)
		}
		if leader := r.leader(); leader.Distance == 0 || worth*int(record.Distance-leader.Distance) > r.depth-recordDepth {
			if record, recordDepth = *leader, r.depth; len(settled) >= playEvery {
				r.board.Play(settled)
				played, settled = played+len(settled), settled[:0]
				if err := r.trail.MayGrow(); err != nil {
					return 0, err
				}
			}
		}
	}
	settled = settled[:max(recordDepth-lag, 0)-played]
	for age := min(recordDepth, lag) - 1; age >= 0; age-- {
		settled = append(settled, record.History.At(age))
	}
	r.board.Play(settled)
	return int(record.Distance), nil
}

// leader returns the goal if the beam holds it, and else the best node.
func (b *beam) leader() *Node {
	const sight = 32 // no node is this much nearer than the best
	if b.best.Distance < sight {
		for i := range b.nodes {
			if b.nodes[i].Distance == 0 {
				return &b.nodes[i]
			}
		}
	}
	return b.best
}
