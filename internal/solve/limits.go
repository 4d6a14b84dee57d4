package solve

// A run's clock, and the words for what stopped it.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
)

// startMeter starts the clock and the counts. A second try has only the time that the
// first left and, if it goes on from a checkpoint, only the nodes.
func (r *Run) startMeter(ctx context.Context) {
	first, left := r.meter, r.plan.Time
	r.meter = search.NewMeter(ctx)
	r.meter.MaxExpanded, r.meter.Tick = r.plan.Nodes, r.showProgress
	if first != nil {
		left -= r.tried
		if expanded, _ := first.Counts(); r.File != nil && r.plan.Nodes > 0 {
			r.meter.MaxExpanded = max(r.plan.Nodes-expanded, 1)
		}
	}
	r.began = time.Now()
	if r.reported = r.began; r.plan.Time > 0 {
		r.meter.Deadline = r.began.Add(left)
	}
}

// tableDeadline returns the time by which tables must be ready. Those that a batch shares have none.
func (r *Run) tableDeadline() time.Time {
	if r.SharesTables != nil && r.SharesTables() {
		return time.Time{}
	}
	return r.meter.Deadline
}

// awaitTables calls get, and keeps its time off the search's clock.
func (r *Run) awaitTables(ctx context.Context, get func(context.Context)) {
	deadline, began := r.tableDeadline(), time.Now()
	if !deadline.IsZero() {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	get(ctx)
	r.discount(time.Since(began), deadline.IsZero())
}

// discount takes a wait out of the search's time and, if it is free, out of its limit too.
func (r *Run) discount(waited time.Duration, free bool) {
	if r.began = r.began.Add(waited); free && !r.meter.Deadline.IsZero() {
		r.meter.Deadline = r.meter.Deadline.Add(waited)
	}
}

// A stopError words the reason for a stop, and keeps its cause for [errors.Is].
type stopError struct {
	text  string
	cause error
}

func (e stopError) Error() string { return e.text }
func (e stopError) Unwrap() error { return e.cause }

// StopReason says what stopped the run.
func (r *Run) StopReason() error {
	var limit string
	err := r.meter.Err()
	switch {
	case errors.Is(err, tables.ErrNoTime):
		return stopError{fmt.Sprintf("the time limit of %v is too short to build the tables", r.plan.Time), search.ErrTime}
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return stopError{"the search was interrupted", err}
	case errors.Is(err, search.ErrTime):
		limit = fmt.Sprintf("the time limit of %v", r.plan.Time)
	case errors.Is(err, search.ErrNodes):
		limit = fmt.Sprintf("the node limit of %d", r.plan.Nodes)
	case errors.Is(err, memory.ErrLimit):
		limit = "the memory limit of " + humanize.IBytes(uint64(r.Budget.Limit()))
	default:
		return err
	}
	if r.noRoom && !errors.Is(err, search.ErrNodes) {
		return stopError{"even a first solution needs more than " + limit, err}
	}
	return stopError{limit + " was reached", err}
}
