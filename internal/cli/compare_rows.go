package cli

// What the two tables of compare hold: a row for each search of a board, and a row of means for each contender.

import (
	"fmt"

	"github.com/tilestar/tilestar"
)

func resultColumns(problems []tilestar.Problem) []column {
	const maxIDWidth = 40
	idWidth := len("id")
	for _, p := range problems {
		idWidth = max(idWidth, min(len(p.ID), maxIDWidth))
	}
	return []column{
		textColumn("id", idWidth),
		textColumn("algorithm", 9),
		textColumn("heuristic", 9),
		textColumn("status", 16),
		numberColumn("length", 6),
		numberColumn("cost", 6),
		textColumn("optimal", 7),
		numberColumn("expanded", 10),
		numberColumn("generated", 10),
		numberColumn("peak_open", 9),
		numberColumn("branching", 9),
		numberColumn("seconds", 9),
	}
}

func resultRow(r tilestar.Result) row {
	fields := row{
		"id":        spreadsheetText(r.ID),
		"algorithm": string(r.Algorithm),
		"heuristic": string(r.Heuristic),
		"status":    string(r.Status),
		"optimal":   fmt.Sprint(r.Optimal),
		"expanded":  fmt.Sprint(r.Expanded),
		"generated": fmt.Sprint(r.Generated),
		"seconds":   decimal(r.Elapsed.Seconds(), 6),
	}
	if flag := limitFlag(r.Reason); flag != "" {
		fields["status"] += " (" + flag + ")"
	}
	if r.Status == tilestar.Solved {
		fields["length"] = fmt.Sprint(len(r.Moves))
		fields["cost"] = fmt.Sprint(r.Cost)
	}
	if r.Algorithm.BestFirst() {
		fields["peak_open"] = fmt.Sprint(r.PeakOpen)
	}
	if branching := r.Branching(); branching > 0 {
		fields["branching"] = decimal(branching, 3)
	}
	return fields
}

var meanColumns = []column{
	textColumn("algorithm", 9),
	textColumn("heuristic", 9),
	numberColumn("boards", 6),
	numberColumn("solved", 6),
	numberColumn("optimal", 7),
	numberColumn("length", 8),
	numberColumn("cost", 8),
	numberColumn("expanded", 12),
	numberColumn("generated", 12),
	numberColumn("peak_open", 11),
	numberColumn("branching", 9),
	numberColumn("seconds", 9),
}

// contenderSums adds up the results of one contender.
type contenderSums struct {
	boards, solved, optimal int

	// These are of the solved boards alone.
	length, cost, expanded, generated, peakOpen, seconds float64

	// Not every solved board has a branching factor.
	branching           float64
	boardsWithBranching int
}

func (s *contenderSums) add(r tilestar.Result) {
	s.boards++
	if r.Status != tilestar.Solved {
		return
	}
	s.solved++
	if r.Optimal {
		s.optimal++
	}
	s.length += float64(len(r.Moves))
	s.cost += float64(r.Cost)
	s.expanded += float64(r.Expanded)
	s.generated += float64(r.Generated)
	s.peakOpen += float64(r.PeakOpen)
	s.seconds += r.Elapsed.Seconds()
	if branching := r.Branching(); branching > 0 {
		s.branching += branching
		s.boardsWithBranching++
	}
}

func (s *contenderSums) meanRow(contender tilestar.Options) row {
	fields := row{
		"algorithm": string(contender.Algorithm),
		"heuristic": string(contender.Heuristic),
		"boards":    fmt.Sprint(s.boards),
		"solved":    fmt.Sprint(s.solved),
		"optimal":   fmt.Sprint(s.optimal),
	}
	if s.solved == 0 {
		return fields
	}
	solved := float64(s.solved)
	fields["length"] = decimal(s.length/solved, 2)
	fields["cost"] = decimal(s.cost/solved, 2)
	fields["expanded"] = decimal(s.expanded/solved, 1)
	fields["generated"] = decimal(s.generated/solved, 1)
	fields["seconds"] = decimal(s.seconds/solved, 6)
	if contender.Algorithm.BestFirst() {
		fields["peak_open"] = decimal(s.peakOpen/solved, 1)
	}
	if s.boardsWithBranching > 0 {
		fields["branching"] = decimal(s.branching/float64(s.boardsWithBranching), 3)
	}
	return fields
}
