package cluster

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/converter"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/cluster/dispatch"
	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	hardBoard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
	hardMoves = 80
)

type result struct {
	ID, Status, Reason string
	Length, Cost       int
	Optimal            bool
	LowerBound         int `json:"lower_bound"`
}

func (b *testbed) submitHard() *process {
	return b.run("solve", hardBoard, "--id", "hard", "--format", "json")
}

// finishHard brings in a worker that can prove the hard board, and requires its length of a command.
func (b *testbed) finishHard(solve *process) {
	b.Helper()
	b.fastWorker()
	if r := decode[result](b.T, solve.end(0)); len(r) != 1 || r[0].Length != hardMoves || !r[0].Optimal {
		b.Errorf("got %+v", r)
	}
	b.replay("hard")
}

func (b *testbed) hardPages() []*dispatch.Page {
	pages, _ := dispatch.Paginate(func(yield func(tilestar.Problem, error) bool) {
		yield(tilestar.Problem{Start: puzzletest.Board(b, hardBoard)}, nil)
	}, puzzle.Costs{})
	return pages
}

func TestAKilledWorkersUnitGoesOnFromItsHeartbeat(t *testing.T) {
	b := serve(t)
	pages := b.hardPages()
	pages[0].Began = time.Now().Add(-4 * time.Minute) // an older job has longer slices
	if err := b.queue.Submit(t.Context(), "hard", pages); err != nil {
		t.Fatal(err)
	}
	victim := b.slowWorker()
	task := b.awaitUnits("hard", func(task *workflow.PendingActivityInfo) bool {
		var soFar *dispatch.Report
		return converter.GetDefaultDataConverter().FromPayloads(task.GetHeartbeatDetails(), &soFar) == nil && soFar != nil
	})
	victim.kill()
	b.finishHard(b.run("solve", "--attach", "hard", "--format", "json"))

	for _, h := range b.histories("hard") {
		for _, event := range h.Events {
			var report dispatch.Report
			done := event.GetActivityTaskCompletedEventAttributes()
			if done == nil || h.Events[done.StartedEventId-1].GetActivityTaskStartedEventAttributes().GetAttempt() == 1 {
				continue
			}
			// Only the victim searched without tables.
			if _ = converter.GetDefaultDataConverter().FromPayloads(done.Result, &report); report.Records[0].Heuristic == "conflict" && report.Records[0].Expanded > 0 {
				return
			}
		}
	}
	t.Errorf("no retry reported the work in %v", task)
}

func TestAJobOutlivesTheServer(t *testing.T) {
	b := serve(t)
	slow, solve := b.slowWorker(), b.submitHard()
	b.awaitUnits("hard", nil)
	b.server.kill()
	b.awaitNote(solve, "waits for the server")
	b.startServer()
	b.await("the old worker to go on", func() bool { return strings.Contains(solve.stderr.String(), "the job goes on") })
	_ = slow.Process.Signal(syscall.SIGTERM)
	slow.end(0)
	b.finishHard(solve)
}

func TestAJobOutlivesItsCommandAndTakesLateWorkers(t *testing.T) {
	b := serve(t)
	solve := b.submitHard()
	b.awaitNote(solve, `the job waits until you start one with "tilestar-cluster worker"`)
	frozen := b.slowWorker()
	b.awaitUnits("hard", nil)
	solve.kill()

	// This one's report will come late. A page continues as new only with no task out, so by then another has had its task.
	_ = frozen.Process.Signal(syscall.SIGSTOP)
	second, runs := b.slowWorker(), len(b.histories("hard"))
	b.await("the page to continue as new", func() bool { return len(b.histories("hard")) > runs })
	_ = frozen.Process.Signal(syscall.SIGCONT)

	solve = b.run("solve", "--attach", "hard")
	time.Sleep(time.Second) // for its handler
	_ = solve.Process.Signal(os.Interrupt)
	if solve.end(130); !strings.Contains(solve.stderr.String(), "--attach hard") {
		t.Error("Ctrl-C does not say how to go on")
	}
	for _, p := range []*process{frozen, second} {
		_ = p.Process.Signal(os.Interrupt)
		p.end(0)
	}
	b.finishHard(b.run("solve", "--attach", "hard", "--format", "json"))
}

func TestABatchOfSeveralPagesIsAsTilestarPrintsIt(t *testing.T) {
	b := serve(t)
	b.write("boards", b.start("tilestar", "scramble", "3x3", "--seed", "1", "--count", "1200").end(0)+"2 1 3/4 5 6/7 8 0\n1 1/2 0\n1 2/3 0\n")
	b.run("worker", "--threads", "2")
	b.run("worker", "--threads", "1")
	for i, costs := range [][]string{nil, {"--metric", "multi"}} {
		args := append([]string{"solve", "boards", "--optimal", "--format", "json"}, costs...)
		want := decode[result](t, b.start("tilestar", args...).end(2))
		got := decode[result](t, b.run(append(args, "--id", fmt.Sprint("batch", i))...).end(2))
		if !slices.EqualFunc(got, want, func(a, b result) bool { a.Length = b.Length; return a == b }) || len(got) != 1203 {
			t.Errorf("with %v, the %d results differ", costs, len(got))
		}
	}
	b.replay("batch0")
	if status := b.run("status", "batch0").end(0); !strings.Contains(status, "is finished: 1203 of 1203 boards done") {
		t.Error(status)
	}
	if p := b.run("solve", "boards", "--id", "batch0"); p.end(2) != "" || !strings.Contains(p.stderr.String(), "--attach batch0") {
		t.Error("an id was used twice")
	}

	// Of two that race for an id, the loser must leave the winner's pages alone.
	for _, p := range []*process{b.run("solve", "boards", "--id", "twice", "--detach"), b.run("solve", "boards", "--id", "twice", "--detach")} {
		_ = p.Wait()
	}
	if got := decode[result](t, b.run("solve", "--attach", "twice", "--format", "json").end(2)); len(got) != 1203 {
		t.Errorf("after a race, the job has %d results", len(got))
	}
}

