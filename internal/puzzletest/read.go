package puzzletest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/puzzle"
)

// Board reads a board such as "1 2/3 0".
func Board(t testing.TB, text string) puzzle.Board {
	t.Helper()
	return Shaped(t, strings.Count(text, "/")+1, strings.ReplaceAll(text, "/", " "))
}

// Shaped reads a flat list as a board with the given number of rows.
func Shaped(t testing.TB, rows int, text string) puzzle.Board {
	t.Helper()
	var tiles []int
	for field := range strings.FieldsSeq(text) {
		tiles = append(tiles, Number(t, field))
	}
	board, err := puzzle.New(puzzle.Shape{Rows: rows, Cols: len(tiles) / rows}, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// Number reads a whole number.
func Number(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Table returns the rows of a tab-separated file. A row maps the names in the file's header
// to its fields. Lines that begin with # are comments.
func Table(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if names == nil {
			names = fields
			continue
		}
		row := map[string]string{}
		for i, field := range fields {
			row[names[i]] = field
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}

// Public returns the path of a public data set, or skips the test if those sets are not at hand.
func Public(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("TILESTAR_TESTDATA")
	if dir == "" {
		t.Skip("set TILESTAR_TESTDATA to a folder with the public data sets")
	}
	return filepath.Join(dir, name)
}
