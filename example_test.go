package tilestar_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func ExampleSolve() {
	start, err := notation.Parse("8 6 7/2 5 4/3 0 1")
	if err != nil {
		log.Fatal(err)
	}
	result, err := tilestar.Solve(context.Background(), tilestar.Problem{Start: start}, tilestar.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, len(result.Moves), result.Optimal)
	// Output: solved 31 true
}

// A game asks for an answer that is short enough, and not for a proof.
func ExampleSolve_improved() {
	goal, _ := puzzle.Last.Board(puzzle.Shape{Rows: 8, Cols: 8})
	start := puzzle.Random(rand.New(rand.NewPCG(1, 2)), goal)
	ctx, enough := context.WithCancel(context.Background())
	defer enough()
	result, err := tilestar.Solve(ctx, tilestar.Problem{Start: start}, tilestar.Options{
		Improved: func(r tilestar.Result) {
			if r.Cost <= 2*r.LowerBound {
				enough()
			}
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Cost <= 2*result.LowerBound, result.Optimal)
	// Output: solved true false
}

func ExampleSolver() {
	solver, err := tilestar.NewSolver(tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.PatternDB})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	goal, _ := puzzle.Snail.Board(puzzle.Shape{Rows: 3, Cols: 3})
	for _, text := range []string{"1 3 4/8 0 2/7 6 5", "2 8 3/1 6 4/7 0 5", "1 2 3/4 5 6/7 8 0"} {
		start, _ := notation.Parse(text)
		result, err := solver.Solve(context.Background(), tilestar.Problem{Start: start, Goal: goal})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %q\n", result.Status, result.Moves)
	}
	// Output:
	// solved "RULD"
	// solved "UULDR"
	// unsolvable ""
}

func ExampleSolver_SolveAll() {
	solver, err := tilestar.NewSolver(tilestar.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer solver.Close()

	file := strings.NewReader("7 2 4 5 0 6 8 3 1\n1 2 3 4 5 5 7 8 0\n0 1 2 4 5 3 7 8 6\n")
	problems := func(yield func(tilestar.Problem, error) bool) {
		for record := range notation.NewReader(file, notation.Options{}).All() {
			if !yield(tilestar.Problem{ID: record.ID, Start: record.Start, Goal: record.Goal}, record.Err) {
				return
			}
		}
	}
	for result, err := range solver.SolveAll(context.Background(), problems) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.ID, result.Status, result.Cost, result.Reason)
	}
	// Output:
	// 1 solved 20 <nil>
	// 2 invalid 0 line 2: tile 5 appears twice and tile 6 is missing
	// 3 solved 4 <nil>
}
