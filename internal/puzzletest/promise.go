package puzzletest

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised compares what the product offers with a file of what it has promised. Each thing, such as
// a flag or a function, is one line. The test fails if a promised line is no longer offered. It also
// fails if an offered line is not in the file, unless TILESTAR_RECORD=1 is set, which adds it.
func Promised(t testing.TB, path string, offered []string) {
	t.Helper()
	text, _ := os.ReadFile(path) // if there is none, every line is new
	isLineEnd := func(c rune) bool { return c == '\n' || c == '\r' }
	promised := strings.FieldsFunc(string(text), isLineEnd)
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}

	all := slices.Concat(promised, offered)
	slices.Sort(all)
	all = slices.Compact(all)
	if os.Getenv("TILESTAR_RECORD") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range all {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new, and TILESTAR_RECORD=1 will promise it: %s", line)
		}
	}
}

// Fields returns a line for each field in some lines of JSON, with its path and its type.
// For the name "solve" and the text {"steps":[{"g":1}]}, the line is "solve .steps[].g number".
func Fields(t testing.TB, name, text string) (fields []string) {
	t.Helper()
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for _, item := range value {
				walk(path+"[]", item)
			}
		case float64:
			fields = append(fields, path+" number")
		default:
			fields = append(fields, fmt.Sprintf("%s %T", path, value))
		}
	}
	for line := range strings.Lines(text) {
		var value any
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%s: %v: %s", name, err, line)
		}
		walk(name+" ", value)
	}
	return fields
}
