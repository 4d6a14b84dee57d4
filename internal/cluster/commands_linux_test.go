package cluster

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/internal/cluster/dispatch"
)

// sameProof compares two results. Solutions of the same cost may differ in length, so it leaves that out.
func sameProof(a, b result) bool {
	a.Length = b.Length
	return a == b
}

func TestAJobOfSeveralChunksIsAsTilestarPrintsIt(t *testing.T) {
	b := serve(t)
	const unsolvable, invalid, solved = "2 1 3/4 5 6/7 8 0\n", "1 1/2 0\n", "1 2/3 0\n"
	scrambled := b.start("tilestar", "scramble", "3x3", "--seed", "1", "--count", "1200").wait(0)
	b.write("boards", scrambled+unsolvable+invalid+solved)
	b.run("worker", "--threads", "2")
	b.run("worker", "--threads", "1")
	for i, costs := range [][]string{nil, {"--metric", "multi"}} {
		args := append([]string{"solve", "boards", "--optimal", "--format", "json"}, costs...)
		want := decodeLines[result](t, b.start("tilestar", args...).wait(2))
		args = append(args, "--id", fmt.Sprint("job", i))
		got := decodeLines[result](t, b.run(args...).wait(2))
		if len(got) != 1203 || !slices.EqualFunc(got, want, sameProof) {
			t.Errorf("with %v, the %d results differ", costs, len(got))
		}
	}
	b.replay("job0")
	if text := b.run("status", "job0").wait(0); !strings.Contains(text, "is finished: 1203 of 1203 boards done") {
		t.Error(text)
	}

	again := b.run("solve", "boards", "--id", "job0")
	if again.wait(2) != "" {
		t.Error("an id was used twice")
	}
	again.requireNote("--attach job0")

	// Of two commands that race for an id, the loser must leave the winner's chunks alone.
	first := b.run("solve", "boards", "--id", "twice", "--detach")
	second := b.run("solve", "boards", "--id", "twice", "--detach")
	_ = first.cmd.Wait()
	_ = second.cmd.Wait()
	got := decodeLines[result](t, b.run("solve", "--attach", "twice", "--format", "json").wait(2))
	if len(got) != 1203 {
		t.Errorf("after a race, the job has %d results", len(got))
	}
}

func TestStatusAndCancelNeedNoWorker(t *testing.T) {
	b := serve(t)
	b.write("boards", "8 6 7/2 5 4/3 0 1\n"+hardBoard+"\n"+strings.Repeat("1 2 3/4 5 6/7 0 8\n", 600))
	job := strings.TrimSpace(b.run("solve", "boards", "--detach", "--queue", "other").wait(0))
	readStatus := func() status { return decodeOne[status](t, b.run("status", job, "--format", "json").wait(0)) }
	s := readStatus()
	if s.State != "waiting" || s.Boards != 602 || s.Done != 0 {
		t.Errorf("with no worker: %+v", s)
	}

	worker := b.run("worker", "--memory", "1", "--queue", "other")
	solve := b.run("solve", "--attach", job, "--format", "moves")
	b.await("a node rate", func() bool {
		s = readStatus()
		return s.Rate > 0 && s.Done > 400 && len(s.Searching) > 0
	})
	searching := s.Searching[0]
	if s.State != "running" || searching.LowerBound < 60 || searching.UnitsLeft == 0 {
		t.Errorf("with a worker: %+v", s)
	}
	worker.kill()

	results := decodeLines[result](t, b.run("cancel", job, "--format", "json").wait(0))
	if len(results) != 602 {
		t.Fatalf("cancel printed %d results", len(results))
	}
	easy, hard, last := results[0], results[1], results[601]
	if easy.Length != 31 || last.Status != "stopped" {
		t.Errorf("the first board is %+v, and the last %+v", easy, last)
	}
	keptItsProgress := hard.LowerBound >= searching.LowerBound && hard.Length >= hardMoves
	if hard.Status != "stopped" || hard.Optimal || !keptItsProgress {
		t.Errorf("the hard board is %+v", hard)
	}

	b.run("worker", "--queue", "other")
	solve.wait(3)
	s = readStatus()
	if s.State != "cancelled" {
		t.Errorf("after cancel: %+v", s)
	}
	b.replay(job)
	b.run("cancel", job).wait(0)
	b.run("status", "nobody").wait(2)
	b.run("cancel", "nobody").wait(2)
	b.run("status", job, "--namespace", "nowhere").wait(2)
}

