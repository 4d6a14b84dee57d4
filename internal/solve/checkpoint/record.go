package checkpoint

import (
	"fmt"

	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/search/astar"
	"github.com/tilestar/tilestar/internal/search/ida"
	"github.com/tilestar/tilestar/puzzle"
)

// Settings are the options that a resumed search must share with the saved one.
type Settings struct {
	Algorithm string        `json:"algorithm"`
	Heuristic string        `json:"heuristic"`
	Weight    search.Weight `json:"weight"`
	Costs     string        `json:"costs,omitzero"`
}

func (s Settings) String() string {
	text := s.Algorithm
	if s.Heuristic != "" {
		text += " with " + s.Heuristic
	}
	if s.Weight != search.One {
		text += fmt.Sprintf(" at weight %g", float64(s.Weight)/float64(search.One))
	}
	if s.Costs != "" {
		text += " under the costs " + s.Costs
	}
	return text
}

// MaxMoves is the longest solution of auto, beam or reduce that is worth its memory. A longer one is found again.
const MaxMoves = 1 << 17

// A Record is what is known of one board.
type Record struct {
	Board      string       `json:"board"`           // its fingerprint
	Solved     bool         `json:"solved,omitzero"` // the search has ended
	Moves      puzzle.Path  `json:"moves,omitempty"` // the best so far
	Steps      []astar.Step `json:"steps,omitempty"`
	LowerBound int          `json:"lower_bound,omitzero"`
	Heuristic  string       `json:"heuristic,omitzero"`
	Expanded   int64        `json:"expanded,omitzero"`
	Generated  int64        `json:"generated,omitzero"`
	Opened     int64        `json:"opened,omitzero"`
	Closed     int64        `json:"closed,omitzero"`
	PeakOpen   int64        `json:"peak_open,omitzero"`
	Nanos      int64        `json:"nanos,omitzero"`

	// A search that has begun and not ended has one of these. A job of auto is
	// in the orientation that grid.Upright gives; any other is in the input's.
	Job   *ida.Job `json:"job,omitzero"`
	Nodes *Section `json:"nodes,omitzero"`
}

// A Section is a part of the payload.
type Section struct {
	Offset int64 `json:"offset"`
	Size   int64 `json:"size"`
}
