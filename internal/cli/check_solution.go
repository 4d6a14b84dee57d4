package cli

// How check reads one solution: beside its board, or as the whole input.

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// checkMoves reads one problem and the solution that the flags name, and judges that.
func (g *grader) checkMoves(args []string) error {
	a, f := g.app, g.flags
	boardIsPiped := len(args) == 0 || args[0] == "-"
	if boardIsPiped && f.moves == "-" {
		return badInput("the board and the moves cannot both be standard input; for a solution that has its start, use --steps")
	}
	problem, err := a.readProblem(args, f.boards.goal, f.boards.reading)
	if err != nil {
		if len(args) == 0 {
			a.console.note("for a solution that has its start, use --steps in place of --moves")
		}
		return err
	}
	answer, err := a.readSolution(f.moves, problem, f.style, f.options.Costs.Metric)
	if err != nil {
		return err
	}
	return g.judgeSolution(problem, answer)
}

// checkSteps judges an input that is one solution, from its first board.
func (g *grader) checkSteps(in *input) error {
	text, err := io.ReadAll(io.LimitReader(in, notation.MaxStepsBytes+1))
	if err != nil {
		return inputError{in.blame(err)}
	}
	options := notation.SolutionOptions{Shape: in.options.Shape, Style: g.flags.style, Metric: g.flags.options.Costs.Metric}
	answer, err := notation.ReadSolution(string(text), options)
	if errors.Is(err, notation.ErrNoShape) {
		g.app.console.note("give the shape with --size, or the start with START --moves FILE")
	}
	if err != nil {
		return inputError{in.blame(err)}
	}
	record := notation.Record{Line: 1, Start: answer.Start}
	if err := in.setGoal(&record); err != nil {
		return inputError{in.blame(err)}
	}
	return g.judgeSolution(tilestar.Problem{ID: "1", Goal: record.Goal, Classes: record.Classes}, answer)
}

func (g *grader) judgeSolution(problem tilestar.Problem, answer notation.Solution) error {
	s, note := api.SubmissionFor(problem, answer)
	if note != "" {
		g.app.console.note(note)
	}
	if err := g.judge(s); err != nil {
		return err
	}
	g.app.noteIfOtherStandardGoal(problem, s)
	return nil
}

// noteIfOtherStandardGoal is for a user who gave no goal with a problem, and whose moves miss the default one.
func (a *app) noteIfOtherStandardGoal(given tilestar.Problem, s api.Submission) {
	hasDefaultGoal := cmp.Or(given.Goal, s.Answer.Goal).IsZero() && s.Classes.IsZero()
	if !hasDefaultGoal || len(s.Answer.Moves) == 0 {
		return
	}
	end, err := s.Start.Apply(s.Answer.Moves...)
	if err != nil || end == s.Goal {
		return
	}
	for _, name := range puzzle.Goals() {
		if standard, err := name.Board(end.Shape()); err == nil && standard == end {
			a.console.note("the moves end at another standard goal: try --goal " + string(name))
			return
		}
	}
}

var twoNumbers = regexp.MustCompile(`\d\W+\d|\d{3}`)

// beginsReport looks at the first lines of the input, and leaves them to be read again. It
// waits for no line after one that may be a board, so that a pipe of boards gets its answers as it goes.
func (in *input) beginsReport() (isReport bool) {
	const mostBytes = 4096
	rest := decodedText(in.Reader)
	var seen strings.Builder
	lines := bufio.NewScanner(io.TeeReader(io.LimitReader(rest, mostBytes), &seen))
	for lines.Scan() {
		isReport = slices.ContainsFunc(strings.Split(lines.Text(), "\r"), notation.BeginsReport)
		if isReport || twoNumbers.MatchString(lines.Text()) {
			break
		}
	}
	in.Reader = io.MultiReader(strings.NewReader(seen.String()), rest)
	return isReport
}
