package tilestar

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/tilestar/tilestar/puzzle"
)

// A resultObject is a result in JSON. A nil field is left out.
type resultObject struct {
	ID            string        `json:"id"`
	Rows          int           `json:"rows,omitzero"`
	Cols          int           `json:"cols,omitzero"`
	Start         []int         `json:"start,omitzero"`
	Goal          []int         `json:"goal,omitzero"`
	Status        Status        `json:"status"`
	Reason        string        `json:"reason,omitzero"`
	Moves         *puzzle.Path  `json:"moves,omitzero"`
	Length        *int          `json:"length,omitzero"`
	Cost          *int          `json:"cost,omitzero"`
	Solutions     []puzzle.Path `json:"solutions,omitempty"`
	MoreSolutions bool          `json:"more_solutions,omitzero"`
	Optimal       bool          `json:"optimal"`
	LowerBound    *int          `json:"lower_bound,omitzero"`
	Expanded      int64         `json:"expanded"`
	Generated     int64         `json:"generated"`
	Opened        *int64        `json:"opened,omitzero"`
	Closed        *int64        `json:"closed,omitzero"`
	Algorithm     Algorithm     `json:"algorithm"`
	Heuristic     Heuristic     `json:"heuristic,omitzero"`
	Seconds       float64       `json:"seconds"`
}

// MarshalJSON returns the object that "tilestar solve --format json" prints.
func (r Result) MarshalJSON() ([]byte, error) {
	o := resultObject{
		ID: r.ID, Status: r.Status, Solutions: r.Solutions, MoreSolutions: r.MoreSolutions, Optimal: r.Optimal,
		Expanded: r.Expanded, Generated: r.Generated, Algorithm: r.Algorithm, Heuristic: r.Heuristic, Seconds: r.Elapsed.Seconds(),
	}
	if r.Status != Invalid {
		o.Rows, o.Cols, o.Start, o.Goal = r.Start.Shape().Rows, r.Start.Shape().Cols, r.Start.Tiles(), r.Goal.Tiles()
	}
	if r.Reason != nil {
		o.Reason = r.Reason.Error()
	}
	if r.Status == Solved || len(r.Moves) > 0 {
		o.Moves, o.Length, o.Cost = &r.Moves, new(len(r.Moves)), &r.Cost
	}
	if r.Status == Solved || r.Status == Stopped {
		o.LowerBound = &r.LowerBound
	}
	if r.Algorithm.BestFirst() {
		o.Opened, o.Closed = &r.Opened, &r.Closed
	}
	return json.Marshal(o)
}

// UnmarshalJSON reads such an object, and takes its word for the moves. The reason keeps only its
// text, and Costs, PeakOpen and PathNodes, which the object lacks, are zero.
func (r *Result) UnmarshalJSON(text []byte) (err error) {
	var read Result
	o := resultObject{Moves: &read.Moves, Cost: &read.Cost, LowerBound: &read.LowerBound, Opened: &read.Opened, Closed: &read.Closed}
	if err := json.Unmarshal(text, &o); err != nil {
		return err
	}
	read.ID, read.Status, read.Solutions, read.MoreSolutions, read.Optimal = o.ID, o.Status, o.Solutions, o.MoreSolutions, o.Optimal
	read.Expanded, read.Generated, read.Algorithm, read.Heuristic = o.Expanded, o.Generated, o.Algorithm, o.Heuristic
	if read.Elapsed = time.Duration(o.Seconds*float64(time.Second) + 0.5); o.Reason != "" {
		read.Reason = errors.New(o.Reason)
	}
	if shape := (puzzle.Shape{Rows: o.Rows, Cols: o.Cols}); len(o.Start) > 0 {
		if read.Start, err = puzzle.New(shape, o.Start); err != nil {
			return err
		}
		if read.Goal, err = puzzle.New(shape, o.Goal); err != nil {
			return err
		}
	}
	*r = read
	return nil
}
