package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

type jobStatus struct {
	ID             string        `json:"id"`
	State          string        `json:"state"`
	Boards         int           `json:"boards"`
	Done           int           `json:"done"`
	Workers        int           `json:"workers"`
	Expanded       int64         `json:"expanded"`
	NodesPerSecond int64         `json:"nodes_per_second"`
	Searching      []boardStatus `json:"searching"`
}

type boardStatus struct {
	ID            string `json:"id"`
	LowerBound    int    `json:"lower_bound"`
	Cost          int    `json:"cost,omitzero"`
	TasksDone     int    `json:"tasks_done"`
	UnitsLeft     int    `json:"units_left"`
	BoundExpanded int64  `json:"bound_expanded"`
	BoundExpected int64  `json:"bound_expected,omitzero"`
}

// The states of a job.
const (
	running   = "running"
	waiting   = "waiting"
	finished  = "finished"
	cancelled = "cancelled"
)

// The command waits this long for workers that are too busy to answer.
const busyTimeout = time.Minute

func (a *clusterApp) statusCommand() *cobra.Command {
	form := textFormat
	c := &cobra.Command{
		Use:     "status ID",
		Short:   "Show a job's bounds, the work done and left, and the node rate",
		Example: "  tilestar-cluster status fifty",
		Args:    arguments(1, 1, "a job's id"),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.withJob(args[0], func(ctx context.Context, queue dispatch.Queue) error {
				status, err := a.readStatus(ctx, queue, args[0])
				if err != nil {
					return err
				}
				if form == jsonFormat {
					fmt.Fprint(a.console, jsonLine(status))
				} else {
					a.printStatus(status)
				}
				return nil
			})
		},
	}
	choiceFlag(c, &form, "format", []format{textFormat, jsonFormat}, "the output")
	return c
}

// readStatus adds up a job's chunks, as far as the first that is not done. Those after it have not begun.
func (a *clusterApp) readStatus(ctx context.Context, queue dispatch.Queue, job string) (jobStatus, error) {
	s := jobStatus{ID: job, State: running, Searching: []boardStatus{}}
	for id := job; id != ""; {
		view, noWorker, err := a.viewChunk(ctx, queue, id)
		if err != nil {
			return s, err
		}
		if noWorker {
			s.State = waiting
		}
		if view.LastError != "" {
			a.console.note(failedTaskNote(view.LastError))
		}
		if err := s.add(&view.Chunk); err != nil {
			return s, err
		}
		if view.Done() {
			id = view.Next
			continue
		}
		if view.Ended {
			s.State = cancelled
		} else if s.State == running {
			s.Workers = view.Pool.Size()
			s.NodesPerSecond = int64(view.Pool.Rate())
		}
		return s, nil
	}
	s.State = finished
	return s, nil
}

// viewChunk returns the state of a chunk even if no worker answers: this process then runs the chunk's
// workflow itself. It also reports whether the job has no worker at all, rather than only busy ones.
func (a *clusterApp) viewChunk(
	ctx context.Context, queue dispatch.Queue, id string,
) (view dispatch.View, noWorker bool, err error) {
	view, err = queue.View(ctx, id)
	switch {
	case errors.Is(err, dispatch.ErrNoWorker):
		noWorker = true
		a.console.note(noWorkerNote(err))
	case errors.Is(err, dispatch.ErrBusy):
		a.console.note(err.Error())
	default:
		return view, false, err
	}
	if err := queue.RunWorkflows(ctx, id); err != nil {
		return view, false, err
	}
	deadline := time.Now().Add(busyTimeout)
	for {
		view, err = queue.View(ctx, id)
		if !errors.Is(err, dispatch.ErrBusy) || time.Now().After(deadline) {
			return view, noWorker, err
		}
		time.Sleep(pollInterval)
	}
}

func (s *jobStatus) add(chunk *dispatch.Chunk) error {
	s.Boards = chunk.JobBoards
	for _, entry := range chunk.Entries {
		s.Expanded += entry.Record.Expanded
		if entry.Done {
			s.Done++
		}
		if entry.Proof == nil {
			continue
		}
		r, err := entry.Result(chunk.Costs)
		if err != nil {
			return err
		}
		s.Searching = append(s.Searching, boardStatus{
			ID:            entry.ID,
			LowerBound:    r.LowerBound,
			Cost:          r.Cost,
			TasksDone:     entry.Proof.Reports,
			UnitsLeft:     entry.UnitsLeft(),
			BoundExpanded: entry.Proof.Expanded[0],
			BoundExpected: entry.Proof.Expected(),
		})
	}
	return nil
}

func (a *clusterApp) printStatus(s jobStatus) {
	fmt.Fprintf(a.console, "Job %s is %s: %d of %s done, %s",
		s.ID, s.State, s.Done, plural(s.Boards, "board"), nodeCount(s.Expanded))
	if s.NodesPerSecond > 0 {
		fmt.Fprintf(a.console, ", %s a second on %s", shortCount(s.NodesPerSecond), plural(s.Workers, "recent worker"))
	}
	fmt.Fprintln(a.console)
	for _, b := range s.Searching {
		fmt.Fprintf(a.console, "Board %s: at least %d", printable(b.ID), b.LowerBound)
		if b.Cost > 0 {
			fmt.Fprintf(a.console, ", best %d", b.Cost)
		}
		fmt.Fprintf(a.console, "; under this bound %s done and %s left, %s",
			plural(b.TasksDone, "task"), plural(b.UnitsLeft, "unit"), shortCount(b.BoundExpanded))
		if b.BoundExpected > b.BoundExpanded {
			fmt.Fprintf(a.console, " of about %s", shortCount(b.BoundExpected))
		}
		fmt.Fprintln(a.console, " "+nounFor(max(b.BoundExpanded, b.BoundExpected), "node"))
	}
}
