// Package apitest has one list of requests and answers, which every way into package api is tested against.
//
// Each entry of requests.json has a name, a method and its params, and then what must come of them:
//
//   - error: text that the refusal has; or
//   - result: fields that the reply has, with these values. For null, any value will do.
//   - items: the same for each event "item", in order.
//   - event: a kind of event of which there is at least one.
package apitest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

//go:embed requests.json
var requests []byte

// An Object is a JSON object.
type Object = map[string]any

type entry struct {
	Name, Method string
	Params       json.RawMessage
	Error        string
	Result       Object
	Items        []Object
	Event        string
}

// A Transport sends a request, and returns the lines of its answer. The last has the key "result" or "error".
type Transport func(t *testing.T, method string, params []byte) []Object

// Run sends each request of the list, and checks its answer.
func Run(t *testing.T, send Transport) {
	var entries []entry
	if err := json.Unmarshal(requests, &entries); err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		t.Run(e.Name, func(t *testing.T) { e.check(t, send(t, e.Method, e.Params)) })
	}
}

func (e entry) check(t *testing.T, lines []Object) {
	last := lines[len(lines)-1]
	if e.Error != "" {
		if text, _ := last["error"].(string); !strings.Contains(text, e.Error) {
			t.Errorf("got %v, want an error with %q", last, e.Error)
		}
		return
	}
	checkFields(t, last["result"], e.Result)

	var items []any
	for _, line := range lines {
		if line["item"] != nil {
			items = append(items, line["item"])
		}
	}
	if len(items) != len(e.Items) {
		t.Fatalf("got the items %v, want %v", items, e.Items)
	}
	for i, want := range e.Items {
		checkFields(t, items[i], want)
	}
	if e.Event != "" && !slices.ContainsFunc(lines, func(line Object) bool { return line[e.Event] != nil }) {
		t.Errorf("there is no event %q", e.Event)
	}
}

func checkFields(t *testing.T, got any, want Object) {
	object, _ := got.(Object)
	for name, value := range want {
		if object[name] == nil || value != nil && !reflect.DeepEqual(object[name], value) {
			t.Errorf("%s is %v, want %v, in %.400s", name, object[name], value, fmt.Sprint(got))
		}
	}
}
