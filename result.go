package tilestar

import (
	"time"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/solve/checkpoint"
	"github.com/tilestar/tilestar/puzzle"
)

// A Problem is a board to solve.
type Problem struct {
	// ID comes back in the result. By default it is the board's position in its batch, from 1.
	ID    string
	Start puzzle.Board
	// Goal is by default the tiles in order with the blank last.
	Goal puzzle.Board
}

// WithDefaultGoal returns the problem with the default goal, if it has none.
func (p Problem) WithDefaultGoal() Problem {
	if p.Goal.IsZero() && !p.Start.IsZero() {
		p.Goal, _ = puzzle.Last.Board(p.Start.Shape())
	}
	return p
}

// A Status says how a search ended.
type Status string

// The statuses. [Result.Reason] explains all but the first.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	Stopped    Status = "stopped" // by a limit or the context
	Invalid    Status = "invalid"
)

// The limits that stop a search. Test for them with [errors.Is] on [Result.Reason].
var (
	ErrTimeLimit   = search.ErrTime
	ErrNodeLimit   = search.ErrNodes
	ErrMemoryLimit = memory.ErrLimit
)

// ErrCheckpoint marks the error for a checkpoint that is damaged, in use or of
// another problem. The file is left untouched.
var ErrCheckpoint = checkpoint.ErrRefused

// A Result is what a search found and proved.
type Result struct {
	Problem
	Status Status
	// Reason is a [*puzzle.UnsolvableError], wraps a limit or the context's error,
	// or says what is wrong with the problem. It is nil for a solved board.
	Reason error

	// Moves leads from the start to the goal of a solved board, and of a stopped one that
	// lacks only the proof. It has been replayed.
	Moves puzzle.Path
	// Cost is that of the moves under Costs, which are those of the options.
	Cost  int
	Costs puzzle.Costs
	// Solutions has every optimal solution in the order U, D, L, R, if [Options.All] asked for
	// them. MoreSolutions says that there were too many. A stopped search has only some.
	Solutions     []puzzle.Path
	MoreSolutions bool
	// Optimal is true only if no solution costs less, and that was proved.
	Optimal bool
	// LowerBound is a cost that no solution is below.
	LowerBound int

	// Expanded counts the nodes whose children were made, and Generated those children.
	Expanded, Generated int64
	// Opened and Closed count the nodes that a best-first search added to its two lists,
	// and PeakOpen the most that were open at once.
	Opened, Closed, PeakOpen int64
	// PathNodes holds the nodes from the start to the goal, if [Options.PathNodes] asked for them.
	PathNodes []Node

	Algorithm Algorithm
	// Heuristic is the one that was used last, if any was.
	Heuristic Heuristic
	// Elapsed is the time spent searching, without building or loading tables.
	// Like the counts, it includes the runs before a checkpoint.
	Elapsed time.Duration
}

// A Node is a node of a textbook search.
type Node struct {
	// IDs count the nodes from 1, in the order in which they were opened. The start's parent is 0.
	ID, ParentID int64
	G, H         int
	Priority     float64 // the least is taken first
}
