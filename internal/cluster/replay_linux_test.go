package cluster

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"google.golang.org/protobuf/proto"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

func replay(t *testing.T, id string, h *history.History) {
	t.Helper()
	replayer := worker.NewWorkflowReplayer()
	replayer.RegisterWorkflowWithOptions(runPage, workflow.RegisterOptions{Name: pageWorkflow})
	options := worker.ReplayWorkflowHistoryOptions{OriginalExecution: workflow.Execution{ID: id}}
	if err := replayer.ReplayWorkflowHistoryWithOptions(&logger{note: func(note string) { t.Log(note) }}, h, options); err != nil {
		t.Errorf("%s: %v", id, err)
	}
}

// replay replays every run of every page of a job, once they have ended.
func (b *testbed) replay(job string) {
	var view dispatch.View
	for page, id := 0, job; id != ""; page, id = page+1, view.Next {
		b.await("the end of "+id, func() bool { view, _ = b.queue.Look(b.Context(), id); return view.Ended })
		for i, h := range b.histories(id) {
			if replay(b.T, id, h); os.Getenv("TILESTAR_RECORD") != "" && i < 2 {
				save(b.T, fmt.Sprintf("v%d-%s-%d-%d.history.gz", dispatch.Version, strings.TrimPrefix(b.Name(), "Test"), page+1, i), h)
			}
		}
	}
}

func save(t *testing.T, name string, h *history.History) {
	content, _ := proto.Marshal(h)
	host, _ := os.Hostname()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	hidden := strings.Repeat("x", len(host)) // of the same length, which the encoding holds
	_, _ = strings.NewReplacer("@"+host, "@"+hidden, host+":", hidden+":").WriteString(w, string(content))
	_ = w.Close()
	if err := os.WriteFile(filepath.Join("testdata", name), packed.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}

// A job that is under way must survive an upgrade of its workers, unless the version rises.
func TestRecordedHistoriesReplay(t *testing.T) {
	files, _ := filepath.Glob(fmt.Sprintf("testdata/v%d-*.history.gz", dispatch.Version))
	if len(files) == 0 {
		t.Fatal("there are no histories of this version: make them with TILESTAR_RECORD=1")
	}
	for _, name := range files {
		packed, _ := os.ReadFile(name)
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		var content bytes.Buffer
		var h history.History
		if _, err := content.ReadFrom(r); err != nil || proto.Unmarshal(content.Bytes(), &h) != nil {
			t.Fatalf("%s is damaged", name)
		}
		replay(t, h.Events[0].GetWorkflowExecutionStartedEventAttributes().GetWorkflowId(), &h)
	}
}
