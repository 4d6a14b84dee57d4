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
