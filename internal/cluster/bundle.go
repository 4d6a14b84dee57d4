package cluster

// While a worker runs a workflow's code, Temporal buffers the events that arrive for that workflow. At more than 100
// (history.maximumBufferedEventsBatch) it discards the worker's decisions. Another worker must then replay the whole
// history, which takes long enough for the buffer to overflow again.
//
// So no workflow waits for more things than could fill the buffer if they all ended at once. An activity buffers two
// events, its start and its end. A child workflow may buffer a third, if it is cancelled. That leaves room for the
// two events that come from outside: a signal and a request to cancel.
//
// A chunk with more tasks than that puts them in bundles. A bundle is a child
// workflow that runs some tasks as activities, and returns their reports together.

import (
	"go.temporal.io/sdk/workflow"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

const (
	// A chunk waits for at most this many activities and bundles, which buffer up to 3*32 + 2 = 98 events.
	maxRunning = 32
	// A bundle has at most this many activities, which buffer up to 2*48 + 2 = 98 events.
	maxBundleSize = 48
)

// A taskRunner starts a chunk's tasks, singly or in bundles, and gives their reports to the chunk.
type taskRunner struct {
	ctx     workflow.Context
	chunk   *dispatch.Chunk
	reports workflow.Selector // has a future for each running activity and bundle
	running int               // the number of those
	waiting []dispatch.Task   // the tasks that have not been started
}

func (r *taskRunner) add(tasks []dispatch.Task) { r.waiting = append(r.waiting, tasks...) }

// startWaiting starts as many of the waiting tasks as there is room for.
// A bundle's reports wait for its slowest task, so bundles are as small as the room allows.
func (r *taskRunner) startWaiting() {
	for len(r.waiting) > 0 {
		room := maxRunning - r.running
		if len(r.waiting) <= room || !r.mayBundle() {
			r.startActivity(r.waiting[0])
			r.waiting = r.waiting[1:]
			continue
		}
		if room == 0 {
			return
		}
		var bundle []dispatch.Task
		bundle, r.waiting = takeBundle(r.waiting, room)
		if len(bundle) == 1 {
			r.startActivity(bundle[0])
		} else {
			r.startBundle(bundle)
		}
	}
}

// mayBundle is false in a run whose history has more than maxRunning activities at once, as releases without bundles
// wrote it. Asking adds a marker to the history, which is why a chunk asks only when it is out of room: with few
// workers, the history stays one that those releases can run too.
func (r *taskRunner) mayBundle() bool {
	return workflow.GetVersion(r.ctx, bundlesChange, workflow.DefaultVersion, 1) == 1
}

// takeBundle takes the first of room bundles that would hold all the tasks between them.
// Its tasks are of one kind, so that short ones do not wait for a long one.
func takeBundle(tasks []dispatch.Task, room int) (bundle, rest []dispatch.Task) {
	size := min((len(tasks)+room-1)/room, maxBundleSize)
	for _, task := range tasks {
		if len(bundle) < size && task.Kind == tasks[0].Kind {
			bundle = append(bundle, task)
		} else {
			rest = append(rest, task)
		}
	}
	return bundle, rest
}

func (r *taskRunner) startActivity(task dispatch.Task) {
	r.running++
	r.reports.AddFuture(startTask(r.ctx, task), func(f workflow.Future) {
		r.running--
		var report dispatch.Report
		if err := f.Get(r.ctx, &report); err != nil {
			r.lose(task, err)
			return
		}
		r.chunk.Accept(task.Serial, report, workflow.Now(r.ctx))
	})
}

func (r *taskRunner) startBundle(tasks []dispatch.Task) {
	r.running++
	r.reports.AddFuture(workflow.ExecuteChildWorkflow(r.ctx, bundleWorkflow, tasks), func(f workflow.Future) {
		r.running--
		var reports []dispatch.Report
		err := f.Get(r.ctx, &reports)
		for i, task := range tasks {
			if err != nil {
				r.lose(task, err)
			} else {
				r.chunk.Accept(task.Serial, reports[i], workflow.Now(r.ctx))
			}
		}
	})
}

// lose tells the chunk that a task will never report, so that it makes a new task of the same work.
func (r *taskRunner) lose(task dispatch.Task, cause error) {
	r.chunk.LastError = cause.Error()
	r.chunk.Accept(task.Serial, dispatch.Report{}, workflow.Now(r.ctx))
}

// runBundle is a bundle's workflow. It returns a report for each task, in the same order.
func runBundle(ctx workflow.Context, tasks []dispatch.Task) ([]dispatch.Report, error) {
	futures := make([]workflow.Future, len(tasks))
	for i, task := range tasks {
		futures[i] = startTask(ctx, task)
	}
	reports := make([]dispatch.Report, len(tasks))
	for i, future := range futures {
		if err := future.Get(ctx, &reports[i]); err != nil {
			return nil, err
		}
	}
	return reports, nil
}
