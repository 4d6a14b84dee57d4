package notation

// Boards that have a field for each cell.

import (
	"regexp"
	"slices"

	"github.com/tilestar/tilestar/puzzle"
)

// assignCellRuns finds the columns that hold a cell each. Their names differ only in a number, as "t0" to "t8" do.
func (s *schema) assignCellRuns() {
	var runs [][]int
	for from := 0; from < len(s.names); {
		run := []int{from}
		stem := withoutDigits(s.names[from])
		for i := from + 1; i < len(s.names) && stem != s.names[from] && withoutDigits(s.names[i]) == stem; i++ {
			run = append(run, i)
		}
		if len(run) >= smallestBoard {
			s.sortCells(run)
			runs = append(runs, run)
		}
		from += len(run)
	}
	isGoal := func(run []int) bool {
		name := s.names[run[0]]
		return roleOf(name) == goalRole || slices.Equal(wordsOf(name), []string{"g"})
	}
	starts := slices.DeleteFunc(slices.Clone(runs), isGoal)
	if len(starts) != 1 || len(runs) > 2 {
		return
	}
	s.fields[startPart] = starts[0]
	s.shape = s.shapeOfCells(starts[0])
	if goal := slices.IndexFunc(runs, isGoal); goal >= 0 {
		s.fields[goalPart] = runs[goal]
	}
}

func withoutDigits(name string) string { return digitRun.ReplaceAllString(name, "") }

var rowAndColumn = regexp.MustCompile(`(?i)^r(?:ow)?_?\d+_?c(?:ol)?_?\d+$`)

// placeOf returns the number of the cell that a name is of, or its row and column. If the name has
// two numbers and does not say which is the row, it returns nil.
func placeOf(name string) (place []int) {
	for _, digits := range digitRun.FindAllString(name, -1) {
		number, _ := wholeNumber(digits) // One that is too large counts as 0.
		place = append(place, number)
	}
	if len(place) > 1 && !rowAndColumn.MatchString(name) {
		return nil
	}
	return place
}

// sortCells puts fields in the order of their numbers. JSON has no order, and sorted names have "t10" before "t2".
func (s *schema) sortCells(run []int) {
	places := map[int][]int{}
	for _, field := range run {
		places[field] = placeOf(s.names[field])
	}
	slices.SortStableFunc(run, func(a, b int) int { return slices.Compare(places[a], places[b]) })
}

// shapeOfCells returns the shape of sorted fields whose names have a row and a column. Otherwise it is zero.
func (s *schema) shapeOfCells(run []int) puzzle.Shape {
	first := placeOf(s.names[run[0]])
	last := placeOf(s.names[run[len(run)-1]])
	if len(first) != 2 || len(last) != 2 {
		return puzzle.Shape{}
	}
	return puzzle.Shape{Rows: last[0] - first[0] + 1, Cols: last[1] - first[1] + 1}
}
