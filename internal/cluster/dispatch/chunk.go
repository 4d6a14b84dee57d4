package dispatch

import (
	"slices"
	"time"

	"github.com/tilestar/tilestar/puzzle"
)

// A Chunk is some consecutive boards of a job, and the state of their proofs.
//
// It is deterministic: the same calls give the same tasks. While no task is pending, its JSON holds all that it knows.
type Chunk struct {
	Version int `json:"version"`
	// Next is the id under which the queue keeps the next chunk. It is empty in the last.
	Next string `json:"next,omitzero"`
	// JobBoards is the number of boards in all the job's chunks.
	JobBoards int          `json:"job_boards"`
	Costs     puzzle.Costs `json:"costs"`
	Entries   []Entry      `json:"boards"`
	// Began is when the chunk made its first tasks.
	Began      time.Time `json:"began,omitzero"`
	Pool       Pool      `json:"crew,omitzero"`
	LastSerial int       `json:"serial,omitzero"`
	// LastError is the error of a task that is being tried again, if there is one.
	LastError string `json:"trouble,omitzero"`

	pending map[int]pendingTask // by serial
}

// A pendingTask is a task that has been made, and whose report has not been accepted.
type pendingTask struct {
	Task
	entries []*Entry // one for each of its problems
}

// Done reports whether every board is done.
func (c *Chunk) Done() bool {
	return !slices.ContainsFunc(c.Entries, func(e Entry) bool { return !e.Done })
}

// PendingTasks returns the number of tasks that the chunk waits for.
func (c *Chunk) PendingTasks() int { return len(c.pending) }

// IsShortening reports whether a task of the kind Shorten is pending. Those can take much longer than the others.
func (c *Chunk) IsShortening() bool {
	return slices.ContainsFunc(c.Entries, func(e Entry) bool { return e.shortening })
}

// register completes a task for some entries, and records it as pending.
func (c *Chunk) register(task Task, entries ...*Entry) Task {
	c.LastSerial++
	task.Serial = c.LastSerial
	task.Version = c.Version
	task.Costs = c.Costs
	for _, e := range entries {
		task.Problems = append(task.Problems, e.Problem)
		e.taskBegan(task.Kind)
	}
	if c.pending == nil {
		c.pending = map[int]pendingTask{}
	}
	c.pending[task.Serial] = pendingTask{Task: task, entries: entries}
	return task
}

// Accept takes the report of a task. Work that the report does not cover goes into later tasks, so the zero Report
// stands for a task that is lost. So does a report of another version. A second report of a task is ignored.
func (c *Chunk) Accept(serial int, report Report, now time.Time) {
	task, isPending := c.pending[serial]
	if !isPending {
		return
	}
	delete(c.pending, serial)

	var records []Record
	if report.Version == c.Version {
		records = report.Records
		c.Pool.addReport(report, now)
		c.LastError = ""
	}
	for i, e := range task.entries {
		e.taskEnded(task.Kind)
		var record Record
		hasRecord := i < len(records)
		if hasRecord {
			record = records[i]
		}
		if task.Kind == Open && hasRecord {
			e.beginProof(record, now)
		} else if e.Proof != nil {
			e.addFindings(record, c.Costs)
			if task.Kind == Explore {
				e.takeUnitsBack(task.Known.Iteration, record)
			}
		}
		if e.Proof != nil {
			e.advance(c.Costs, now)
		}
	}
}
