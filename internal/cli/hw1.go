package cli

import (
	"bufio"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/internal/report/course"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (a *app) hw1Command() *cobra.Command {
	options := tilestar.Options{Algorithm: tilestar.AStar, PathNodes: true, TimeLimit: defaultTime}
	var trace traceFlags
	c := &cobra.Command{
		Use:   "hw1 START GOAL",
		Short: "The seventeen-tile assignment: A* with misplaced tiles on 6 rows of 3",
		Long: `The seventeen-tile assignment: A* with misplaced tiles on 6 rows of 3.

START and GOAL are vectors of 18 numbers, row by row, with 0 for the blank.
Quotes and brackets are optional. The report shows each state on the path, and
counts the nodes added to the open and the closed list.`,
		Example: "  tilestar hw1 [1 13 3 5 6 9 11 0 8 12 14 10 7 16 15 4 17 2] [1 13 3 5 6 9 11 14 8 12 16 10 7 17 15 0 4 2]",
		Args:    arguments(1, math.MaxInt, "the start and the goal"),
		RunE: func(c *cobra.Command, args []string) error {
			if err := a.completeOptions(c, &options); err != nil {
				return err
			}
			if options.Heuristic == "" && options.Algorithm.Informed() {
				options.Heuristic = tilestar.Misplaced
			}
			if options.Costs.Metric == puzzle.MultiTile {
				return badInput("hw1 counts single moves, so --metric multi is not supported: use solve")
			}
			options.Trace = trace.printer(a.console, notation.BlankLetters)
			return a.hw1(args, options)
		},
	}
	c.Flags().SortFlags = false
	bestFirst := slices.DeleteFunc(tilestar.Algorithms(), func(a tilestar.Algorithm) bool { return !a.BestFirst() })
	choiceFlag(c, &options.Algorithm, "algorithm", bestFirst, "the search")
	addOptions(c, &options, option.Search|option.Proof|option.Costs|option.AllLimits, "algorithm")
	trace.add(c)
	c.Flags().Lookup("metric").Hidden = true
	c.Flags().Lookup("weight").Usage = "weighted astar: at most W times the shortest length"
	c.Flags().Lookup("heuristic").Usage = "the estimate: " + option.Join(tilestar.Heuristics(), ", ")
	c.Flags().Lookup("heuristic").DefValue = string(tilestar.Misplaced)
	return c
}

func (a *app) hw1(args []string, options tilestar.Options) error {
	problem, err := a.readProblem(args, "", notation.Options{Shape: course.SeventeenShape})
	if err != nil {
		return err
	}
	if problem.Goal.IsZero() {
		return badInput("the goal is missing: give two vectors of 18 numbers, the start and then the goal")
	}

	ctx, solver, err := a.newSolver(options)
	if err != nil {
		return err
	}
	defer solver.close()
	result, err := solver.Solve(ctx, problem)
	if result.Status != "" {
		out := bufio.NewWriter(a.console)
		course.WriteSeventeen(out, result)
		out.Flush() // the console keeps any error
	}
	if err != nil {
		return err
	}
	solver.tally.add(result)
	a.conclude(solver.tally, options, ctx.Err() != nil)
	return nil
}
