package memory

import (
	"bytes"
	"testing"
)

func TestASpoolGivesBackEachText(t *testing.T) {
	var spool Spool
	defer spool.Free()
	texts := map[Span][]byte{{}: nil}
	for i, size := range []int{0, 1, spoolBlock - 1, 1, 3 * spoolBlock, 0, 1000} {
		text := bytes.Repeat([]byte{byte(i)}, size)
		span, err := spool.Add(text)
		if err != nil {
			t.Fatal(err)
		}
		texts[span] = text
	}
	for span, want := range texts {
		if got := spool.Text(span); !bytes.Equal(got, want) {
			t.Errorf("%+v has %d bytes, or other ones than the %d that were added", span, len(got), len(want))
		}
	}
}
