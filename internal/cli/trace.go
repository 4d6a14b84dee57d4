package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
)

// A trace shows this many entries of a list.
const tracedEntries = 40

type traceFlags struct {
	on    bool
	steps int64
}

func (f *traceFlags) add(c *cobra.Command) {
	f.steps = 1000
	c.PreRunE = func(*cobra.Command, []string) error {
		if c.Flags().Changed("trace-steps") && !f.on {
			return badInput("--trace-steps goes with --trace")
		}
		return nil
	}
	c.Flags().BoolVar(&f.on, "trace", false, "print each step of a textbook search, with its open and closed lists")
	parsedFlag(c, &f.steps, "trace-steps", "N", option.Count, "the most steps that --trace prints; 0 is all (default 1000)")
}

// printer returns the function that prints a trace, or nil if none is wanted.
func (f *traceFlags) printer(c *console, style notation.Style) func(tilestar.TraceStep) bool {
	if !f.on {
		return nil
	}
	priorities := map[int64]float64{}
	return func(s tilestar.TraceStep) bool {
		var text strings.Builder
		if s.Number == 1 {
			fmt.Fprintln(&text, legend(style), "The open list shows each node's priority, and the least is taken next.")
		}
		if s.Taken.ParentID == 0 && (s.Number > 1 || s.Bound > 0) {
			clear(priorities)
			fmt.Fprintf(&text, "\nIteration with bound %g\n", s.Bound)
		}
		fmt.Fprintf(&text, "\nStep %d: take %s\n", s.Number, describeNode(s.Taken))
		if s.IsGoal {
			fmt.Fprintln(&text, "  it is the goal")
		}
		for _, n := range s.Children {
			fate := string(n.Fate)
			switch n.Fate {
			case tilestar.Duplicate:
				fate = "seen before, so dropped"
			case tilestar.Reopened:
				fate = fmt.Sprintf("a cheaper path, so opened in place of #%d", n.Replaces)
			}
			if fmt.Fprintf(&text, "  %s gives %s: %s\n", style.Format(s.Taken.Board, n.Moves), describeNode(n), fate); n.Fate != tilestar.Duplicate {
				priorities[n.ID] = n.Priority
			}
		}
		var open, closed []string
		for _, id := range s.Open[:min(len(s.Open), tracedEntries)] {
			open = append(open, fmt.Sprintf("#%d(%g)", id, priorities[id]))
		}
		if more := len(s.Open) - len(open); more > 0 {
			open = append(open, fmt.Sprintf("and %d more", more))
		}
		if more := len(s.Closed) - tracedEntries; more > 0 {
			closed, s.Closed = []string{fmt.Sprintf("%d earlier, then", more)}, s.Closed[more:]
		}
		for _, id := range s.Closed {
			closed = append(closed, fmt.Sprintf("#%d", id))
		}
		fmt.Fprintf(&text, "  open:   [%s]\n  closed: [%s]\n", strings.Join(open, " "), strings.Join(closed, " "))

		cut := int64(s.Number) == f.steps && !s.IsGoal
		if s.IsGoal || cut {
			fmt.Fprintln(&text)
		}
		_, err := c.Write([]byte(text.String()))
		if cut {
			c.note(fmt.Sprintf("the trace ends after %d steps, and the search goes on; --trace-steps shows more", f.steps))
		}
		return err == nil && !cut
	}
}

func describeNode(n tilestar.TraceNode) string {
	return fmt.Sprintf("#%d  %v  g=%d h=%d f=%d", n.ID, n.Board, n.G, n.H, n.G+n.H)
}
