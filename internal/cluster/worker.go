package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/tilestar/tilestar/internal/share"
)

// A worker that is told to stop has this long to report what it has done.
const stopTime = 10 * time.Second

func (q *Queue) newWorker(options worker.Options) worker.Worker {
	options.DeadlockDetectionTimeout = shortestSilence / 2 // the search keeps every core busy
	w := worker.New(q.client, q.name, options)
	w.RegisterWorkflowWithOptions(runPage, workflow.RegisterOptions{Name: pageWorkflow})
	return w
}

// Work implements [share.Queue].
func (q *Queue) Work(ctx context.Context, searcher *share.Worker, ready func()) error {
	fatal := make(chan error, 1)
	w := q.newWorker(worker.Options{
		Identity:                           searcher.Name,
		MaxConcurrentActivityExecutionSize: 1,
		MaxHeartbeatThrottleInterval:       time.Second,
		WorkerStopTimeout:                  stopTime,
		OnFatalError:                       func(err error) { fatal <- err },
	})
	w.RegisterActivityWithOptions(func(ctx context.Context, t share.Task) (share.Report, error) { return doTask(ctx, searcher, t) },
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

// StandIn implements [share.Queue].
func (q *Queue) StandIn() error {
	if q.standIn != nil {
		return nil
	}
	q.standIn = q.newWorker(worker.Options{LocalActivityWorkerOnly: true})
	return q.explain(q.standIn.Start())
}

// doTask is the activity. Its heartbeats carry its report so far. A retry returns that
// report as its own, and the page deals out the rest, so the work goes on where it stopped.
func doTask(ctx context.Context, w *share.Worker, t share.Task) (share.Report, error) {
	if err := w.Check(t); err != nil {
		return share.Report{}, err
	}
	var last *share.Report
	if activity.GetHeartbeatDetails(ctx, &last) == nil && last != nil {
		last.Worker = w.Name
		return *last, nil
	}

	var soFar atomic.Pointer[share.Report]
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
	return w.Do(working, t, func(r share.Report) { soFar.Store(&r) })
}
