package cluster

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

const (
	// A worker that is told to stop has this long to report what it has done.
	stopTime = 10 * time.Second
	// It keeps this many pages in memory. Each job works on one at a time.
	cachedPages = 16
)

func (q *Queue) newWorker(queue string, options worker.Options) worker.Worker {
	worker.SetStickyWorkflowCacheSize(cachedPages)
	options.DeadlockDetectionTimeout = shortestSilence / 2 // the search keeps every core busy
	w := worker.New(q.client, queue, options)
	w.RegisterWorkflowWithOptions(runPage, workflow.RegisterOptions{Name: pageWorkflow})
	return w
}

// Work implements [dispatch.Queue].
func (q *Queue) Work(ctx context.Context, searcher *dispatch.Worker, ready func()) error {
	fatal := make(chan error, 1)
	w := q.newWorker(q.name, worker.Options{
		Identity:                           searcher.Name,
		MaxConcurrentActivityExecutionSize: 1,
		MaxHeartbeatThrottleInterval:       time.Second,
		WorkerStopTimeout:                  stopTime,
		OnFatalError:                       func(err error) { fatal <- err },
	})
	w.RegisterActivityWithOptions(func(ctx context.Context, t dispatch.Task) (dispatch.Report, error) { return doTask(ctx, searcher, t) },
		activity.RegisterOptions{Name: taskActivity})
	if err := w.Start(); err != nil {
		return q.explain(err)
	}
	defer w.Stop()
	ready()
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return q.explain(err)
	}
}

// StandIn implements [dispatch.Queue].
func (q *Queue) StandIn(ctx context.Context, job string) error {
	d, err := q.describe(ctx, job)
	if err != nil || q.standIn != nil {
		return err
	}
	queue := d.GetWorkflowExecutionInfo().GetTaskQueue()
	if !strings.HasSuffix(queue, versionSuffix) {
		return fmt.Errorf("the job is on the queue %s, and needs a tilestar-cluster of that version", queue)
	}
	q.standIn = q.newWorker(queue, worker.Options{LocalActivityWorkerOnly: true})
	return q.explain(q.standIn.Start())
}

// doTask is the activity. Its heartbeats carry its report so far. A retry returns that
// report as its own, and the page deals out the rest, so the work goes on where it stopped.
func doTask(ctx context.Context, w *dispatch.Worker, t dispatch.Task) (dispatch.Report, error) {
	if err := w.Check(t); err != nil {
		return dispatch.Report{}, err
	}
	var last *dispatch.Report
	if activity.GetHeartbeatDetails(ctx, &last) == nil && last != nil {
		last.Worker = w.Name
		return *last, nil
	}

	var soFar atomic.Pointer[dispatch.Report]
	working, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		beats := time.Tick(activity.GetInfo(ctx).HeartbeatTimeout / 4)
		for working.Err() == nil {
			select {
			case <-beats:
				activity.RecordHeartbeat(ctx, soFar.Load())
			case <-activity.GetWorkerStopChannel(ctx):
				stop()
			case <-working.Done():
			}
		}
	}()
	return w.Do(working, t, func(r dispatch.Report) { soFar.Store(&r) })
}
