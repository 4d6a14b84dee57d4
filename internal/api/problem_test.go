package api

import (
	"testing"

	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func TestAPlainBoardIsWhatTheReaderMakesOfIt(t *testing.T) {
	for entry, want := range map[string]bool{
		`{"start": [1, 2, 0, 3], "rows": 2, "cols": 2}`:                       true,
		`{"cols": 2, "rows": 2, "start": [1, 2, null, 3]}`:                    true,
		`{"start": [1, 2, 4, 3], "rows": 2, "cols": 2}`:                       false,
		`{"start": [1, 2, 0, 3], "rows": 1, "cols": 4}`:                       false,
		`{"start": [1, 2, 0, 3], "rows": 2, "id": 2}`:                         false,
		`{"start": [1, 2, 0, 3], "rows": 2, "cols": 2, "goal": [0, 1, 2, 3]}`: false,
		`"1 2/0 3"`: false,
	} {
		reader := boardReader{options: notation.Options{Shape: puzzle.Shape{Rows: 2, Cols: 2}}}
		board, isPlain := reader.plainBoard([]byte(entry))
		if isPlain != want || isPlain && board != reader.only(entry).Start {
			t.Errorf("%s gives %v and %t", entry, board, isPlain)
		}
	}
}
