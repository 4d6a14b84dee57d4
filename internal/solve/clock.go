package solve

import (
	"context"
	"time"

	"github.com/tilestar/tilestar/internal/search"
)

// A clock measures the time that a run spends searching, and keeps the deadline of its meter.
type clock struct {
	meter        *search.Meter
	began        time.Time // put off by each wait
	sharesTables func() bool
}

// startClock gives a meter the limits of a request, less what an earlier try has spent.
func startClock(meter *search.Meter, request Request) *clock {
	c := &clock{meter: meter, began: time.Now(), sharesTables: request.SharesTables}
	if limit := request.Plan.TimeLimit; limit > 0 {
		meter.Deadline = c.began.Add(limit - request.Spent.Time)
	}
	if limit := request.Plan.NodeLimit; limit > 0 {
		meter.MaxExpanded = max(limit-request.Spent.Nodes, 1)
	}
	return c
}

func (c *clock) elapsed() time.Duration { return time.Since(c.began) }

// tableDeadline returns the time by which tables must be ready. Those that other boards share have none.
func (c *clock) tableDeadline() time.Time {
	if c.meter.Deadline.IsZero() || c.sharesTables != nil && c.sharesTables() {
		return time.Time{}
	}
	return c.meter.Deadline
}

// waitUntil calls wait, and does not count its time as search. If the deadline is zero, the
// wait does not count against the time limit either. Otherwise it is cut short there.
func (c *clock) waitUntil(ctx context.Context, deadline time.Time, wait func(context.Context)) {
	if !deadline.IsZero() {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	before := time.Now()
	wait(ctx)
	waited := time.Since(before)
	c.began = c.began.Add(waited)
	if deadline.IsZero() && !c.meter.Deadline.IsZero() {
		c.meter.Deadline = c.meter.Deadline.Add(waited)
	}
}
