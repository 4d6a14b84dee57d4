package cli

import (
	"context"
	"errors"
	"fmt"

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
				if err == nil && form == jsonFormat {
					fmt.Fprint(a.console, jsonLine(status))
				} else if err == nil {
					a.printStatus(status)
				}
				return err
			})
		},
	}
	choiceFlag(c, &form, "format", []format{textFormat, jsonFormat}, "the output")
	return c
}

// readStatus reads the pages up to the one that has the turn.
func (a *clusterApp) readStatus(ctx context.Context, queue dispatch.Queue, job string) (jobStatus, error) {
	s := jobStatus{ID: job, State: running, Searching: []boardStatus{}}
	for page := job; page != ""; {
		view, err := queue.Look(ctx, page)
		if errors.Is(err, dispatch.ErrNoWorker) {
			a.console.note(waitingFor(err))
			if s.State, err = waiting, queue.StandIn(ctx, job); err == nil {
				view, err = queue.Look(ctx, page)
			}
		}
		if err != nil {
			return s, err
		}
		if view.Trouble != "" {
			a.console.note("a task failed, and is tried again: " + view.Trouble)
		}
		page, s.Boards = view.Next, view.JobBoards
		if err := s.add(&view.Page); err != nil {
			return s, err
		}
		if view.Done() {
			continue
		}
		if view.Ended {
			s.State = cancelled
		} else if s.State == running {
			s.Workers, s.NodesPerSecond = len(view.Crew.Seen), int64(view.Crew.Rate())
		}
		return s, nil
	}
	s.State = finished
	return s, nil
}

func (s *jobStatus) add(page *dispatch.Page) error {
	for _, b := range page.Boards {
		if s.Expanded += b.Record.Expanded; b.Done {
			s.Done++
		} else if p := b.Proof; p != nil {
			r, err := b.Result(page.Costs)
			if err != nil {
				return err
			}
			s.Searching = append(s.Searching, boardStatus{b.ID, r.LowerBound, r.Cost, p.Reports, b.UnitsLeft(), p.Work[0], p.Expected()})
		}
	}
	return nil
}

func (a *clusterApp) printStatus(s jobStatus) {
	fmt.Fprintf(a.console, "Job %s is %s: %d of %s done, %s nodes", s.ID, s.State, s.Done, plural(s.Boards, "board"), nodes(s.Expanded))
	if s.NodesPerSecond > 0 {
		fmt.Fprintf(a.console, ", %s a second on %s", nodes(s.NodesPerSecond), plural(s.Workers, "recent worker"))
	}
	fmt.Fprintln(a.console)
	for _, b := range s.Searching {
		fmt.Fprintf(a.console, "Board %s: at least %d", printable(b.ID), b.LowerBound)
		if b.Cost > 0 {
			fmt.Fprintf(a.console, ", best %d", b.Cost)
		}
		fmt.Fprintf(a.console, "; under this bound %s done and %s left, %s", plural(b.TasksDone, "task"), plural(b.UnitsLeft, "unit"), nodes(b.BoundExpanded))
		if b.BoundExpected > b.BoundExpanded {
			fmt.Fprintf(a.console, " of about %s", nodes(b.BoundExpected))
		}
		fmt.Fprintln(a.console, " nodes")
	}
}