func TestStatusAndCancelNeedNoWorker(t *testing.T) {
	type status struct {
		State        string
		Boards, Done int
		Rate         int `json:"nodes_per_second"`
		Searching    []struct {
			LowerBound int `json:"lower_bound"`
			UnitsLeft  int `json:"units_left"`
		}
	}
	b := serve(t)
	b.write("boards", "8 6 7/2 5 4/3 0 1\n"+hardBoard+"\n"+strings.Repeat("1 2 3/4 5 6/7 0 8\n", 600))
	job := strings.TrimSpace(b.run("solve", "boards", "--detach", "--queue", "other").end(0))
	look := func() status { return decode[status](t, b.run("status", job, "--format", "json").end(0))[0] }
	if s := look(); s.State != "waiting" || s.Boards != 602 || s.Done != 0 {
		t.Errorf("with no worker: %+v", s)
	}
	worker, solve := b.run("worker", "--memory", "1", "--queue", "other"), b.run("solve", "--attach", job, "--format", "moves")
	var s status
	b.await("a node rate", func() bool { s = look(); return s.Rate > 0 && s.Done > 400 && len(s.Searching) > 0 })
	if s.State != "running" || s.Searching[0].LowerBound < 60 || s.Searching[0].UnitsLeft == 0 {
		t.Errorf("with a worker: %+v", s)
	}
	worker.kill()

	results := decode[result](t, b.run("cancel", job, "--format", "json").end(0))
	if hard := results[1]; len(results) != 602 || results[0].Length != 31 || results[601].Status != "stopped" ||
		hard.Status != "stopped" || hard.Optimal || hard.LowerBound < s.Searching[0].LowerBound || hard.Length < hardMoves {
		t.Errorf("got %d results: %+v", len(results), results[:2])
	}
	b.run("worker", "--queue", "other")
	if solve.end(3); look().State != "cancelled" {
		t.Errorf("after cancel: %+v", look())
	}
	b.replay(job)
	b.run("cancel", job).end(0)
	b.run("status", "nobody").end(2)
	b.run("status", job, "--namespace", "nowhere").end(2)
}

func TestAJobOfAnotherVersionRefusesTheWorker(t *testing.T) {
	b := serve(t)
	pages := b.hardPages()
	pages[0].Version++
	if err := b.queue.Submit(t.Context(), "other", pages); err != nil {
		t.Fatal(err)
	}
	b.awaitNote(b.slowWorker(), "is refused")
	b.awaitNote(b.run("solve", "--attach", "other"), "is refused")
}

func TestExamplesRun(t *testing.T) {
	b := serve(t)
	b.write("boards.txt", "8 6 7/2 5 4/3 0 1\n")
	b.run("worker")
	page, _ := os.ReadFile("../../docs/cluster.md")
	for _, command := range []string{"solve", "status", "cancel"} {
		page = append(page, b.run(command, "--help").end(0)...)
	}
	submitted := map[string]bool{}
	for _, line := range regexp.MustCompile(`(?m)^ +tilestar-cluster ((?:solve|status|cancel) [^[A-Z].*)$`).FindAllStringSubmatch(string(page), -1) {
		args := regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(line[1], -1)
		for i := range args {
			args[i] = strings.Trim(args[i], `"`)
		}
		if !submitted[line[1]] {
			b.run(args...).end(0)
			b.await("the job", func() bool { v, err := b.queue.Look(t.Context(), "fifty"); return v.Ended || err == dispatch.ErrNoJob })
		}
		submitted[line[1]] = true
	}
	if len(submitted) < 5 {
		t.Errorf("only these ran: %v", submitted)
	}
}

func TestBadUseAndNoServerAreSaidAtOnce(t *testing.T) {
	b := newTestbed(t)
	other := newTestbed(t).address
	b.write("bad", "1 1/2 0\n")
	if err := os.MkdirAll(b.dir+"/.config/temporalio", 0o777); err != nil {
		t.Fatal(err)
	}
	b.write(".config/temporalio/temporal.toml", "[profile.secure.tls]\nserver_ca_cert_path = \"missing.pem\"\n[profile.keyed]\napi_key = \"none\"\n")
	for _, c := range []struct {
		args   string
		status int
		text   string
	}{
		{"worker", 4, "no Temporal server answers at " + b.address},
		{"solve 867254301 --address " + other, 4, "no Temporal server answers at " + other},
		{"status a", 4, "temporal server start-dev"},
		{"cancel a", 4, "no Temporal server"},
		{"status a --profile none", 2, "unable to find profile none"},
		{"status a --profile secure", 2, "missing.pem"},
		{"status a --profile keyed", 4, "TEMPORAL_TLS=false"},
		{"solve bad", 2, "appears twice"},
		{"solve 867254301 --id a/2", 2, "cannot be a job's id"},
		{"solve 867254301 --attach a", 2, "takes no boards"},
		{"solve --attach a --goal first", 2, "--help"},
		{"solve 867254301 --cost tile --metric multi", 2, "one or the other"},
	} {
		if p := b.run(strings.Fields(c.args)...); p.end(c.status) != "" || !strings.Contains(p.stderr.String(), c.text) {
			t.Errorf("%s says %s", c.args, &p.stderr)
		}
	}
}
