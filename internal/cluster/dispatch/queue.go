package dispatch

import (
	"context"
	"errors"
)

// A Queue keeps jobs, and brings their tasks to workers. Package cluster has the one
// implementation, which only its own command links.
type Queue interface {
	// Work gives tasks to a worker until ctx is done. It calls ready once it does.
	Work(ctx context.Context, w *Worker, ready func()) error
	// Submit starts a job.
	Submit(ctx context.Context, job string, pages []*Page) error
	// Look returns the state of a page, by its name. That of the first is the job's id.
	Look(ctx context.Context, page string) (View, error)
	// Ended returns a channel that is closed when a job has ended, to spare a caller of Look its last pause.
	Ended(ctx context.Context, job string) <-chan struct{}
	// Cancel asks a job to end.
	Cancel(ctx context.Context, job string) error
	// StandIn makes this process answer for the jobs on one job's queue, though not search, until Close.
	StandIn(ctx context.Context, job string) error
	Close()
}

// A View is a page at one moment.
type View struct {
	Page
	Ended bool
}

// The errors of a queue that a command acts on.
var (
	ErrNoServer  = errors.New("no Temporal server answers")
	ErrNoWorker  = errors.New("no worker answers")
	ErrNoJob     = errors.New("there is no such job")
	ErrJobExists = errors.New("there is already a job with that id")
	ErrSettings  = errors.New("the settings for Temporal cannot be used")
)

// An Address says where a queue is. What it leaves empty comes from Temporal's own settings.
type Address struct {
	HostPort, Namespace, Profile string
	// Name is that of the queue.
	Name string
}

// A Dialer connects to a queue. Note is told of trouble that the queue gets over by itself.
type Dialer func(ctx context.Context, a Address, note func(string)) (Queue, error)
