package shorten

// Two paths from one board part and meet again. Between two meetings, either will do:
//
//	old   a---b---c---d---e---f---g---h
//	new   a---b---x-------e---f---y---z---w---h      a shortcut from b to e, and none from f to h

import (
	"slices"

	"github.com/tilestar/tilestar/internal/canonical"
	"github.com/tilestar/tilestar/puzzle"
)

// Of a longer path, only about this many boards are looked at as places to meet. That limits the memory.
const mostStops = 1 << 16

// Compare returns the shortcuts that another path from the start of p has over some moves. The two ends are taken
// to be as good as each other. With those shortcuts, the moves cost no more than either path.
func Compare(p canonical.Problem, moves, other puzzle.Path) []Shortcut {
	return newWalker(p).compare(moves, other)
}

// A walker is a board that follows moves.
type walker struct {
	canonical.Problem
	offsets [4]int
}

func newWalker(p canonical.Problem) *walker {
	p.Tiles = slices.Clone(p.Tiles)
	return &walker{Problem: p, offsets: p.Offsets()}
}

// step makes a move, and returns its tile and what it does to the board's hash.
func (w *walker) step(m puzzle.Move) (tile uint16, hashChange uint64) {
	from, to := w.Blank+w.offsets[m], w.Blank // the cells of the tile
	tile = w.Tiles[from]
	w.Tiles[to] = tile // the entry of the blank's cell is never read
	w.Blank = from
	return tile, tileHash(tile, from) ^ tileHash(tile, to)
}

func (w *walker) play(moves puzzle.Path) {
	for _, m := range moves {
		w.step(m)
	}
}

// A stop is a board on a path, where the path may be cut.
type stop struct {
	moves, cost int // before it
	hash        uint64
}

// visitStops visits those of a path whose hashes have no bit of a mask, and then its end, which it returns. It keeps
// no list, since a path that goes round in circles may have a stop at every move. It leaves the walker where it was.
func (w *walker) visitStops(moves puzzle.Path, mask uint64, visit func(stop)) (end stop) {
	var at stop
	for i, m := range moves {
		if mayCut(w.Costs, moves, i) && at.hash&mask == 0 {
			visit(at)
		}
		tile, hashChange := w.step(m)
		if mayCut(w.Costs, moves, i) { // the later steps of a slide are free
			at.cost += w.CostOf(tile)
		}
		at.hash ^= hashChange
		at.moves++
	}
	for _, m := range slices.Backward(moves) {
		w.step(m.Opposite())
	}
	visit(at)
	return at
}

// mayCut reports whether the costs of moves[:i] and moves[i:] add up to that of the whole.
func mayCut(costs canonical.Costs, moves puzzle.Path, i int) bool {
	return !costs.Slides || i == 0 || i == len(moves) || moves[i] != moves[i-1]
}

// compare is [Compare] from where the walker is.
func (w *walker) compare(moves, other puzzle.Path) (shortcuts []Shortcut) {
	mask := uint64(0)
	for uint64(len(moves)) > (mask+1)*mostStops {
		mask = 2*mask + 1
	}
	lastVisit := map[uint64]stop{}
	ourEnd := w.visitStops(moves, mask, func(s stop) { lastVisit[s.hash] = s })

	var our, their stop // where the paths last met
	meet := func(ourNext, theirNext stop) {
		if saving := (ourNext.cost - our.cost) - (theirNext.cost - their.cost); saving > 0 {
			better := other[their.moves:theirNext.moves]
			same := sameBeginning(w.Costs, moves[our.moves:ourNext.moves], better)
			better = append(puzzle.Path{}, better[same:]...)
			shortcuts = append(shortcuts, Shortcut{From: our.moves + same, To: ourNext.moves, Moves: better, Saving: saving})
		}
		our, their = ourNext, theirNext
	}
	theirEnd := w.visitStops(other, mask, func(s stop) {
		if visit, isShared := lastVisit[s.hash]; isShared && visit.moves > our.moves {
			meet(visit, s)
		}
	})
	meet(ourEnd, theirEnd)
	return shortcuts
}

// sameBeginning returns the number of moves that two paths begin with, up to a place where both may be cut.
func sameBeginning(costs canonical.Costs, a, b puzzle.Path) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if mayCut(costs, a, i+1) && mayCut(costs, b, i+1) {
			count = i + 1
		}
	}
	return count
}
