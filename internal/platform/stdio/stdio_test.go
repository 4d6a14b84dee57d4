//go:build !wasm

package stdio

import (
	"os"
	"strings"
	"testing"
)

func TestAClosedPipeIsRecognised(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	if _, err := writer.WriteString("text"); !IsClosedPipe(err) {
		t.Errorf("a write with no reader gives %v, which is not recognised", err)
	}
	writer.Close()
	if _, err := writer.WriteString("text"); IsClosedPipe(err) {
		t.Errorf("%v is taken for a reader that has gone", err)
	}
}

func TestOnlyATerminalHasAWidth(t *testing.T) {
	device, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for _, stream := range []any{device, &strings.Builder{}, nil} {
		if width := TerminalWidth(stream); width != 0 {
			t.Errorf("a %T has the width %d", stream, width)
		}
	}
}
