package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/puzzle"
)

// ParseShape reads ROWSxCOLS, such as "6x3".
func ParseShape(text string) (puzzle.Shape, error) {
	rowsText, colsText, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(rowsText))
	cols, colsErr := strconv.Atoi(strings.TrimSpace(colsText))
	if rowsErr != nil || colsErr != nil {
		return puzzle.Shape{}, fmt.Errorf("%s is not a size: write ROWSxCOLS, such as 6x3", quote(text))
	}
	shape := puzzle.Shape{Rows: rows, Cols: cols}
	return shape, shape.Validate()
}

// quote shows a piece of the input in a message: short, and with no control characters.
func quote(text string) string {
	const longest = 24
	if runes := []rune(text); len(runes) > longest {
		return strconv.Quote(string(runes[:longest])) + "..."
	}
	return strconv.Quote(text)
}
