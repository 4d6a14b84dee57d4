package cli

// How scramble and apply print a board. Each of these formats can be read again as input.

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// A boardPrinter prints boards in one of the [boardFormats].
type boardPrinter struct {
	out     io.Writer
	format  format
	printed int // the boards so far
}

// print prints a problem's start. JSON and CSV also have its goal,
// and the length of its shortest solution if that is not nil.
func (p *boardPrinter) print(problem tilestar.Problem, length *int) error {
	var text string
	switch p.format {
	case jsonFormat:
		text = jsonLine(boardWithLength{BoardObject: api.BoardOf(problem), Length: length})
	case csvFormat:
		text = p.csvText(problem, length)
	case gridFormat:
		text = p.gridText(problem.Start)
	default:
		text = boardLine(problem.Start)
	}
	p.printed++
	_, err := io.WriteString(p.out, text)
	return err
}

type boardWithLength struct {
	api.BoardObject
	Length *int `json:"length,omitempty"`
}

func (p *boardPrinter) csvText(problem tilestar.Problem, length *int) string {
	shape := problem.Start.Shape()
	header := []string{"id", "rows", "cols", "start", "goal"}
	row := []string{
		spreadsheetText(problem.ID),
		strconv.Itoa(shape.Rows),
		strconv.Itoa(shape.Cols),
		flatList(problem.Start),
		flatList(problem.Goal),
	}
	if length != nil {
		header = append(header, "length")
		row = append(row, strconv.Itoa(*length))
	}
	var text strings.Builder
	if p.printed == 0 {
		writeCSVRow(&text, header)
	}
	writeCSVRow(&text, row)
	return text.String()
}

func (p *boardPrinter) gridText(board puzzle.Board) string {
	shape := board.Shape()
	if shape.Rows == 1 || shape.Cols == 1 { // As a grid, it would be read again as a flat list.
		return boardLine(board)
	}
	if p.printed > 0 {
		return "\n" + notation.Grid(board)
	}
	return notation.Grid(board)
}

// boardLine returns a board as one line. A single row ends with a slash, which tells it from a flat list.
func boardLine(board puzzle.Board) string {
	if board.Shape().Rows == 1 {
		return board.String() + "/\n"
	}
	return board.String() + "\n"
}

// flatList returns the tiles of a board with spaces between them.
func flatList(board puzzle.Board) string { return strings.Trim(notation.Vector(board), "[]") }

func jsonLine(object any) string {
	text, _ := json.Marshal(object) // Our objects hold only numbers and text, so this cannot fail.
	return printable(string(text)) + "\n"
}
