package tilestar

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tilestar/tilestar/internal/solve"
	"github.com/tilestar/tilestar/puzzle"
)

// An Algorithm names a search.
type Algorithm string

// The algorithms. All but Auto, Beam and Reduce are textbook searches, which use one thread for a board.
const (
	Auto               Algorithm = "auto"    // a solution at once, then shorter ones, until one is proved shortest
	AStar              Algorithm = "astar"   // best first by g + weight×h
	BreadthFirst       Algorithm = "bfs"     // best first by level
	UniformCost        Algorithm = "ucs"     // best first by g
	DepthFirst         Algorithm = "dfs"     // deepest first, never visiting a state twice
	Greedy             Algorithm = "greedy"  // best first by h
	IterativeDeepening Algorithm = "iddfs"   // iterative deepening
	IDAStar            Algorithm = "idastar" // iterative deepening by g + weight×h
	Beam               Algorithm = "beam"    // ever wider beam searches, with no proof
	Reduce             Algorithm = "reduce"  // line by line: long solutions, but on any board
)

// Algorithms returns every algorithm.
func Algorithms() []Algorithm {
	return []Algorithm{Auto, AStar, BreadthFirst, UniformCost, DepthFirst, Greedy, IterativeDeepening, IDAStar, Beam, Reduce}
}

func (a Algorithm) textbook() bool { return a != Auto && a != Beam && a != Reduce }

// BestFirst reports whether the algorithm keeps an open and a closed list.
func (a Algorithm) BestFirst() bool {
	return slices.Contains([]Algorithm{AStar, BreadthFirst, UniformCost, DepthFirst, Greedy}, a)
}

// Informed reports whether the algorithm takes a [Heuristic].
func (a Algorithm) Informed() bool {
	return slices.Contains([]Algorithm{Auto, AStar, Greedy, IDAStar}, a)
}

// A Heuristic names an estimate of the moves that remain. None counts the blank, and none overestimates.
type Heuristic string

// The heuristics, from the weakest.
const (
	Misplaced      Heuristic = "misplaced" // the tiles that are not at home
	Manhattan      Heuristic = "manhattan" // the rows and columns between each tile and its home
	LinearConflict Heuristic = "conflict"  // Manhattan, plus 2 for each tile that must step out of its line
	PatternDB      Heuristic = "pdb"       // additive pattern databases, for up to 25 cells
)

// Heuristics returns every heuristic.
func Heuristics() []Heuristic { return []Heuristic{Misplaced, Manhattan, LinearConflict, PatternDB} }

// The limits of [Options.Weight] and [Options.Threads].
const (
	MaxWeight  = 1000
	MaxThreads = 1024
)

// Options say how to search, and within which limits. The zero Options work.
type Options struct {
	// Algorithm is Auto by default.
	Algorithm Algorithm
	// Heuristic is Manhattan by default for the informed textbook searches. Auto
	// chooses its own: LinearConflict, until PatternDB will pay.
	Heuristic Heuristic
	// CustomHeuristic is one of the caller's own, in place of that.
	CustomHeuristic *CustomHeuristic
	// Costs say what a move costs: by default, each step 1.
	Costs puzzle.Costs
	// Weight makes AStar or IDAStar faster, for a solution of at most Weight times
	// the least length. It is 1 by default, and is rounded down to thousandths.
	Weight float64
	// Optimal accepts only a proven shortest solution. Auto then never gives up on the
	// proof, and a limit gives the status Stopped, with the best moves so far. An
	// algorithm or a weight that can prove nothing is refused.
	Optimal bool
	// All is Optimal, and also fills [Result.Solutions], with up to MaxSolutions: by default 1,000.
	All          bool
	MaxSolutions int

	// TimeLimit and NodeLimit apply to each board's search, if they are not zero. The nodes are
	// expansions. The time includes the building of tables, unless a batch shares them.
	TimeLimit time.Duration
	NodeLimit int64
	// MemoryLimit caps the bytes that a Solver's searches and tables take together.
	// By default it is half of the machine's memory, or of its container's.
	MemoryLimit int64
	// Threads is the number of cores to use, by default all. Each beyond 8 needs 16 MiB of that.
	Threads int

	// CacheDir is the folder that keeps tables between runs. Without one, they live in memory.
	CacheDir string
	// CacheLimit is the most bytes to keep there, by default 20 GiB.
	CacheLimit int64
	// Checkpoint is a file in which searches save their state, and from which they
	// resume. It serves one call of Solve or SolveAll at a time.
	Checkpoint string

	// PathNodes makes a best-first search fill [Result.PathNodes].
	PathNodes bool
	// Trace, if set, is given each step of a textbook search, for as long as it returns true.
	// It keeps a board for each node, outside the limit on memory.
	Trace func(TraceStep) (more bool)
	// Improved, if set, is given each solution that is shorter than the board's last,
	// and must not change its moves. Progress, if set, is called several times a second
	// during long work. Note, if set, is told what a user should know, such as that a
	// table is damaged. No two calls of them overlap, and the work waits for them.
	Improved func(Result)
	Progress func(Progress)
	Note     func(text string)
}

