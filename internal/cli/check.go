package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/internal/api/option"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

type checkFlags struct {
	boards   boardFlags
	moves    string
	steps    bool
	expanded []int64
	style    notation.Style
	format   format
	options  tilestar.Options
}

func (a *app) checkCommand() *cobra.Command {
	f := &checkFlags{format: textFormat, options: tilestar.Options{TimeLimit: api.CheckTime}}
	c := &cobra.Command{
		Use:   "check [START [GOAL]] [MOVES]",
		Short: "Say whether a board is solvable, or judge solutions",
		Long: `Say whether a board is solvable and why, or judge solutions.

Given moves, it says whether they are legal and reach the goal, how far they are
from shortest, and which were wasted. --moves also takes the numbers of tiles,
the boards on the way, or a file of any of these.

START may be a table with a column "moves", which is judged row by row, or the
output of mp1 or hw1.

Given someone's counts of expanded nodes, in --expanded or a column "expanded",
it names the conventions that give exactly those counts.

Exit status: 0 if each board is solvable and any moves or counts are right, 1 if
not, 2 for bad input, and 3 if a limit left some counts unexplained.`,
		Example: `  tilestar check "1 3 4/8 0 2/7 6 5" --goal snail
  tilestar check "0 1 2/4 5 3/7 8 6" RDURDD
  tilestar check "0 1 2/4 5 3/7 8 6" --moves L2U2 --notation tile --metric multi
  tilestar check "0 1/3 2 -> 1 0/3 2 -> 1 2/3 0" --steps --size 2x2
  tilestar check answers.csv --format csv
  tilestar check "7 2 4/5 0 6/8 3 1" --expanded 283 --algorithm astar`,
		RunE: func(c *cobra.Command, args []string) error { return a.runCheck(c, args, f) },
	}
	c.Flags().SortFlags = false
	c.Flags().StringVar(&f.moves, "moves", "", "the `MOVES` to judge, a file of them, or - for standard input")
	c.Flags().BoolVar(&f.steps, "steps", false, "the input is one solution, as the boards on its way")
	c.MarkFlagsMutuallyExclusive("moves", "steps")
	f.boards.add(c)
	c.MarkFlagsMutuallyExclusive("pairs", "steps")
	addNotationFlag(c, &f.style)
	choiceFlag(c, &f.format, "format", []format{textFormat, jsonFormat, csvFormat}, "the output")
	f.addCounts(c)
	addOptions(c, &f.options, option.Costs|option.AllLimits)
	return c
}

func (a *app) runCheck(c *cobra.Command, args []string, f *checkFlags) error {
	if err := a.completeOptions(c, &f.options); err != nil {
		return err
	}
	g := newGrader(a, f)
	defer g.close()

	if flag := flagForCounts(c); flag != "" {
		return g.checkCounts(args, flag)
	}
	if c.Flags().Changed("moves") {
		return g.checkMoves(args)
	}
	last := len(args) - 1
	endsWithMoves := last > 0 && !f.steps && (f.style.ListsTiles() || isMeantAsMoves(args[last]))
	if endsWithMoves {
		f.moves = args[last]
		return g.checkMoves(args[:last])
	}

	err := g.checkInput(args)
	wasRefused := err != nil || a.status == exitBadInput
	if wasRefused && len(args) == 2 {
		a.console.note("the second argument is read as the goal; " +
			"give the numbers of tiles, or a file of moves or of boards, with --moves")
	}
	return err
}

// isMeantAsMoves reports whether an argument is directions, even none or with a typo, and not a goal.
func isMeantAsMoves(argument string) bool {
	if argument == "" || looksLikeMoves(argument) {
		return true
	}
	_, statErr := os.Stat(argument)
	mayBeFile := statErr == nil || strings.Contains(argument, ".")
	if mayBeFile || hasCellsOfGoal(argument) || notation.IsGoalName(argument) {
		return false
	}
	return looksLikeMoves(argument[:1])
}

// openAnswers opens an input whose rows may have someone's moves or counts.
func (g *grader) openAnswers(args []string) (*input, error) {
	reading := g.flags.boards.reading
	reading.Answers = true
	return g.app.openInput(args, g.flags.boards.goal, reading)
}

// checkInput judges what the arguments name: one solution that has its own start, or else each board with any answer.
func (g *grader) checkInput(args []string) error {
	in, err := g.openAnswers(args)
	if err != nil {
		return err
	}
	defer in.close()
	if g.flags.steps || in.beginsReport() {
		return g.checkSteps(in)
	}

	first, records, stop := peek(in.records())
	defer stop()
	if g.asksAboutCount(first) {
		return g.explainCounts(in, records)
	}

	var chain boardChain
	for record := range records {
		s := api.SubmissionOf(record, g.flags.style, g.flags.options.Costs.Metric)
		s.Err = in.blame(s.Err)
		g.inTable = record.Answer.HasMoves
		if err := g.judge(s); err != nil {
			return err
		}
		chain.add(record)
	}
	if chain.isSolution() {
		g.app.console.note("the boards follow one another by moves; to judge them as a solution, add --steps")
	}
	return g.endTable()
}

// A boardChain notices a batch that is really the steps of a solution.
type boardChain struct {
	last          puzzle.Board
	boards, moves int
}

func (c *boardChain) add(record notation.Record) {
	if slide, _ := puzzle.Between(c.last, record.Start); len(slide) == 1 && !record.Answer.HasMoves {
		c.moves++
	}
	c.last = record.Start
	c.boards++
}

// isSolution allows for some wrong steps, since finding those is the reason to judge it.
func (c *boardChain) isSolution() bool { return c.moves > 1 && 2*c.moves >= c.boards }
