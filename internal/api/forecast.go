package api

// A query to the client takes as long as some dozens of values, so each asks for the boards that the
// search is likely to need next. They are found by a second best-first search, which expands many nodes
// between two queries. It only chooses what is asked, so a wrong guess costs time and never changes a result.

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/textbook"
	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	// A query grows with the search, by one guess for this many boards reached, since the guesses of the
	// last few are mostly wasted. On random 3x3 boards, the total cost is about the same from 8 to 32.
	reachedPerGuess = 16
	leastGuesses    = 16
	mostGuesses     = 512
	// Large boards get fewer, so that a line stays short.
	mostGuessedCells = 1 << 14
)

// A forecast guesses which boards one search will need.
type forecast struct {
	goal   puzzle.Board
	order  textbook.Order
	costs  puzzle.Costs
	values map[puzzle.Board]int // those that are known, which it only reads

	reached map[puzzle.Board]bool
	open    forecastQueue
	waiting []forecastNode // for the values of the last query
}

type forecastNode struct {
	board       puzzle.Board
	g, priority int
	number      int // in the order of reaching
}

// orderOf returns the order of a best-first search. Any other search is taken to need the boards that A* does.
func orderOf(options tilestar.Options) textbook.Order {
	algorithm, _ := solve.FindAlgorithm(string(options.Algorithm))
	if !algorithm.IsBestFirst() {
		algorithm, _ = solve.FindAlgorithm(string(tilestar.AStar))
	}
	return algorithm.Order(search.Weight(max(options.Weight, 1) * float64(search.One)))
}

func newForecast(start, goal puzzle.Board, order textbook.Order, costs puzzle.Costs, values map[puzzle.Board]int) *forecast {
	return &forecast{
		goal:    goal,
		order:   order,
		costs:   costs,
		values:  values,
		reached: map[puzzle.Board]bool{start: true},
		waiting: []forecastNode{{board: start}},
	}
}

// end leaves only the boards near a needed one to be guessed.
func (f *forecast) end() {
	f.reached = nil
	f.open = nil
	f.waiting = nil
}

// boardsToAsk returns a board that is needed, and unknown ones that are likely to be. The
// values of all of them must be known by the next call.
func (f *forecast) boardsToAsk(needed puzzle.Board) []puzzle.Board {
	room := mostGuessedCells / needed.Shape().Cells()
	boards := f.advance(min(max(len(f.reached)/reachedPerGuess, leastGuesses), mostGuesses, room))
	if !slices.Contains(boards, needed) {
		boards = slices.Insert(boards, 0, needed)
	}
	// A search often takes a node as soon as it has made it, so a short query is filled with the boards beyond these.
	for i := 0; i < len(boards) && len(boards) < min(leastGuesses, room); i++ {
		for _, next := range textbook.Successors(boards[i], f.costs) {
			_, isKnown := f.values[next]
			isWanted := !isKnown && next != f.goal
			if isWanted && !slices.Contains(boards, next) {
				boards = append(boards, next)
			}
		}
	}
	return boards
}

// advance expands nodes until about count of their children have no value, and returns those.
func (f *forecast) advance(count int) (unknown []puzzle.Board) {
	for _, node := range f.waiting {
		f.push(node)
	}
	f.waiting = f.waiting[:0]
	for len(f.open) > 0 && len(unknown) < count {
		node := heap.Pop(&f.open).(forecastNode)
		for moves, board := range textbook.Successors(node.board, f.costs) {
			if f.reached[board] {
				continue
			}
			if board == f.goal { // the real search will soon get there too
				f.end()
				return unknown
			}
			f.reached[board] = true
			child := forecastNode{board: board, g: node.g + f.costs.OfPath(node.board, moves), number: len(f.reached)}
			if _, isKnown := f.values[board]; isKnown {
				f.push(child)
			} else {
				f.waiting = append(f.waiting, child)
				unknown = append(unknown, board)
			}
		}
	}
	return unknown
}

func (f *forecast) push(node forecastNode) {
	node.priority = f.order.Priority(node.g, f.values[node.board])
	heap.Push(&f.open, node)
}

// A forecastQueue is a heap in which, as in the searches, the deeper of two equal nodes comes first, and then the older.
type forecastQueue []forecastNode

func (q forecastQueue) Len() int       { return len(q) }
func (q forecastQueue) Swap(i, j int)  { q[i], q[j] = q[j], q[i] }
func (q *forecastQueue) Push(node any) { *q = append(*q, node.(forecastNode)) }

func (q forecastQueue) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].priority, q[j].priority), cmp.Compare(q[j].g, q[i].g), cmp.Compare(q[i].number, q[j].number)) < 0
}

func (q *forecastQueue) Pop() any {
	last := len(*q) - 1
	node := (*q)[last]
	*q = (*q)[:last]
	return node
}
