package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
)

func (a *app) compareCommand() *cobra.Command {
	options := tilestar.Options{TimeLimit: api.CompareTime}
	var boards boardFlags
	algorithms := api.ComparedAlgorithms()
	heuristics := api.ComparedHeuristics()
	form, means := textFormat, false
	c := &cobra.Command{
		Use:   "compare [START [GOAL]]",
		Short: "Run several algorithms and heuristics on the same boards",
		Long: `Run several algorithms and heuristics on the same boards, and print a table.

Each informed algorithm runs with each heuristic. Searches run one at a time, and
one that hits a limit is a row like any other. The column "branching" is the
effective branching factor. The text for several boards ends with the means.`,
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
			return a.compare(problems, options, api.Contenders(options, algorithms, heuristics), form, means)
		},
	}
	c.Flags().SortFlags = false
	listFlag(c, &algorithms, "algorithm", tilestar.Algorithms(), "the searches")
	listFlag(c, &heuristics, "heuristic", tilestar.Heuristics(), "the estimates")
	addOptions(c, &options, option.Search, "algorithm", "heuristic")
	boards.add(c)
	choiceFlag(c, &form, "format", []format{textFormat, csvFormat}, "the output")
	c.Flags().BoolVar(&means, "means", false, "print only the means, a row for each search")
	addOptions(c, &options, option.Costs|option.AllLimits)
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
		if problems, cells = append(problems, p), cells+p.Start.Shape().Cells(); cells > api.MaxComparedCells {
			return nil, badInput("a comparison takes boards of up to %d cells in all", api.MaxComparedCells)
		}
	}
	return problems, nil
}

func (a *app) compare(problems []tilestar.Problem, shared tilestar.Options, contenders []tilestar.Options, form format, onlyMeans bool) error {
	shared.Weight = 0
	ctx, solver, err := a.newSolver(shared)
	if err != nil {
		return err
	}
	defer solver.close()
	runs, total := 0, len(problems)*len(contenders)
	show := func(p tilestar.Progress) {
		if p.Task != "" {
			return // the solver that they share shows the work on tables
		}
		a.console.progress(float64(runs)/float64(total), func() string { return fmt.Sprintf("search %d of %d, %s nodes", runs+1, total, nodes(p.Expanded)) })
	}
	for i := range contenders {
		contenders[i].Progress = show
	}

	t := table{out: a.console, columns: comparisonColumns(problems), csv: form == csvFormat, hidden: only(shared.Costs.IsLength(), "cost")}
	scores := make([]score, len(contenders))
	for r, err := range solver.Compare(ctx, problems, contenders) {
		if err != nil {
			return inputError{err}
		}
		contender := runs % len(contenders)
		if r.Status == tilestar.Invalid || r.Status == tilestar.Unsolvable && contender == 0 {
			a.console.note(fmt.Sprintf("board %s is %s: %v", r.ID, r.Status, withHint(r.Reason)))
		}
		if r.Status == tilestar.Unsolvable {
			a.status = max(a.status, exitUnsolvable)
		}
		r.Heuristic = cmp.Or(r.Heuristic, contenders[contender].Heuristic)
		if scores[contender].add(r); !onlyMeans {
			t.print(comparisonRow(r))
		}
		if err := a.console.failure(); err != nil {
			return err
		}
		show(tilestar.Progress{Expanded: r.Expanded})
		runs++
	}

	if runs > 0 && (onlyMeans || len(problems) > 1 && !t.csv) {
		fmt.Fprint(a.console, only(!onlyMeans, "\nMeans of the boards that each search solved:\n"))
		t.columns, t.rows = meanColumns, 0
		for i, s := range scores {
			t.print(s.row(contenders[i]))
		}
	}
	return context.Cause(ctx)
}
