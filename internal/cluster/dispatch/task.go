// Package dispatch cuts the proofs of a batch into tasks for many machines, and
// puts their reports together. It knows nothing of how those travel.
//
// A [Page] is some boards and all that is known of them. It deals out tasks,
// and a [Worker] does them. A board is first opened: searched by auto for a
// moment, which proves the easy ones. From then on its proof is an ida.Job whose
// units are dealt out for a slice of time. What is left of them comes back, cut
// in pieces, and is dealt out again.
//
// Each unit of an iteration is at all times either in the page or in exactly one
// task that the page waits for. The bound rises only when there is none of either.
package dispatch

import (
	"time"

	"github.com/tilestar/tilestar/puzzle"
)

// Version names the way in which work is cut up: the form of tasks and reports, the
// orientation of a board, the meaning of a unit, and the decisions of a page.
// Whatever changes one of those must raise it. Tables and automata are free to differ.
const Version = 1

// A Kind is what a task asks for.
type Kind string

// The kinds.
const (
	Open    Kind = "open"    // as many of the boards as there is time for
	Explore Kind = "explore" // some units of one board
	Shorten Kind = "shorten" // one board's solution, which may save the last iteration
)

// A Problem is a start and its goal.
type Problem struct {
	Start puzzle.Board `json:"start,omitzero"`
	Goal  puzzle.Board `json:"goal,omitzero"`
}

// A Task is some work for one worker.
type Task struct {
	Version  int           `json:"version"`
	Serial   int           `json:"serial"`
	Kind     Kind          `json:"kind"`
	Time     time.Duration `json:"time"`
	Costs    puzzle.Costs  `json:"costs"`
	Problems []Problem     `json:"problems"`
	// Known has the units to explore, or the solution to shorten.
	Known Record `json:"known,omitzero"`
	// Pieces is the number of units into which the rest should be cut.
	Pieces int `json:"pieces,omitzero"`
	// Width is the number of tasks that the page may have out.
	Width int `json:"width,omitzero"`
}

// A Report is what came of a task.
type Report struct {
	Version int    `json:"version"`
	Worker  string `json:"worker"`
	// Records has one for each of the first problems. The rest were not begun.
	Records []Record `json:"records"`
}
