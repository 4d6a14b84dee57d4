package cli

import (
	"context"
	"errors"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

const lookInterval = time.Second

// A follower prints a job's results in order, as they come.
type follower struct {
	*clusterApp
	queue   dispatch.Queue
	out     *printer
	tally   *tally
	trouble string // the last that was noted
}

// follow prints all of a job's results, and sets the exit status. It outlasts the server and the workers.
func (a *clusterApp) follow(ctx context.Context, queue dispatch.Queue, job string, output outputFlags) error {
	f := &follower{clusterApp: a, queue: queue, out: output.printer(a.console), tally: &tally{console: a.console}}
	ended := queue.Ended(ctx, job)
	for page, printed := job, 0; page != ""; {
		view, err := f.look(ctx, page)
		if err == nil && view != nil {
			if printed, err = f.print(view, printed); err == nil && printed == len(view.Boards) {
				page, printed = view.Next, 0
				continue
			}
		}
		if err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return errInterrupted
		case <-ended:
			ended = nil
		case <-time.After(lookInterval):
		}
	}
	f.out.summarize(f.tally)
	a.status = f.tally.exitStatus()
	return nil
}

// look returns nil if there is only something to wait for.
func (f *follower) look(ctx context.Context, page string) (*dispatch.View, error) {
	view, err := f.queue.Look(ctx, page)
	switch {
	case ctx.Err() != nil:
		return nil, nil
	case errors.Is(err, dispatch.ErrNoServer):
		f.noteTrouble(dispatch.ErrNoServer.Error() + "; the job is safe, and this command waits for the server")
		return nil, nil
	case errors.Is(err, dispatch.ErrNoWorker):
		f.noteTrouble(waitingFor(err))
		return nil, nil
	case err != nil:
		return nil, err
	case view.Trouble != "":
		f.noteTrouble("a task failed, and is tried again: " + view.Trouble)
	case f.trouble != "":
		f.trouble = ""
		f.console.note("the job goes on")
	}
	return &view, nil
}

func waitingFor(noWorker error) string {
	return noWorker.Error() + `; the job waits until you start one with "tilestar-cluster worker"`
}

func (f *follower) noteTrouble(text string) {
	if text != f.trouble {
		f.trouble = text
		f.console.note(text)
	}
}

// print goes on from the boards that were printed, and returns how many now are.
func (f *follower) print(view *dispatch.View, printed int) (int, error) {
	f.tally.read.Store(int64(view.JobBoards))
	f.tally.allRead.Store(true)
	for ; printed < len(view.Boards); printed++ {
		board := &view.Boards[printed]
		r, err := board.Result(view.Costs)
		if err != nil {
			return printed, err
		}
		if !board.Done && !view.Ended {
			f.tally.show(tilestar.Progress{ID: r.ID, Cost: r.Cost, LowerBound: r.LowerBound, Expanded: r.Expanded, Elapsed: r.Elapsed})
			break
		}
		f.tally.add(r)
		if err := f.out.print(r); err != nil {
			return printed, err
		}
	}
	return printed, nil
}
