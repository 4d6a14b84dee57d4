package dispatch

// This file decides which tasks a chunk makes, and how long each may take.

import (
	"slices"
	"time"
)

const (
	// A task that holds the last units of an iteration keeps all other workers waiting, for up to its slice.
	// So a slice is a small part of the chunk's age: that divided by ageToSlice, within these limits.
	ageToSlice = 30
	minSlice   = 2 * time.Second
	maxSlice   = time.Minute
	// A task cuts its unfinished work into this many units.
	usualPieces = 2

	// While there are too few tasks for the workers, a slice is short and leaves more pieces, so that tasks multiply.
	idleSlice  = 200 * time.Millisecond
	idlePieces = 4

	// A chunk can accept only so many reports a second. So any slice is at least this long for each pending task.
	timePerReport = 25 * time.Millisecond

	// A task of the kind Open reports no progress, so all its work is lost with its worker. This limits the loss.
	openTaskTime = 10 * time.Second

	// As in auto, shortening gets about a tenth of the workers' time, in passes that grow fourfold.
	firstShorteningAfter = 3 * time.Second
	workToShortening     = 10
	shorteningGrowth     = 4
	maxShortening        = 2 * time.Minute
)

// NewTasks returns the tasks that should be begun now, which are pending from then on.
// Earlier boards come first, and a board gets several tasks only when there are too few boards for the workers.
func (c *Chunk) NewTasks(now time.Time) []Task {
	if c.Began.IsZero() {
		c.Began = now
	}
	shorten := c.newShortenTasks()

	// Boards that have been opened come before those that have not: room is kept for a task of each.
	toExplore := c.entriesWhere(func(e *Entry) bool { return e.freeUnits() > 0 })
	toExplore = toExplore[:min(len(toExplore), c.room())]
	open := c.newOpenTasks(len(toExplore))
	explore := c.newExploreTasks(toExplore, now)
	return slices.Concat(shorten, open, explore)
}

// room returns how many more tasks may be pending.
func (c *Chunk) room() int { return max(c.Pool.taskLimit()-len(c.pending), 0) }

func (c *Chunk) entriesWhere(wanted func(*Entry) bool) (entries []*Entry) {
	for i := range c.Entries {
		if e := &c.Entries[i]; wanted(e) {
			entries = append(entries, e)
		}
	}
	return entries
}

func (c *Chunk) newShortenTasks() (tasks []Task) {
	for _, e := range c.entriesWhere(isDueForShortening) {
		if c.room() == 0 {
			break
		}
		e.Proof.ShortenedAt = e.Proof.WorkerTime
		task := Task{
			Kind:  Shorten,
			Time:  min(e.Proof.WorkerTime/workToShortening, maxShortening),
			Known: Record{Moves: e.Record.Moves, LowerBound: e.Record.LowerBound},
		}
		tasks = append(tasks, c.register(task, e))
	}
	return tasks
}

func isDueForShortening(e *Entry) bool {
	if e.Proof == nil || e.shortening {
		return false
	}
	hadLongestPass := e.Proof.ShortenedAt >= workToShortening*maxShortening
	dueAfter := max(firstShorteningAfter, shorteningGrowth*e.Proof.ShortenedAt)
	return !hadLongestPass && e.Proof.WorkerTime > dueAfter
}

// newOpenTasks returns tasks for the boards that have not been opened, and leaves room for some other tasks.
func (c *Chunk) newOpenTasks(reserved int) (tasks []Task) {
	unopened := c.entriesWhere((*Entry).isUnopened)
	boardsPerTask := len(unopened)/c.Pool.taskLimit() + 1
	for entries := range slices.Chunk(unopened, boardsPerTask) {
		if c.room() <= reserved {
			break
		}
		tasks = append(tasks, c.register(Task{Kind: Open, Time: openTaskTime}, entries...))
	}
	return tasks
}

// newExploreTasks puts all the free units of some entries into tasks. There must be room for a task of each.
func (c *Chunk) newExploreTasks(entries []*Entry, now time.Time) (tasks []Task) {
	// Each entry gets an even share of the room. What it has too few units to use goes to those after it.
	taskCounts := make([]int, len(entries))
	newTasks := 0
	for i, e := range entries {
		share := (c.room() - newTasks) / (len(entries) - i)
		taskCounts[i] = min(e.freeUnits(), share)
		newTasks += taskCounts[i]
	}

	limit := c.Pool.taskLimit()
	slice, pieces := chooseSlice(now.Sub(c.Began), len(c.pending)+newTasks, limit)
	for i, e := range entries {
		e.Proof.UnitsInTasks += e.freeUnits()
		for _, part := range e.Record.Iteration.Divide(taskCounts[i]) {
			task := Task{
				Kind:      Explore,
				Time:      slice,
				Known:     Record{Iteration: &Iteration{Job: *part}},
				Pieces:    pieces,
				TaskLimit: limit,
			}
			tasks = append(tasks, c.register(task, e))
		}
	}
	return tasks
}

// chooseSlice returns how long new tasks should search, and into how many units they should cut what is left.
// The count of pending tasks includes the new ones.
func chooseSlice(age time.Duration, pending, limit int) (slice time.Duration, pieces int) {
	shortest := time.Duration(pending) * timePerReport
	workersMayBeIdle := 4*pending < 3*limit
	if workersMayBeIdle {
		return max(idleSlice, shortest), idlePieces
	}
	byAge := min(max(age/ageToSlice, minSlice), maxSlice)
	return max(byAge, shortest), usualPieces
}
