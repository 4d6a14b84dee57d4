package cli

// How scramble and apply print a board. The reader takes all of these back.

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const gridFormat format = "grid"

func boardFormats() []format { return []format{textFormat, gridFormat, jsonFormat, csvFormat} }

func flat(b puzzle.Board) string { return strings.Trim(notation.Vector(b), "[]") }

func jsonLine(object any) string {
	text, _ := json.Marshal(object) // it holds only numbers and text
	return printable(string(text)) + "\n"
}

// writeBoard includes the length of the shortest solution, if that is given and the format has room for it.
func writeBoard(form format, p tilestar.Problem, length *int, first bool) (text string) {
	switch shape := p.Start.Shape(); form {
	case jsonFormat:
		return jsonLine(struct {
			api.BoardObject
			Length *int `json:"length,omitempty"`
		}{api.BoardOf(p), length})
	case csvFormat:
		header := []string{"id", "rows", "cols", "start", "goal"}
		row := []string{spreadsheetText(p.ID), strconv.Itoa(shape.Rows), strconv.Itoa(shape.Cols), flat(p.Start), flat(p.Goal)}
		if length != nil {
			header, row = append(header, "length"), append(row, strconv.Itoa(*length))
		}
		var lines strings.Builder
		writeCSV(&lines, header, row, first)
		return lines.String()
	case gridFormat:
		if min(shape.Rows, shape.Cols) == 1 { // which would read back as a flat list
			break
		}
		if !first {
			text = "\n"
		}
		return text + notation.Grid(p.Start)
	}
	if p.Start.Shape().Rows == 1 {
		return p.Start.String() + "/\n"
	}
	return p.Start.String() + "\n"
}
