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

func TestABatchAsksForMoreBoardsUntilThereAreNone(t *testing.T) {
	c := converse(t)
	for last, isComplete := range map[string]bool{`{"boards": []}`: true, `{"boards": 5}`: false} {
		c.say(`{"id": 1, "method": "batch", "params": {"boards": [], "more": true}}`)
		c.until("more")
		c.say(`{"id": 1, "method": "boards", "params": {"boards": ["1 2/4 3"]}}`)
		lines := append(c.until("more", "item"), c.until("more", "item")...)
		if text := fmt.Sprint(lines); !strings.Contains(text, "moves:R") || !strings.Contains(text, "largest number") {
			t.Errorf("the item lacks its moves or its note: %s", text)
		}
		c.say(`{"id": 1, "method": "boards", "params": %s}`, last)
		if end, _ := c.end()["result"].(apitest.Object); end["count"] != 1.0 || end["complete"] != isComplete {
			t.Errorf("%s gives %v", last, end)
		}
	}
}
