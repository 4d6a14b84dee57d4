package course

import (
	"os"
	"strings"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/puzzletest"
)

func TestEightSamples(t *testing.T) {
	for name, textbookCount := range map[string]int64{"testdata/mp1-sample1": 5, "testdata/mp1-sample2": 9} {
		input, _ := os.ReadFile(name + ".txt")
		want, _ := os.ReadFile(name + ".out")
		start := puzzletest.Shaped(t, 3, string(input))
		run, err := SolveEight(t.Context(), start, "", func(note string) { t.Error(note) })
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		WriteEightStart(&got, "[your name here]", "[put semester and year here]", start)
		if WriteEightRun(&got, start, run); got.String() != string(want) {
			t.Errorf("%s: got\n%s", name, &got)
		}
		if run, _ := SolveEight(t.Context(), start, Textbook, nil); run.Visited != textbookCount {
			t.Errorf("%s: textbook A* visits %d states, want %d", name, run.Visited, textbookCount)
		}
	}
}

func TestHandoutRule(t *testing.T) {
	for _, row := range puzzletest.Table(t, "testdata/mp1-rule.tsv") {
		start, optimum := puzzletest.Shaped(t, 3, row["start"]), puzzletest.Number(t, row["optimal"])
		handout, _ := SolveEight(t.Context(), start, Handout, func(string) {})
		if handout.Moves.String() != row["moves"] || handout.Visited != int64(puzzletest.Number(t, row["visited"])) {
			t.Errorf("%v: got %v, want %v", start, handout, row)
		}
		noted := false
		chosen, _ := SolveEight(t.Context(), start, "", func(string) { noted = true })
		if missed := len(handout.Moves) > optimum; len(chosen.Moves) != optimum || noted != missed || !missed && chosen.Visited != handout.Visited {
			t.Errorf("%v: the default is %v, noted %v", start, chosen, noted)
		}
	}
}

func TestSeventeenCasesAndTheirPage(t *testing.T) {
	page, err := os.ReadFile("../../../docs/hw1-output.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range puzzletest.Table(t, "testdata/hw1.tsv") {
		problem := tilestar.Problem{Start: puzzletest.Shaped(t, 6, row["start"]), Goal: puzzletest.Shaped(t, 6, row["goal"])}
		r, err := tilestar.Solve(t.Context(), problem, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.Misplaced, PathNodes: true})
		if err != nil {
			t.Fatal(err)
		}
		if row["optimal"] == "unsolvable" {
			if r.Status != tilestar.Unsolvable || r.Expanded != 0 {
				t.Errorf("%s is %s after %d nodes", row["id"], r.Status, r.Expanded)
			}
			continue
		}
		if r.Moves.String() != row["moves"] || r.PathNodes[0].H != puzzletest.Number(t, row["h1"]) {
			t.Errorf("%s: got %v with h1 = %d", row["id"], r.Moves, r.PathNodes[0].H)
		}
		var report strings.Builder
		WriteSeventeen(&report, r)
		if !strings.Contains(string(page), "$ tilestar hw1 ["+row["start"]+"] ["+row["goal"]+"]\n"+report.String()+"```") {
			t.Errorf("the page does not show case %s as\n%s", row["id"], &report)
		}
	}
}
