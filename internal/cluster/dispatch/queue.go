package dispatch

import (
	"context"
	"errors"
)

// A Queue stores jobs, and brings their tasks to workers. Package cluster has
// the only implementation, which only the command tilestar-cluster links.
type Queue interface {
	// Work gives tasks to a worker until ctx is done. It calls ready when it has begun to ask for them.
	Work(ctx context.Context, w *Worker, ready func()) error
	// Submit starts a job.
	Submit(ctx context.Context, job string, chunks []*Chunk) error
	// View returns the state of the chunk with an id. The first chunk has the job's id, and each names the next.
	View(ctx context.Context, id string) (View, error)
	// Ended returns a channel that is closed when a job has ended, so that a caller who polls can stop waiting.
	Ended(ctx context.Context, job string) <-chan struct{}
	// Cancel asks a job to end. It also removes what any killed Submit of that id has left.
	Cancel(ctx context.Context, job string) error
	// RunWorkflows makes this process do all that a worker does on a job's queue, except search, until Close.
	// That is enough to view or cancel the job.
	RunWorkflows(ctx context.Context, job string) error
	Close()
}

// A View is a copy of a chunk at one moment.
type View struct {
	Chunk
	Ended bool // It is done or cancelled, and will not change.
}

// These are the errors of a queue that a command acts on.
var (
	ErrNoServer   = errors.New("no Temporal server answers")
	ErrNoWorker   = errors.New("no worker answers")
	ErrBusy       = errors.New("workers are busy with the job, and slow to answer")
	ErrNoJob      = errors.New("there is no such job")
	ErrPartialJob = errors.New("the job was never sent whole, so it has no results; the part that was sent is removed")
	ErrJobExists  = errors.New("there is already a job with that id")
	ErrSettings   = errors.New("the settings for Temporal cannot be used")
)

// An Address says where a queue is. Its empty fields are taken from Temporal's own settings.
type Address struct {
	HostPort, Namespace, Profile string
	// Name is the name of the queue.
	Name string
}

// A Dialer connects to a queue. The queue calls note with problems that it recovers from by itself.
type Dialer func(ctx context.Context, address Address, note func(string)) (Queue, error)
