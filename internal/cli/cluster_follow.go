package cli

import (
	"context"
	"errors"
	"time"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// A command that waits for a job asks for its state this often.
const pollInterval = time.Second

// A follower prints a job's results in order, as they come.
type follower struct {
	*clusterApp
	queue    dispatch.Queue
	ended    <-chan struct{} // closed when the job ends; nil once that has been seen
	out      *printer
	progress *batchProgress
	totals   totals
	problem  string // what was last noted as holding the job up, if it still does
}

// follow prints all of a job's results, and sets the exit status. It waits for a missing server or missing workers.
func (a *clusterApp) follow(ctx context.Context, queue dispatch.Queue, job string, output outputFlags) error {
	f := &follower{
		clusterApp: a,
		queue:      queue,
		ended:      queue.Ended(ctx, job),
		out:        newPrinter(a.console, output),
		progress:   &batchProgress{console: a.console},
	}
	for id := job; id != ""; {
		next, err := f.followChunk(ctx, id)
		if err != nil {
			return err
		}
		id = next
	}
	f.out.printTotals(f.totals, f.progress.isComplete())
	a.status = f.totals.exitStatus()
	return nil
}

// followChunk prints all the results of one chunk, and returns the id of the next.
func (f *follower) followChunk(ctx context.Context, id string) (next string, err error) {
	printed := 0
	for {
		view, err := f.view(ctx, id)
		if err != nil {
			return "", err
		}
		if view != nil {
			printed, err = f.print(view, printed)
			if err != nil {
				return "", err
			}
			if printed == len(view.Entries) {
				return view.Next, nil
			}
		}
		select {
		case <-ctx.Done():
			return "", errInterrupted
		case <-f.ended:
			f.ended = nil
		case <-time.After(pollInterval):
		}
	}
}

// view returns the state of a chunk. If that cannot be had now but may be later, it notes why and returns nil.
func (f *follower) view(ctx context.Context, id string) (*dispatch.View, error) {
	view, err := f.queue.View(ctx, id)
	switch {
	case ctx.Err() != nil:
		return nil, errInterrupted
	case errors.Is(err, dispatch.ErrNoServer):
		f.noteProblem(dispatch.ErrNoServer.Error() + "; the job is safe, and this command waits for the server")
		return nil, nil
	case errors.Is(err, dispatch.ErrNoWorker):
		f.noteProblem(noWorkerNote(err))
		return nil, nil
	case errors.Is(err, dispatch.ErrBusy):
		f.noteProblem(err.Error())
		return nil, nil
	case err != nil:
		return nil, err
	case view.LastError != "":
		f.noteProblem(failedTaskNote(view.LastError))
	case f.problem != "":
		f.problem = ""
		f.console.note("the job goes on")
	}
	return &view, nil
}

func noWorkerNote(err error) string {
	return err.Error() + `; the job waits until you start one with "tilestar-cluster worker"`
}

func failedTaskNote(failure string) string { return "a task failed, and is tried again: " + failure }

func (f *follower) noteProblem(text string) {
	if text != f.problem {
		f.problem = text
		f.console.note(text)
	}
}

// print prints a chunk's boards from the index printed, and returns the index of the first that has no result yet.
// It shows the progress of that one.
func (f *follower) print(view *dispatch.View, printed int) (int, error) {
	f.progress.read.Store(int64(view.JobBoards))
	f.progress.allRead.Store(true)
	for ; printed < len(view.Entries); printed++ {
		entry := &view.Entries[printed]
		r, err := entry.Result(view.Costs)
		if err != nil {
			return printed, err
		}
		if !entry.Done && !view.Ended {
			f.progress.show(tilestar.Progress{
				ID:         r.ID,
				Cost:       r.Cost,
				LowerBound: r.LowerBound,
				Expanded:   r.Expanded,
				Elapsed:    r.Elapsed,
			})
			break
		}
		f.totals.add(r)
		f.progress.countFinished()
		if err := f.out.print(r); err != nil {
			return printed, err
		}
	}
	return printed, nil
}