// Progress is a report on tables that are being prepared, or else on a search.
type Progress struct {
	// Task names the tables, and Fraction goes from 0 to 1. Task is empty for a search.
	Task     string
	Fraction float64

	// These are as in the board's [Result], so far.
	ID         string
	Cost       int // 0 until there is a solution
	LowerBound int
	Expanded   int64
	Elapsed    time.Duration
}

// withDefaults checks the options, and fills in those that are not set.
func (o Options) withDefaults() (Options, error) {
	o.Algorithm, o.Weight = cmp.Or(o.Algorithm, Auto), cmp.Or(o.Weight, 1)
	o.Optimal, o.MaxSolutions = o.Optimal || o.All, cmp.Or(o.MaxSolutions, 1000)
	o.Costs.Ranges = slices.Clone(o.Costs.Ranges)
	if err := o.check(); err != nil {
		return o, err
	}
	switch {
	case o.CustomHeuristic != nil:
		o.Heuristic = Heuristic(solve.Custom)
	case o.Algorithm == Auto:
		o.Heuristic = cmp.Or(o.Heuristic, PatternDB)
	case o.Algorithm.Informed():
		o.Heuristic = cmp.Or(o.Heuristic, Manhattan)
	default:
		o.Heuristic = ""
	}
	return o, nil
}

func (o Options) check() error {
	switch {
	case !slices.Contains(Algorithms(), o.Algorithm):
		return fmt.Errorf("unknown algorithm %q: use %s", o.Algorithm, oneOf(Algorithms()))
	case o.Heuristic != "" && !slices.Contains(Heuristics(), o.Heuristic):
		return fmt.Errorf("unknown heuristic %q: use %s", o.Heuristic, oneOf(Heuristics()))
	case !(1 <= o.Weight && o.Weight <= MaxWeight):
		return fmt.Errorf("the weight is %g, but it must be from 1 to %d", o.Weight, MaxWeight)
	case o.Weight != 1 && o.Algorithm != AStar && o.Algorithm != IDAStar:
		return fmt.Errorf("a weight goes with the algorithm astar or idastar, not %s", o.Algorithm)
	case o.Optimal && o.Weight != 1:
		return errors.New("a weighted search cannot prove a solution optimal: ask for one or the other")
	case o.Optimal && slices.Contains([]Algorithm{Greedy, DepthFirst, Beam, Reduce}, o.Algorithm):
		return fmt.Errorf("%s cannot prove a solution optimal: use auto, astar or idastar", o.Algorithm)
	case o.Optimal && o.Algorithm == BreadthFirst && o.Costs.ByTile():
		return errors.New("bfs finds the fewest moves, and cannot prove a cost by tile least: use ucs")
	case o.CustomHeuristic != nil && (o.CustomHeuristic.Estimate == nil || o.Heuristic != "" || !o.Algorithm.textbook() || !o.Algorithm.Informed() || o.Checkpoint != ""):
		return errors.New("a custom heuristic needs an estimate and the algorithm astar, greedy or idastar, with no other heuristic and no checkpoint")
	case o.CustomHeuristic != nil && o.Optimal && !o.CustomHeuristic.Admissible:
		return errors.New("a custom heuristic cannot prove a solution optimal unless it is declared admissible")
	case o.Trace != nil && !o.Algorithm.textbook():
		return fmt.Errorf("a trace goes with a textbook search, not %s: choose the algorithm astar, for one", o.Algorithm)
	case o.Trace != nil && o.Checkpoint != "":
		return errors.New("a trace is not supported with a checkpoint")
	case o.Trace != nil && !o.Algorithm.BestFirst() && o.Costs.Metric == puzzle.MultiTile:
		return fmt.Errorf("a trace of %s is not supported with the metric multi: use astar or bfs", o.Algorithm)
	case o.MaxSolutions < 0 || o.TimeLimit < 0 || o.NodeLimit < 0 || o.MemoryLimit < 0 || o.CacheLimit < 0:
		return errors.New("a limit cannot be negative")
	case o.Threads < 0 || o.Threads > MaxThreads:
		return fmt.Errorf("the number of threads is %d, but it must be from 1 to %d", o.Threads, MaxThreads)
	}
	return o.Costs.Validate()
}

func oneOf[Name ~string](names []Name) string {
	var words []string
	for _, name := range names {
		words = append(words, string(name))
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