func TestAJobOfAnotherVersionRefusesTheWorker(t *testing.T) {
	b := serve(t)
	chunks := b.hardChunks()
	chunks[0].Version++
	b.check(b.queue.Submit(t.Context(), "other", chunks))
	b.awaitNote(b.slowWorker(), "is refused")
	b.awaitNote(b.run("solve", "--attach", "other"), "is refused")
}

var (
	// An example is an indented command. A line of usage is not one: it goes on with a bracket or a capital.
	example = regexp.MustCompile(`(?m)^ +tilestar-cluster ((?:solve|status|cancel) [^[A-Z].*)$`)
	// An argument is a word, or any text in double quotes.
	argument = regexp.MustCompile(`"[^"]*"|\S+`)
)

func TestExamplesRun(t *testing.T) {
	b := serve(t)
	b.write("boards.txt", "8 6 7/2 5 4/3 0 1\n")
	b.run("worker")
	manual, err := os.ReadFile("../../docs/cluster.md")
	b.check(err)
	text := string(manual)
	for _, command := range []string{"solve", "status", "cancel"} {
		text += b.run(command, "--help").wait(0)
	}

	ran := map[string]bool{}
	for _, match := range example.FindAllStringSubmatch(text, -1) {
		command := match[1]
		if ran[command] {
			continue
		}
		ran[command] = true
		args := argument.FindAllString(command, -1)
		for i := range args {
			args[i] = strings.Trim(args[i], `"`)
		}
		b.run(args...).wait(0)
		b.await("the examples' job to end, if they have one yet", func() bool {
			view, err := b.queue.View(t.Context(), "fifty")
			return view.Ended || errors.Is(err, dispatch.ErrNoJob)
		})
	}
	if len(ran) < 5 {
		t.Errorf("only these ran: %v", ran)
	}
}

const unusableProfiles = `
[profile.secure.tls]
server_ca_cert_path = "missing.pem"

[profile.keyed]
api_key = "none"
`

func TestBadUseAndNoServerAreSaidAtOnce(t *testing.T) {
	b := newTestbed(t)
	other := newTestbed(t).address
	b.write("bad", "1 1/2 0\n")
	b.write(".config/temporalio/temporal.toml", unusableProfiles)
	for _, c := range []struct {
		args   string
		status int
		note   string
	}{
		{args: "worker", status: 4, note: "no Temporal server answers at " + b.address},
		{args: "solve 867254301 --address " + other, status: 4, note: "no Temporal server answers at " + other},
		{args: "status a", status: 4, note: "temporal server start-dev"},
		{args: "cancel a", status: 4, note: "no Temporal server"},
		{args: "status a --profile none", status: 2, note: "unable to find profile none"},
		{args: "status a --profile secure", status: 2, note: "missing.pem"},
		{args: "status a --profile keyed", status: 4, note: "TEMPORAL_TLS=false"},
		{args: "solve bad", status: 2, note: "appears twice"},
		{args: "solve 867254301 --id a/2", status: 2, note: "cannot be a job's id"},
		{args: "solve 867254301 --attach a", status: 2, note: "takes no boards"},
		{args: "solve --attach a --goal first", status: 2, note: "--help"},
		{args: "solve 867254301 --cost tile --metric multi", status: 2, note: "one or the other"},
	} {
		p := b.run(strings.Fields(c.args)...)
		if output := p.wait(c.status); output != "" {
			t.Errorf("%s prints %s", c.args, output)
		}
		p.requireNote(c.note)
	}
}
