package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

const (
	maxBodyBytes = 256 << 10
	// Answers are held outside the limit on memory, so these keep them small.
	maxCells     = 2500
	maxSolutions = 1000
)

// A request is the fields of a JSON object, each as the text that its flag would have.
type request struct {
	fields  map[string]string
	notes   []string
	hasGoal bool  // in the text of its start
	err     error // the first
}

func readRequest(w http.ResponseWriter, r *http.Request) (*request, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, failure{http.StatusRequestEntityTooLarge, "the body is larger than the limit of 256 KiB"}
	} else if err != nil {
		return nil, failure{http.StatusRequestTimeout, "the body did not arrive in time"}
	}
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(body, &raw); err != nil {
		return nil, badRequest(`the body must be a JSON object such as {"start": "8 6 7/2 5 4/3 0 1"}: %v`, err)
	}
	q := &request{fields: map[string]string{}}
	for name, value := range raw {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		q.fields[strings.ReplaceAll(name, "-", "_")] = text
	}
	return q, nil
}

// takeText removes a field from a request and, unless it is absent or empty, gives it to read.
func (q *request) takeText(name string, read func(text string) error) {
	text := q.fields[name]
	delete(q.fields, name)
	if strings.TrimSpace(text) == "" || q.err != nil {
		return
	}
	if err := read(text); err != nil {
		q.err = badRequest("%s: %v", name, err)
	}
}

// take is takeText for a field that is parsed into a target.
func take[T any](q *request, name string, target *T, parse func(string) (T, error)) {
	q.takeText(name, func(text string) (err error) {
		*target, err = parse(text)
		return err
	})
}

func oneOf[Name ~string](names []Name) func(string) (Name, error) {
	return func(text string) (Name, error) { return option.Choice(names, text) }
}

// end returns the first error, or names a field that nothing took.
func (q *request) end() error {
	if left := slices.Sorted(maps.Keys(q.fields)); q.err == nil && left != nil {
		return badRequest("%.40q is not a field of this route", left[0])
	}
	return q.err
}

// options returns the search that a request asks for, within the server's limits.
func (s *Server) options(q *request) (o tilestar.Options) {
	for _, opt := range option.All {
		if !opt.IsLocal {
			q.takeText(strings.ReplaceAll(opt.Name, "-", "_"), func(text string) error { return opt.Set(&o, text) })
		}
	}
	o.MaxSolutions = min(o.MaxSolutions, maxSolutions)
	o.TimeLimit, o.NodeLimit = within(o.TimeLimit, s.limits.TimeLimit), within(o.NodeLimit, s.limits.NodeLimit)
	o.MemoryLimit = within(o.MemoryLimit, s.limits.MemoryLimit/int64(cap(s.slow.running)+2)) // the rest is for tables and quick tries
	return o
}

// within returns the lower of two limits, where 0 is none.
func within[T ~int64](wanted, limit T) T { return min(cmp.Or(wanted, limit), cmp.Or(limit, wanted)) }

func (q *request) shape() (shape puzzle.Shape) {
	take(q, "rows", &shape.Rows, strconv.Atoi)
	take(q, "cols", &shape.Cols, strconv.Atoi)
	take(q, "size", &shape, notation.ParseShape)
	if shape != (puzzle.Shape{}) && q.err == nil {
		q.checkShape(shape)
	}
	return shape
}

func (q *request) checkShape(shape puzzle.Shape) {
	if err := shape.Validate(); err != nil {
		q.err = badRequest("%v", err)
	} else if shape.Cells() > maxCells {
		q.err = badRequest("the server takes boards of up to %d cells, and %v has %d: use the command", maxCells, shape, shape.Cells())
	}
}

// goal takes the field that is a name or a board. It returns the zero Board if there is none.
func (q *request) goal(shape puzzle.Shape) (goal puzzle.Board) {
	take(q, "goal", &goal, func(text string) (puzzle.Board, error) { return option.Goal(text, shape) })
	return goal
}

// problem returns the one board of a request, with its goal.
func (q *request) problem() (p tilestar.Problem) {
	var start string
	reading := notation.Options{Shape: q.shape(), Note: func(text string) { q.notes = append(q.notes, text) }}
	take(q, "id", &p.ID, option.Text)
	take(q, "pairs", &reading.Pairs, strconv.ParseBool)
	if take(q, "start", &start, option.Text); q.err != nil {
		return p
	}
	for record := range notation.NewReader(strings.NewReader(start), reading).All() {
		if record.Err == nil && !p.Start.IsZero() {
			record.Err = errors.New(`one board is wanted, but there is a second; if that is the goal, label it "goal:" or set pairs`)
		}
		if record.Err != nil {
			q.err = badRequest("start: %v", record.Err)
			return p
		}
		p.Start, p.Goal, q.hasGoal = record.Start, record.Goal, !record.Goal.IsZero()
	}
	q.checkShape(p.Start.Shape())
	goal := q.goal(p.Start.Shape())
	if q.err == nil && !goal.IsZero() && !p.Goal.IsZero() && goal != p.Goal {
		q.err = badRequest("two different goals are given")
	}
	p.Goal = cmp.Or(goal, p.Goal)
	return p.WithDefaultGoal()
}
