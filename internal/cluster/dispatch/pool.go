package dispatch

import (
	"maps"
	"time"
)

const (
	// A chunk never has more pending tasks than this, which is half of the pending activities that Temporal allows.
	maxTasks = 1000
	// The units that all tasks bring back must fit in one payload of at most 2 MB, beside the boards.
	maxUnitBytes = 1 << 20
	// A worker that has not reported for this long is no longer counted.
	forgetWorkerAfter = 3 * maxSlice
	// The node rate is measured over the last one to two of these intervals.
	sampleInterval = 10 * time.Second
)

// A Pool is what a chunk knows of the workers. It learns of them only from their reports.
type Pool struct {
	// LastReport has the time of each worker's last report, by its name.
	LastReport map[string]time.Time `json:"seen,omitempty"`
	// UnitBytes is about the most that the units of one recent report took as JSON.
	UnitBytes int `json:"widest,omitzero"`
	// Samples are taken at two earlier times and at the last report, in that order.
	Samples [3]Sample `json:"marks,omitzero"`
}

// A Sample is the number of nodes that all workers had expanded by some time.
type Sample struct {
	At       time.Time `json:"at"`
	Expanded int64     `json:"expanded"`
}

// Size returns the number of workers that have reported recently.
func (p *Pool) Size() int { return len(p.LastReport) }

// taskLimit returns how many tasks to keep pending. That is two for each worker, one running and one in the queue.
// So no worker has to wait for the chunk, and a new worker finds a task, whose report then raises the limit.
func (p *Pool) taskLimit() int {
	fitInPayload := maxUnitBytes / max(p.UnitBytes, 1)
	return max(min(2*p.Size(), maxTasks, fitInPayload), 2)
}

func (p *Pool) addReport(report Report, now time.Time) {
	if p.LastReport == nil {
		p.LastReport = map[string]time.Time{}
	}
	maps.DeleteFunc(p.LastReport, func(_ string, at time.Time) bool { return now.Sub(at) > forgetWorkerAfter })
	if p.Size() < maxTasks {
		p.LastReport[report.Worker] = now
	}

	// The old value shrinks a little with each report, so that one large report is forgotten in time.
	p.UnitBytes = max(unitBytes(report), p.UnitBytes-p.UnitBytes/32)

	latest := &p.Samples[2]
	latest.At = now
	for _, record := range report.Records {
		latest.Expanded += record.Expanded
	}
	if now.Sub(p.Samples[1].At) > sampleInterval {
		p.Samples[0] = p.Samples[1]
		p.Samples[1] = *latest
	}
}

// unitBytes returns about how much the units of a report take as JSON.
func unitBytes(report Report) (size int) {
	const emptyUnit = `{"path":"","fixed":00},`
	for _, record := range report.Records {
		if record.Iteration == nil {
			continue
		}
		for _, unit := range record.Iteration.Pending {
			size += len(emptyUnit) + len(unit.Path)
		}
	}
	return size
}

// Rate returns the recent expansions a second, or 0 if there have been too few reports to tell.
func (p *Pool) Rate() float64 {
	first := p.Samples[0]
	if first.At.IsZero() {
		first = p.Samples[1]
	}
	latest := p.Samples[2]
	if !latest.At.After(first.At) {
		return 0
	}
	return float64(latest.Expanded-first.Expanded) / latest.At.Sub(first.At).Seconds()
}
