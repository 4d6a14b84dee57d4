package solve

import (
	"testing"

	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func TestTheGainOfARoundIsInCost(t *testing.T) {
	// The second has as many moves, but fewer slides and cheaper tiles.
	before := puzzle.Path{puzzle.Down, puzzle.Right, puzzle.Down}
	after := puzzle.Path{puzzle.Right, puzzle.Right, puzzle.Down}
	request := Request{Start: puzzletest.Board(t, "0 1 2/4 5 3/7 8 6")}
	if !gainsLittle(request, before, after) {
		t.Error("as many moves count as a gain")
	}
	for _, costs := range []puzzle.Costs{{Metric: puzzle.MultiTile}, {ByNumber: true}} {
		request.Plan.Costs = costs
		if gainsLittle(request, before, after) {
			t.Errorf("under %q, a lower cost counts as no gain", costs)
		}
	}
}
