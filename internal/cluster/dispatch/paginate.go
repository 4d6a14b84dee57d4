package dispatch

import (
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/puzzle"
)

// The limits of a job.
const (
	MaxBoards  = 100_000
	MaxCells   = 100
	maxIDBytes = 1000
)

// A page's boards take about this much with their results, which is where Temporal begins to warn of a payload.
const pageBytes = 256 << 10

// A byte of a user's text takes at most this many in JSON.
const escaped = 6

// Paginate puts a batch on pages. A problem that comes with an error is kept as an invalid board.
func Paginate(problems iter.Seq2[tilestar.Problem, error], costs puzzle.Costs) (pages []*Page, err error) {
	count, room := 0, 0
	for p, err := range problems {
		if count++; count > MaxBoards {
			return nil, fmt.Errorf("a job has at most %d boards: split the file", MaxBoards)
		}
		b := newBoard(p, count, err)
		shape := b.Start.Shape()
		size := 400 + escaped*(len(b.ID)+len(b.Invalid)) + shape.Cells()*(6+2*(shape.Rows+shape.Cols))
		if room -= size; room < 0 {
			pages, room = append(pages, &Page{Version: Version, Costs: costs}), pageBytes-size
		}
		page := pages[len(pages)-1]
		page.Boards = append(page.Boards, b)
	}
	if count == 0 {
		return nil, errors.New("there is no board in the input")
	}
	for _, page := range pages {
		page.JobBoards = count
	}
	return pages, nil
}

func newBoard(p tilestar.Problem, position int, err error) Board {
	p = p.WithDefaultGoal()
	b, shape := Board{ID: p.ID}, p.Start.Shape()
	if len(b.ID) > maxIDBytes {
		b.ID, err = "", fmt.Errorf("the id of board %d is longer than %d bytes", position, maxIDBytes)
	}
	if b.ID == "" {
		b.ID = strconv.Itoa(position)
	}
	if err == nil && shape.Cells() > MaxCells {
		err = fmt.Errorf("a cluster takes boards of up to %d cells, and board %s has %d: use tilestar solve", MaxCells, b.ID, shape.Cells())
	}
	if err == nil {
		err = puzzle.Check(p.Start, p.Goal)
	}
	if _, unsolvable := errors.AsType[*puzzle.UnsolvableError](err); err != nil && !unsolvable {
		b.Invalid = err.Error()
	} else {
		b.Problem = Problem{p.Start, p.Goal}
	}
	b.Done = err != nil
	return b
}
