package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/apitest"
	"github.com/tilestar/tilestar/internal/puzzletest"
)

const hopeless = `"start": "35 34 33 32 31 30/29 28 27 26 25 24/23 22 21 20 19 18/17 16 15 14 13 12/11 10 9 8 7 6/5 4 3 1 2 0", "optimal": true`

func newService(t *testing.T) *Service {
	service, err := New(Config{Limits: tilestar.Options{MemoryLimit: 256 << 20}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(service.Close)
	return service
}

// A conversation is a client of [Service.ServeLines].
type conversation struct {
	t       *testing.T
	input   io.WriteCloser
	answers *json.Decoder
}

func converse(t *testing.T) *conversation {
	service := newService(t)
	input, toInput := io.Pipe()
	fromOutput, output := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		output.CloseWithError(service.ServeLines(t.Context(), input, output))
	}()
	t.Cleanup(func() {
		toInput.Close()
		fromOutput.Close()
		<-ended
	})
	return &conversation{t: t, input: toInput, answers: json.NewDecoder(bufio.NewReader(fromOutput))}
}

// say does not wait for the line to be read, since the session may be waiting to write.
func (c *conversation) say(format string, args ...any) {
	go fmt.Fprintf(c.input, format+"\n", args...)
}

func (c *conversation) next() (line apitest.Object) {
	c.t.Helper()
	if err := c.answers.Decode(&line); err != nil {
		c.t.Fatal(err)
	}
	return line
}

// until returns the lines up to one that has any of some keys.
func (c *conversation) until(keys ...string) (lines []apitest.Object) {
	c.t.Helper()
	for {
		line := c.next()
		lines = append(lines, line)
		for _, key := range keys {
			if line[key] != nil {
				return lines
			}
		}
	}
}

func (c *conversation) end() apitest.Object {
	c.t.Helper()
	lines := c.until("result", "error")
	return lines[len(lines)-1]
}

func TestTheListOfRequests(t *testing.T) {
	c := converse(t)
	apitest.Run(t, func(_ *testing.T, method string, params []byte) []apitest.Object {
		c.say(`{"id": 1, "method": %q, "params": %s}`, method, params)
		return c.until("result", "error")
	})
}

func TestABadLineCostsOnlyItself(t *testing.T) {
	c := converse(t)
	for line, want := range map[string]string{
		"solve 1 2/0 3": "<nil> bad_input",
		`{"id": 2, "method": "solve", "start": "1 2/0 3"}`: "2 bad_input",
		`{"id": "a", "method": "shuffle"}`:                 "a unknown_method",
		`{"id": 3, "method": "solve", "params": [1]}`:      "3 bad_input",
		`{"id": 4, "method": "catalog"} {}`:                "4 bad_input",
		strings.Repeat("[", MaxLineBytes+1):                "<nil> bad_input",
	} {
		c.say("%s", line)
		if got := c.next(); fmt.Sprint(got["id"], " ", got["kind"]) != want || got["error"] == nil {
			t.Errorf("%.60s gives %v, want %s", line, got, want)
		}
	}
	c.say("\r\n" + `{"id": 5, "method": "solve", "params": {"start": "1 2/0 3"}}` + "\r")
	if got := c.next(); got["id"] != 5.0 || got["result"] == nil {
		t.Errorf("after them, a good line gives %v", got)
	}
}

func TestOthersAreAnsweredDuringASearchAndCancellingGivesItsBest(t *testing.T) {
	c := converse(t)
	c.say(`{"id": "long", "method": "watch", "params": {%s}}`, hopeless)
	c.until("improved")
	c.say(`{"id": "long", "method": "catalog"}`)
	if got := c.end(); got["id"] != nil || got["kind"] != string(BadInput) {
		t.Errorf("an id that is in use gives %v", got)
	}
	c.say(`{"id": "short", "method": "hint", "params": {"start": "1 2/0 3"}}`)
	if got := c.end(); got["id"] != "short" {
		t.Errorf("got %v", got)
	}
	c.say(`{"id": "long", "method": "cancel"}`)
	result, _ := c.end()["result"].(apitest.Object)
	if result["status"] != "stopped" || result["moves"] == nil {
		t.Errorf("got %v", result)
	}
}

func TestAtTheEndOfInputEasyRequestsAreAnsweredAndEndlessOnesCancelled(t *testing.T) {
	input := fmt.Sprintf(`{"id": 0, "method": "solve", "params": {%s}}`+"\n", hopeless)
	input += strings.Repeat(`{"method": "solve", "params": {"start": "1 2/0 3"}}`+"\n", 50)
	var output bytes.Buffer
	if err := newService(t).ServeLines(t.Context(), strings.NewReader(strings.TrimSpace(input)), &output); err != nil {
		t.Fatal(err)
	}
	if text := output.String(); strings.Count(text, `"status":"solved"`) != 50 || strings.Count(text, "interrupted") != 1 {
		t.Errorf("got %s", text)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestALostClientEndsTheSession(t *testing.T) {
	input, toInput := io.Pipe()
	defer toInput.Close()
	go fmt.Fprintf(toInput, `{"id": 0, "method": "watch", "params": {%s}}`+"\n", hopeless)
	if err := newService(t).ServeLines(t.Context(), input, brokenWriter{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// misplaced answers a query with the tiles that are out of place. Counting the blank too overestimates.
func misplaced(query apitest.Object, countsBlank bool) []byte {
	var values []int
	for _, board := range query["boards"].([]any) {
		count := 0
		for cell, tile := range board.([]any) {
			if tile != query["goal"].([]any)[cell] && (tile != 0.0 || countsBlank) {
				count++
			}
		}
		values = append(values, count)
	}
	text, _ := json.Marshal(values)
	return text
}

// withHeuristic answers the queries of a request, and returns its last line.
func (c *conversation) withHeuristic(method, params string, answer func(query apitest.Object) []byte) apitest.Object {
	c.say(`{"id": 1, "method": %q, "params": {%s}}`, method, params)
	for {
		lines := c.until("estimate", "result", "error")
		last := lines[len(lines)-1]
		query, isQuery := last["estimate"].(apitest.Object)
		if !isQuery {
			return last
		}
		c.say(`{"id": 1, "method": "estimates", "params": {"values": %s}}`, answer(query))
	}
}

func TestAClientsHeuristicSearchesAsTheBuiltInOneDoes(t *testing.T) {
	start := puzzletest.Board(t, "4 1 3/7 0 6/5 2 8")
	want, _ := tilestar.Solve(t.Context(), tilestar.Problem{Start: start}, tilestar.Options{Algorithm: tilestar.AStar, Heuristic: tilestar.Misplaced})
	c := converse(t)
	for _, isAdmissible := range []bool{true, false} {
		params := fmt.Sprintf(`"start": %q, "algorithm": "astar", "heuristic": "custom", "admissible": %t`, start, isAdmissible)
		line := c.withHeuristic("solve", params, func(q apitest.Object) []byte { return misplaced(q, false) })
		got, _ := line["result"].(apitest.Object)
		if got["moves"] != want.Moves.String() || got["expanded"] != float64(want.Expanded) || got["optimal"] != isAdmissible {
			t.Errorf("got %v, want %+v", line, want)
		}
	}
}

func TestBadEstimatesGiveNoResult(t *testing.T) {
	c := converse(t)
	for _, values := range []string{"[]", `["one"]`, "[1.5]"} {
		params := `"start": "4 1 3/7 0 6/5 2 8", "algorithm": "astar", "heuristic": "custom", "admissible": true`
		if got := c.withHeuristic("solve", params, func(apitest.Object) []byte { return []byte(values) }); got["kind"] != string(BadInput) {
			t.Errorf("%s gives %v", values, got)
		}
	}
}

func TestAClientsHeuristicIsChecked(t *testing.T) {
	c := converse(t)
	for _, countsBlank := range []bool{true, false} {
		line := c.withHeuristic("check_heuristic", `"size": "2x2"`, func(q apitest.Object) []byte { return misplaced(q, countsBlank) })
		report, _ := line["result"].(apitest.Object)
		flaw, _ := report["overestimate"].(apitest.Object)
		isOneMoveOut := flaw["estimate"] == 2.0 && flaw["cost"] == 1.0
		if report == nil || isOneMoveOut != countsBlank || (report["inconsistency"] != nil) != countsBlank {
			t.Errorf("counting the blank is %t, and gives %v", countsBlank, line)
		}
	}
}
