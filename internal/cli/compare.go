package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
)

// A comparison keeps all its boards and rows.
const mostComparedCells = 1 << 18

func (a *app) compareCommand() *cobra.Command {
	var options tilestar.Options
	var boards boardFlags
	algorithms := []tilestar.Algorithm{tilestar.BreadthFirst, tilestar.Greedy, tilestar.AStar, tilestar.IDAStar}
	heuristics := []tilestar.Heuristic{tilestar.Misplaced, tilestar.Manhattan, tilestar.LinearConflict}
	form := textFormat
	c := &cobra.Command{
		Use:   "compare [START [GOAL]]",
		Short: "Run several algorithms and heuristics on the same boards",
		Long: `Run several algorithms and heuristics on the same boards, and print a table.

Each informed algorithm runs with each heuristic. Searches run one at a time, and
one that hits a limit is a row like any other. The column "branching" is the
effective branching factor.`,
		Example: `  tilestar compare "7 2 4/5 0 6/8 3 1"
  tilestar compare "7 2 4/5 0 6/8 3 1" --algorithm astar,ucs --heuristic manhattan,pdb --format csv`,
		RunE: func(c *cobra.Command, args []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			problems, err := a.readAll(args, boards)
			if err != nil {
				return err
			}
			var contenders []tilestar.Options
			for _, options.Algorithm = range algorithms {
				options.Heuristic = ""
				if !options.Algorithm.Informed() || options.Algorithm == tilestar.Auto {
					contenders = append(contenders, options)
					continue
				}
				for _, options.Heuristic = range heuristics {
					contenders = append(contenders, options)
				}
			}
			return a.compare(problems, contenders, form)
		},
	}
	c.Flags().SortFlags = false
	listFlag(c, &algorithms, "algorithm", tilestar.Algorithms(), "the searches")
	listFlag(c, &heuristics, "heuristic", tilestar.Heuristics(), "the estimates")
	boards.add(c)
	choiceFlag(c, &form, "format", []format{textFormat, csvFormat}, "the output")
	addCostFlags(c, &options.Costs)
	addLimitFlags(c, &options, 5*time.Second)
	return c
}

// readAll returns the good boards of the input, and reports the bad ones.
func (a *app) readAll(args []string, boards boardFlags) (problems []tilestar.Problem, err error) {
	in, err := a.openInput(args, boards.goal, boards.reading)
	if err != nil {
		return nil, err
	}
	defer in.close()
	cells := 0
	for p := range a.goodProblems(in) {
		if problems, cells = append(problems, p), cells+p.Start.Shape().Cells(); cells > mostComparedCells {
			return nil, badInput("a comparison takes boards of up to %d cells in all", mostComparedCells)
		}
	}
	return problems, nil
}

func (a *app) compare(problems []tilestar.Problem, contenders []tilestar.Options, form format) error {
	ctx, stop := interruptible()
	defer stop()
	byBoard, runs, total := make([][][]string, len(problems)), 0, len(problems)*len(contenders)
	show := func(p tilestar.Progress) {
		if p.Task != "" {
			a.console.task(p.Task, p.Done)
			return
		}
		a.console.progress(float64(runs)/float64(total), func() string {
			return fmt.Sprintf("search %d of %d, %s nodes", min(runs+1, total), total, nodes(p.Expanded))
		})
	}
	for i := range contenders {
		contenders[i].Progress = show
	}
	limitHeap(contenders[0].Memory)
	for r, err := range tilestar.Compare(ctx, problems, contenders) {
		if err != nil {
			return inputError{err}
		}
		board := runs % len(problems)
		if r.Reason != nil && r.Status != tilestar.Stopped && (runs == board || r.Status == tilestar.Invalid) {
			a.console.note(fmt.Sprintf("board %s is %s: %v", r.ID, r.Status, withHint(r.Reason)))
		}
		if r.Status == tilestar.Unsolvable {
			a.status = max(a.status, exitUnsolvable)
		}
		r.Heuristic = cmp.Or(r.Heuristic, contenders[runs/len(problems)].Heuristic)
		byBoard[board], runs = append(byBoard[board], comparisonRow(r)), runs+1
		show(tilestar.Progress{Expanded: r.Expanded})
	}
	if runs == 0 {
		return nil
	}

	rows := slices.Insert(slices.Concat(byBoard...), 0, []string{
		"id", "algorithm", "heuristic", "status", "length", "cost", "optimal", "expanded", "generated", "peak_open", "branching", "seconds",
	})
	if form == csvFormat {
		return cmp.Or(csv.NewWriter(a.console).WriteAll(rows), context.Cause(ctx))
	}
	out := tabwriter.NewWriter(a.console, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		if contenders[0].Costs.IsLength() {
			row = slices.Delete(row, 5, 6)
		}
		for i := range row {
			row[i] = cmp.Or(row[i], "-")
		}
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return cmp.Or(out.Flush(), context.Cause(ctx))
}

func comparisonRow(r tilestar.Result) []string {
	only := func(applies bool, value any) string {
		if applies {
			return fmt.Sprint(value)
		}
		return ""
	}
	status, solved := string(r.Status), r.Status == tilestar.Solved
	for limit, name := range map[error]string{tilestar.ErrTimeLimit: "time", tilestar.ErrNodeLimit: "nodes", tilestar.ErrMemoryLimit: "memory"} {
		status += only(errors.Is(r.Reason, limit), " ("+name+")")
	}
	return []string{
		spreadsheetText(r.ID), string(r.Algorithm), string(r.Heuristic), status, only(solved, len(r.Moves)), only(solved, r.Cost),
		fmt.Sprint(r.Optimal), fmt.Sprint(r.Expanded), fmt.Sprint(r.Generated), only(r.Algorithm.BestFirst(), r.PeakOpen),
		only(r.Branching() > 0, strconv.FormatFloat(r.Branching(), 'f', 3, 64)), strconv.FormatFloat(r.Elapsed.Seconds(), 'f', 6, 64),
	}
}
