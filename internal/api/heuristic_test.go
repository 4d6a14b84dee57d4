package api

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/apitest"
	"github.com/tilestar/tilestar/internal/puzzletest"
)

// misplaced answers a query with the tiles that are out of place. Counting the blank too overestimates.
func misplaced(query apitest.Object, countsBlank bool) []byte {
	var values []int
	for _, board := range query["boards"].([]any) {
		count := 0
		for cell, tile := range board.([]any) {
			if tile != query["goal"].([]any)[cell] && (tile != 0.0 || countsBlank) {
				count++
			}
		}
		values = append(values, count)
	}
	text, _ := json.Marshal(values)
	return text
}

// withHeuristic answers the queries of a request, and returns its last line.
func (c *conversation) withHeuristic(method, params string, answer func(query apitest.Object) []byte) apitest.Object {
	c.say(`{"id": 1, "method": %q, "params": {%s}}`, method, params)
	for {
		lines := c.until("estimate", "result", "error")
		last := lines[len(lines)-1]
		query, isQuery := last["estimate"].(apitest.Object)
		if !isQuery {
			return last
		}
		c.say(`{"id": 1, "method": "estimates", "params": {"values": %s}}`, answer(query))
	}
}

func TestAClientsHeuristicSearchesAsTheBuiltInOneDoes(t *testing.T) {
	start := puzzletest.Board(t, "4 1 3/7 0 6/5 2 8")
	want, _ := tilestar.Solve(t.Context(), tilestar.Problem{Start: start}, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.Misplaced})
	c := converse(t)
	for _, isAdmissible := range []bool{true, false} {
		params := fmt.Sprintf(`"start": %q, "algorithm": "astar", "heuristic": "custom", "admissible": %t`, start, isAdmissible)
		line := c.withHeuristic("solve", params, func(q apitest.Object) []byte { return misplaced(q, false) })
		got, _ := line["result"].(apitest.Object)
		if got["moves"] != want.Moves.String() || got["expanded"] != float64(want.Expanded) || got["optimal"] != isAdmissible {
			t.Errorf("got %v, want %+v", line, want)
		}
	}
}

func TestBadEstimatesGiveNoResult(t *testing.T) {
	c := converse(t)
	for _, values := range []string{"[]", `["one"]`, "[1.5]"} {
		params := `"start": "4 1 3/7 0 6/5 2 8", "algorithm": "astar", "heuristic": "custom", "admissible": true`
		if got := c.withHeuristic("solve", params, func(apitest.Object) []byte { return []byte(values) }); got["kind"] != string(BadInput) {
			t.Errorf("%s gives %v", values, got)
		}
	}
}

func TestAClientsHeuristicIsChecked(t *testing.T) {
	c := converse(t)
	for _, countsBlank := range []bool{true, false} {
		line := c.withHeuristic("check_heuristic", `"size": "2x2"`, func(q apitest.Object) []byte { return misplaced(q, countsBlank) })
		report, _ := line["result"].(apitest.Object)
		flaw, _ := report["overestimate"].(apitest.Object)
		isOneMoveOut := flaw["estimate"] == 2.0 && flaw["cost"] == 1.0
		if report == nil || isOneMoveOut != countsBlank || (report["inconsistency"] != nil) != countsBlank {
			t.Errorf("counting the blank is %t, and gives %v", countsBlank, line)
		}
	}
}

func TestGuessesSaveMostQueriesAndChangeNoCount(t *testing.T) {
	start := puzzletest.Board(t, "7 2 4/5 0 6/8 3 1")
	for _, algorithm := range []tilestar.Algorithm{tilestar.AStar, tilestar.IDAStar} {
		options := tilestar.Options{Algorithm: algorithm, Heuristic: tilestar.Misplaced}
		want, _ := tilestar.Solve(t.Context(), tilestar.Problem{Start: start}, options)

		var queries int64
		asked := map[string]bool{}
		estimate := func(_ context.Context, query EstimateQuery) (values []int, _ error) {
			queries++
			for _, board := range query.Boards {
				if asked[fmt.Sprint(board)] {
					t.Errorf("%s asks twice for %v", algorithm, board)
				}
				asked[fmt.Sprint(board)] = true
				count := 0
				for cell, tile := range board {
					if tile != query.Goal[cell] && tile != 0 {
						count++
					}
				}
				values = append(values, count)
			}
			return values, nil
		}
		params := fmt.Appendf(nil, `{"start": %q, "algorithm": %q, "heuristic": "custom"}`, start, algorithm)
		reply, err := newService(t).Answer(t.Context(), "solve", params, Client{Estimate: estimate})
		got, _ := reply.Value.(tilestar.Result)
		if err != nil || got.Expanded != want.Expanded || got.Generated != want.Generated {
			t.Errorf("%s gives %+v and %v, want %+v", algorithm, got, err, want)
		}
		if queries*10 > want.Expanded {
			t.Errorf("%s makes %d queries to expand %d nodes", algorithm, queries, want.Expanded)
		}
	}
}
