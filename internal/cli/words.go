package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/puzzle"
)

// costWords are how the output speaks of a solution under some costs.
type costWords struct {
	least  string
	none   string // before a lower bound
	unit   string // of that bound, if it has one
	amount func(length, cost int) string
}

func wordsFor(costs puzzle.Costs) costWords {
	switch {
	case costs.ByTile():
		return costWords{"cheapest", "no solution costs less than", "", func(length, cost int) string {
			return fmt.Sprintf("%s at a cost of %d", plural(length, "move"), cost)
		}}
	case costs.Metric == puzzle.MultiTile:
		return costWords{"shortest", "no solution is shorter than", "slide", func(length, cost int) string {
			return fmt.Sprintf("%s (%s)", plural(cost, "slide"), plural(length, "single move"))
		}}
	}
	return costWords{"shortest", "no solution is shorter than", "move", func(length, _ int) string { return plural(length, "move") }}
}

func (w costWords) bound(cost int) string {
	if w.unit == "" {
		return fmt.Sprintf("%s %d", w.none, cost)
	}
	return w.none + " " + plural(cost, w.unit)
}

func heading(p tilestar.Problem) string {
	return fmt.Sprintf("Board %s: %v, goal %s", printable(p.ID), p.Start.Shape(), describeGoal(p.Goal))
}

// describeGoal names a standard goal, and spells out any goal that is not both standard and large.
func describeGoal(goal puzzle.Board) string {
	const mostCells = 36
	for _, name := range puzzle.Goals() {
		if standard, _ := name.Board(goal.Shape()); standard == goal && goal.Shape().Cells() > mostCells {
			return string(name)
		} else if standard == goal {
			return fmt.Sprintf("%s (%v)", name, goal)
		}
	}
	return goal.String()
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func nodes(count int64) string {
	return strings.TrimSpace(humanize.SIWithDigits(float64(count), 1, ""))
}

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

// only returns a value as text if it applies, and else nothing.
func only(applies bool, value any) string {
	if applies {
		return fmt.Sprint(value)
	}
	return ""
}

// limitFlag returns the name of the flag whose limit stopped a search, if one did.
func limitFlag(reason error) string {
	if errors.Is(reason, memory.ErrSystem) {
		return "" // A higher --memory would not help.
	}
	limits := []error{tilestar.ErrTimeLimit, tilestar.ErrNodeLimit, tilestar.ErrMemoryLimit}
	return []string{"", "time", "nodes", "memory"}[1+slices.IndexFunc(limits, func(limit error) bool { return errors.Is(reason, limit) })]
}
