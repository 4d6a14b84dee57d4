package cluster

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// killSubmit runs solve on a job of four chunks, and kills it when it has sent its cleanup and two of them.
func (b *testbed) killSubmit(args ...string) *process {
	b.write("boards", strings.Repeat("1 2 3/4 5 6/7 0 8\n", 1500))
	var starts atomic.Int32
	stalling := b.startProxy(func(r *http.Request) {
		if isCallOf("StartWorkflowExecution", r) && starts.Add(1) > 3 {
			<-r.Context().Done()
		}
	})
	solve := b.run(append([]string{"solve", "boards", "--address", stalling}, args...)...)
	b.await("two chunks", func() bool { return starts.Load() > 3 })
	solve.kill()
	return solve
}

// awaitRunning waits until a job has this many workflows running, not counting its first chunk.
func (b *testbed) awaitRunning(job string, count int) {
	b.Helper()
	b.await("the workflows of "+job, func() bool {
		ids, err := b.queue.listRunning(b.Context(), job+"/")
		return err == nil && len(ids) == count
	})
}

func TestCancelRemovesWhatAKilledSubmitLeft(t *testing.T) {
	b := serve(t)
	job := regexp.MustCompile(`job-\w+`).FindString(b.killSubmit().stderr.String())
	similar := strings.ToUpper(job)
	b.killSubmit("--id", similar)
	b.awaitRunning(job, 3)

	cancel := b.run("cancel", job)
	cancel.wait(0)
	cancel.requireNote("never sent whole")
	b.awaitRunning(job, 0)
	b.awaitRunning(similar, 3)

	// The id is still free. Cancelling the job that then takes it removes the orphans, and keeps the job's own chunks.
	b.run("solve", "boards", "--id", similar, "--detach").wait(0)
	b.awaitRunning(similar, 6)
	results := decodeLines[result](t, b.run("cancel", similar, "--format", "json").wait(0))
	if len(results) != 1500 {
		t.Errorf("cancel printed %d results", len(results))
	}
	b.awaitRunning(similar, 0)
}

func TestACleanupEndsOnlyChunksWithoutAJob(t *testing.T) {
	b := serve(t)
	chunk := b.hardChunks()[0]
	send := func(s submission, indexes ...int) {
		for _, index := range indexes {
			b.check(b.queue.startChunk(t.Context(), s, index, chunk))
		}
		b.check(b.queue.startCleanup(t.Context(), s, time.Second))
	}
	alone := newSubmission("alone", 4)
	failed := newSubmission("retried", 3)
	whole := newSubmission("retried", 3)
	send(alone, 3, 2)
	send(failed, 2, 1)
	send(whole, 2, 1, 0)

	b.slowWorker()
	for _, s := range []submission{alone, failed, whole} {
		b.check(b.queue.client.GetWorkflow(t.Context(), s.cleanupID(), "").Get(t.Context(), nil))
	}
	b.awaitRunning("alone", 0)
	b.awaitRunning("retried", 2)
	left, err := b.queue.listRunning(t.Context(), "retried/")
	b.check(err)
	slices.Sort(left)
	if !slices.Equal(left, []string{whole.chunkID(1), whole.chunkID(2)}) {
		t.Errorf("these are left: %v", left)
	}
	b.record("cleanup", b.histories(alone.cleanupID())[0])
}

func TestASubmitThatIsCancelledStartsNoJob(t *testing.T) {
	b := serve(t)
	b.write("boards", strings.Repeat("1 2 3/4 5 6/7 0 8\n", 1500))
	var starts atomic.Int32
	var cancelled atomic.Bool
	stalling := b.startProxy(func(r *http.Request) {
		if isCallOf("StartWorkflowExecution", r) && starts.Add(1) == 3 {
			for !cancelled.Load() && r.Context().Err() == nil {
				time.Sleep(10 * time.Millisecond)
			}
		}
	})
	solve := b.run("solve", "boards", "--id", "late", "--address", stalling)
	b.awaitRunning("late", 2)
	if err := b.queue.Cancel(t.Context(), "late"); err != dispatch.ErrPartialJob {
		t.Errorf("Cancel returns %v", err)
	}
	cancelled.Store(true)
	solve.wait(4)
	solve.requireNote("before it was sent whole")
	b.awaitRunning("late", 0)
	b.run("status", "late").wait(2)
}
