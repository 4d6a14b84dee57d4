package course

import (
	"fmt"
	"io"
	"strconv"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// SeventeenShape is the shape of the seventeen-tile puzzle.
var SeventeenShape = puzzle.Shape{Rows: 6, Cols: 3}

// WriteSeventeen writes the report of a best-first search whose steps were kept.
func WriteSeventeen(w io.Writer, r tilestar.Result) {
	fmt.Fprintf(w, "Board: %d rows, %d columns. A move names where the blank goes.\nStart: %s\nGoal:  %s\n",
		r.Start.Shape().Rows, r.Start.Shape().Cols, notation.Vector(r.Start), notation.Vector(r.Goal))
	if r.Status == tilestar.Unsolvable {
		fmt.Fprintf(w, "\nThe puzzle is unsolvable: %v.\n", r.Reason)
		return
	}
	if r.Heuristic == "" {
		fmt.Fprintf(w, "Search: %s, with no heuristic\n", r.Algorithm)
	} else {
		fmt.Fprintf(w, "Search: %s, with the heuristic %s\n", r.Algorithm, r.Heuristic)
	}

	board := r.Start
	for i, step := range r.PathNodes {
		if i == 0 {
			fmt.Fprintf(w, "\nStart\n")
		} else {
			board, _ = board.Apply(r.Moves[i-1]) // a result's moves have been replayed
			fmt.Fprintf(w, "\nMove %d: %v\n", i, r.Moves[i-1])
		}
		fmt.Fprintf(w, "ID = %d, parent ID = %d\n%s\n%sg(n) = %d, h(n) = %d, f(n) = %d, priority = %s\n",
			step.ID, step.ParentID, notation.Vector(board), notation.Grid(board),
			step.G, step.H, step.G+step.H, strconv.FormatFloat(step.Priority, 'f', -1, 64))
	}

	switch {
	case r.Status == tilestar.Stopped && r.Costs.ByTile():
		fmt.Fprintf(w, "\nThe search was suspended: %v.\nNo path costs less than %d.\n", r.Reason, r.LowerBound)
	case r.Costs.ByTile() && r.Optimal:
		fmt.Fprintf(w, "\nPath length in moves: %d\nPath cost: %d\n", len(r.Moves), r.Cost)
	case r.Costs.ByTile():
		fmt.Fprintf(w, "\nPath length in moves: %d\nPath cost: %d (not proven least; none is below %d)\n", len(r.Moves), r.Cost, r.LowerBound)
	case r.Status == tilestar.Stopped:
		fmt.Fprintf(w, "\nThe search was suspended: %v.\nNo path is shorter than %d moves.\n", r.Reason, r.LowerBound)
	case r.Optimal:
		fmt.Fprintf(w, "\nPath length in moves: %d\n", len(r.Moves))
	default:
		fmt.Fprintf(w, "\nPath length in moves: %d (not proven shortest; none is shorter than %d)\n", len(r.Moves), r.LowerBound)
	}
	fmt.Fprintf(w, "Nodes added to the open list: %d\nNodes added to the closed list: %d\n", r.Opened, r.Closed)
}
