package dispatch

import (
	"maps"
	"time"
)

const (
	// Temporal allows 2,000 pending activities.
	mostTasks = 1000
	// The units that all tasks bring back must fit in one payload, of at most 2 MB, beside the boards.
	unitsBytes = 1 << 20
	// A worker that has not reported for this long is not counted.
	absence = 3 * longestSlice
	// The rate is that of the last one or two of these.
	rateWindow = 10 * time.Second
)

// A Crew is the workers that a page has heard from.
type Crew struct {
	Seen map[string]time.Time `json:"seen,omitempty"`
	// Widest is about the most bytes of units that a recent report had.
	Widest int `json:"widest,omitzero"`
	// Marks are the expansions so far, at two earlier times and at the last report.
	Marks [3]Mark `json:"marks,omitzero"`
}

// A Mark is a count of expansions at a time.
type Mark struct {
	At       time.Time `json:"at"`
	Expanded int64     `json:"expanded"`
}

// width returns how many tasks to have out. One waits for each that runs, so that no worker waits
// for the page, and a new worker finds one. Its report then widens the crew.
func (c *Crew) width() int {
	return max(min(2*len(c.Seen), mostTasks, unitsBytes/max(c.Widest, 1)), 2)
}

func (c *Crew) hear(r Report, now time.Time) {
	if c.Seen == nil {
		c.Seen = map[string]time.Time{}
	}
	maps.DeleteFunc(c.Seen, func(_ string, at time.Time) bool { return now.Sub(at) > absence })
	if len(c.Seen) < mostTasks {
		c.Seen[r.Worker] = now
	}

	const unitBytes = len(`{"path":"","fixed":00},`)
	last, size := &c.Marks[2], 0
	for _, record := range r.Records {
		last.Expanded += record.Expanded
		if record.Job == nil {
			continue
		}
		for _, u := range record.Job.Pending {
			size += unitBytes + len(u.Path)
		}
	}
	c.Widest = max(size, c.Widest-c.Widest/32)
	if last.At = now; now.Sub(c.Marks[1].At) > rateWindow {
		c.Marks[0], c.Marks[1] = c.Marks[1], *last
	}
}

// Rate returns the expansions a second of late, or 0 if that cannot be told yet.
func (c *Crew) Rate() float64 {
	first, last := c.Marks[0], c.Marks[2]
	if first.At.IsZero() {
		first = c.Marks[1]
	}
	if !last.At.After(first.At) {
		return 0
	}
	return float64(last.Expanded-first.Expanded) / last.At.Sub(first.At).Seconds()
}
