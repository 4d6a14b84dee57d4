package heuristic

// A Func is a heuristic that looks at each board afresh.
type Func func(tiles []uint16) int

// Estimate calls the function.
func (f Func) Estimate(tiles []uint16) int { return f(tiles) }

// Change calls it before the move and after.
func (f Func) Change(tiles []uint16, from, to int) int { return f.after(tiles, from, to) - f(tiles) }

func (f Func) after(tiles []uint16, from, to int) int {
	tiles[from], tiles[to] = tiles[to], tiles[from]
	h := f(tiles)
	tiles[from], tiles[to] = tiles[to], tiles[from]
	return h
}

// A Guide is an estimate that follows a depth-first search, and so may keep state. It serves one thread.
type Guide interface {
	// Start returns h for the board at the root.
	Start(tiles []uint16) int
	// Push returns h after the tile in the cell from slides to the blank's cell, to. The
	// board is the one before that move. Where slides count, h may take for granted that
	// the next move is at a right angle to this one, and so that there is a next move.
	Push(tiles []uint16, from, to int) int
	// Pop takes that move back. The board is again the one before it.
	Pop(tiles []uint16, from, to int)
}

// GuideOf returns a heuristic as a guide.
func GuideOf(h Heuristic) Guide { return &stack{Heuristic: h} }

type stack struct {
	Heuristic
	values []int
}

func (s *stack) Start(tiles []uint16) int {
	s.values = append(s.values[:0], s.Estimate(tiles))
	return s.values[0]
}

func (s *stack) Push(tiles []uint16, from, to int) (h int) {
	if f, afresh := s.Heuristic.(Func); afresh {
		h = f.after(tiles, from, to)
	} else {
		h = s.values[len(s.values)-1] + s.Change(tiles, from, to)
	}
	s.values = append(s.values, h)
	return h
}

func (s *stack) Pop([]uint16, int, int) { s.values = s.values[:len(s.values)-1] }
