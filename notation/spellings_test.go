package notation

// Boards spelled in many ways, for the property tests.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

// cells are the rows of a board as text, so that a test can edit them.
type cells [][]string

func cellsOf(board puzzle.Board, blank string) (rows cells) {
	for tiles := range slices.Chunk(board.Tiles(), board.Shape().Cols) {
		var row []string
		for _, tile := range tiles {
			if tile == 0 {
				row = append(row, blank)
			} else {
				row = append(row, strconv.Itoa(tile))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// join puts each row in a format such as "[%s]".
func (c cells) join(betweenCells, rowFormat, betweenRows string) string {
	var rows []string
	for _, row := range c {
		rows = append(rows, fmt.Sprintf(rowFormat, strings.Join(row, betweenCells)))
	}
	return strings.Join(rows, betweenRows)
}

func (c cells) flat(between string) string { return c.join(between, "%s", between) }

func (c cells) grid(between string) string { return c.join(between, "%s", "\n") }

func (c cells) nested(brackets, betweenRows string) string {
	return brackets[:1] + c.join(", ", brackets[:1]+"%s"+brackets[1:], betweenRows) + brackets[1:]
}

// A form is one way to write a file of boards.
type form struct {
	name   string
	isFlat bool // It takes only squares.
	top    func(boards int, shape puzzle.Shape) string
	board  func(c cells, number int, shape puzzle.Shape) string
	bottom string
	// hasOtherNumbers is for a form with numbers that are no tiles.
	hasOtherNumbers bool
}

// each makes a form in which a board is put in a format, with its number for any "#".
func each(name, format string, spell func(cells) string) form {
	board := func(c cells, number int, _ puzzle.Shape) string {
		return fmt.Sprintf(strings.ReplaceAll(format, "#", strconv.Itoa(number)), spell(c))
	}
	return form{name: name, board: board, hasOtherNumbers: strings.ContainsAny(format, "#"+digitChars)}
}

func (f form) flat() form {
	f.isFlat = true
	return f
}

func (f form) under(top string) form {
	f.top = func(int, puzzle.Shape) string { return top }
	return f
}

func (f form) over(bottom string) form {
	f.bottom = bottom
	return f
}

func (f form) counted() form {
	f.top = func(boards int, _ puzzle.Shape) string { return fmt.Sprintln(boards) }
	f.hasOtherNumbers = true
	return f
}

func (f form) sized() form {
	unsized := f.board
	f.board = func(c cells, number int, shape puzzle.Shape) string {
		if shape.Rows == shape.Cols {
			return fmt.Sprintln(shape.Rows) + unsized(c, number, shape)
		}
		return fmt.Sprintln(shape.Rows, shape.Cols) + unsized(c, number, shape)
	}
	f.hasOtherNumbers = true
	return f
}

func (f form) underCellNames(format, after string) form {
	f.top = func(_ int, shape puzzle.Shape) (header string) {
		for cell := range shape.Cells() {
			header += fmt.Sprintf(format, cell)
		}
		return header + after
	}
	return f
}

func spaced(c cells) string     { return c.flat(" ") }
func commas(c cells) string     { return c.flat(",") }
func slashed(c cells) string    { return c.join(" ", "%s", "/") }
func spacedGrid(c cells) string { return c.grid(" ") }
func python(c cells) string     { return c.nested("[]", ", ") }

var forms = []form{
	each("slashes", "%s\n", slashed),
	each("flat", "%s\n", spaced).flat(),
	each("commas", "%s\n", commas).flat(),
	each("tuple", "(%s)\n", commas).flat(),
	each("column", "%s\n\n", func(c cells) string { return c.flat("\n") }).flat(),
	each("indexed", "# %s\n", spaced).flat(),
	each("index and length", "# %s 3#\n", spaced).flat().under("id tiles length\n"),
	each("list and length", "[%s] 3#\n", commas).flat(),
	each("counted", "%s\n", spaced).flat().counted(),
	each("sized list", "%s\n", spaced).sized(),
	each("grid", "%s\n\n", spacedGrid),
	each("titled grid", "%s\n\n", spacedGrid).under("My boards\n"),
	each("labelled grids", "Puzzle #:\n%s\n", spacedGrid),
	each("commented grid", "%s\n\n", func(c cells) string { return c.join(" ", "%s // a row", "\n") }),
	each("sized grid", "%s\n", spacedGrid).sized(),
	each("counted grid", "\n%s\n", spacedGrid).counted(),
	each("counted and sized grid", "%s\n", spacedGrid).sized().counted(),
	each("spreadsheet", "%s\n\n", func(c cells) string { return c.grid(",") }),
	each("semicolons", "%s\n\n", func(c cells) string { return c.grid(";") }),
	each("tabs", "%s\n\n", func(c cells) string { return c.grid("\t") }),
	each("bars", "%s\n\n", func(c cells) string { return c.grid("|") }),
	each("box", "+-----+\n%s\n+-----+\n\n", func(c cells) string { return c.join(" | ", "| %s |", "\n") }),
	each("MATLAB", "[%s]\n", func(c cells) string { return c.join(" ", "%s", "; ") }),
	each("Python", "%s\n", python),
	each("Python over lines", "board = %s\n", func(c cells) string { return c.nested("[]", ",\n    ") }),
	each("open bracket", "tiles = [\n%s\n]\n", func(c cells) string { return c.join(", ", "  [%s],", "\n") }),
	each("annotated", "board: list[list[int]] = %s\n", python),
	each("NumPy", "array(%s, dtype=uint8)\n", python),
	each("Java", "int[][] a# = new int[][] %s;\n", func(c cells) string { return c.nested("{}", ", ") }),
	each("Prolog", "board([%s]).\n", commas).flat(),
	each("list of boards", "  %s,\n", python).under("boards = [\n  [[1, 2], [3, 0]],\n  [[1, 2], [3, 0]],\n").over("]\n"),
	each("table", "a,%s\n", slashed).under("id,start\n"),
	each("table by content", "bfs;\"%s\";4#\n", python).under("Method;State;Visited\n"),
	each("cells of lines", "\"%s\",hard\n", spacedGrid).under("start,remark\n"),
	each("named cell columns", "%s,3#\n", commas).flat().underCellNames("t%d,", "steps\n"),
	each("numbered cell columns", "%s,3#\n", commas).flat().underCellNames("%d,", "steps\n"),
	each("JSON lines", `{"start": "%s", "depth": 3#}`+"\n", slashed),
}

// A sample is a file of boards in some form, before it is written.
type sample struct {
	form    form
	boards  []puzzle.Board
	cells   []cells
	lineEnd string
	mark    string // before the text
}

func pick[T any](source *rand.Rand, choices ...T) T { return choices[source.IntN(len(choices))] }

func newSample(source *rand.Rand, boards int) sample {
	s := sample{form: pick(source, forms...), lineEnd: pick(source, "\n", "\r\n"), mark: pick(source, "", "", "\ufeff")}
	shape := puzzle.Shape{Rows: 3 + source.IntN(2), Cols: 3 + source.IntN(3)}
	if s.form.isFlat {
		shape.Cols = shape.Rows
	}
	blank := pick(source, "0", "0", "0", "_", "x", "-1")
	goal, _ := pick(source, puzzle.Goals()...).Board(shape)
	for range boards {
		// Boards near a goal are the hard ones: their first rows are boards too.
		board := puzzletest.Walk(source, goal, pick(source, 3, 10, 60))
		s.boards = append(s.boards, board)
		s.cells = append(s.cells, cellsOf(board, blank))
	}
	return s
}

func (s sample) text() string {
	shape := s.boards[0].Shape()
	text := s.mark
	if s.form.top != nil {
		text += s.form.top(len(s.boards), shape)
	}
	for i, c := range s.cells {
		text += s.form.board(c, i+1, shape)
	}
	return strings.ReplaceAll(text+s.form.bottom, "\n", s.lineEnd)
}

// read returns the records of the sample's own boards, and the notes.
func (s sample) read() (records []Record, notes []string) {
	records, notes = readAll(s.text(), Options{})
	const boardsInTop = 2
	if s.form.name == "list of boards" && len(records) > boardsInTop {
		records = records[boardsInTop:]
	}
	return records, notes
}

// An edit is a slip in one board.
type edit struct {
	name  string
	cause string // what the message must hold
}

// slip makes one edit to a cell of a board. The cell is a tile, but not the largest,
// since a board without that may rightly be a smaller one.
func (s *sample) slip(source *rand.Rand, i int) edit {
	board := s.boards[i]
	shape := board.Shape()
	tile := 1 + source.IntN(shape.Cells()-2)
	cell := slices.Index(board.Tiles(), tile)
	row := &s.cells[i][cell/shape.Cols]
	col := cell % shape.Cols
	missing := fmt.Sprintf("tile %d is missing", tile)
	kind := source.IntN(6)
	if s.form.name == "column" && (kind == 4 || kind == 2 && cell == 0) {
		kind = 3 // On a line of its own, a # is a comment, and a first word is a title.
	}
	if s.form.isFlat && kind == 4 && cell == 0 {
		kind = 3 // At the start of a flat list, a # comments it out.
	}
	switch kind {
	case 0:
		other := 1 + tile%(shape.Cells()-2)
		(*row)[col] = strconv.Itoa(other)
		return edit{name: "repeat", cause: fmt.Sprintf("tile %d appears twice and %s", other, missing)}
	case 1:
		(*row)[col] = "77"
		return edit{name: "too large", cause: "77 is not a tile"}
	case 2:
		word := pick(source, "n/a", "NaN", "?", "2.5", "five", "#REF!", "l2")
		(*row)[col] = word
		return edit{name: "word", cause: strconv.Quote(word) + " is not a tile"}
	case 3:
		*row = slices.Delete(*row, col, col+1)
		return edit{name: "delete", cause: missing}
	case 4:
		(*row)[col] = "#"
		return edit{name: "wall", cause: `"#"`}
	}
	*row = slices.Insert(*row, col, strconv.Itoa(tile))
	return edit{name: "insert"}
}
