package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/platform/stdio"
	"github.com/tilestar/tilestar/internal/platform/store"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

// A source is where boards come from: a file, standard input or an argument itself.
type source struct {
	io.Reader
	name  string // for messages; empty if it is not a file
	close func() error
}

func (a *app) open(argument string) (source, error) {
	keepOpen := func() error { return nil }
	if argument == "-" {
		return source{a.stdin, "", keepOpen}, nil
	}
	file, err := os.Open(argument)
	if err == nil {
		if info, err := file.Stat(); err == nil && info.IsDir() {
			_ = file.Close() // it was only opened
			return source{}, badInput("%s is a folder: name a file of boards", argument)
		}
		return source{file, argument, file.Close}, nil
	}
	if looksLikePath(argument) {
		return source{}, badInput("cannot read %s: %v", argument, store.Cause(err))
	}
	return source{strings.NewReader(argument), "", keepOpen}, nil
}

// looksLikePath reports whether an argument is more of a name than a list of numbers.
func looksLikePath(argument string) bool {
	numbers := strings.FieldsFunc(argument, func(c rune) bool { return !unicode.IsDigit(c) })
	if strings.ContainsAny(argument, " \t\n,") && len(numbers) > 2 {
		return false
	}
	if len(numbers) > 0 && strings.Trim(argument, "0123456789xXbB_*-/ ") == "" { // digits, and a mark for the blank
		return false
	}
	return strings.ContainsFunc(argument, func(c rune) bool { return unicode.IsLetter(c) || c == '.' })
}

func (s source) blame(err error) error {
	if s.name == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

// An input is the problems that a command's arguments name.
type input struct {
	source
	options notation.Options
	goals   []*goalSpec
}

// openInput reads the arguments [START [GOAL]]. More than two are boards typed without quotes.
func (a *app) openInput(args []string, goalFlag string, options notation.Options) (_ *input, err error) {
	switch {
	case len(args) > 2:
		args = []string{strings.Join(args, " ")}
	case len(args) == 0 && stdio.TerminalWidth(a.stdin) > 0:
		return nil, badInput(`give a board or a file, as in: tilestar solve "8 6 7/2 5 4/3 0 1"`)
	case len(args) == 0:
		args = []string{"-"}
	}
	in := &input{options: options}
	in.options.Note = a.console.note
	for _, argument := range append(slices.Clone(args[1:]), goalFlag) {
		if argument == "" {
			continue
		}
		if argument == "-" && args[0] == "-" {
			return nil, badInput("the start and the goal cannot both be standard input: use --pairs")
		}
		goal, err := a.readGoal(argument)
		if err != nil {
			return nil, err
		}
		if in.goals = append(in.goals, goal); in.options.Shape == (puzzle.Shape{}) {
			in.options.Shape = goal.oblong()
		}
	}
	in.source, err = a.open(args[0])
	return in, err
}

// problems yields each board with its goal, or with what is wrong with it.
func (in *input) problems() iter.Seq2[tilestar.Problem, error] {
	return func(yield func(tilestar.Problem, error) bool) {
		for record := range notation.NewReader(in, in.options).All() {
			p, err := tilestar.Problem{ID: record.ID, Start: record.Start, Goal: record.Goal}, record.Err
			if err == nil {
				err = in.setGoal(&p, record.Line)
			}
			if !yield(p, in.blame(err)) {
				return
			}
		}
	}
}

var errTwoGoals = errors.New("two different goals are given")

func (in *input) setGoal(p *tilestar.Problem, line int) error {
	for _, spec := range in.goals {
		goal, err := spec.board(p.Start.Shape())
		if err == nil && !p.Goal.IsZero() && p.Goal != goal {
			err = fmt.Errorf("%w: %s and %s", errTwoGoals, describeGoal(p.Goal), describeGoal(goal))
		}
		if err != nil && in.name != "" {
			err = fmt.Errorf("line %d: %w", line, err)
		}
		if err != nil {
			return err
		}
		p.Goal = goal
	}
	return nil
}

// goodProblems reports each bad board, and yields the others with their goals.
func (a *app) goodProblems(in *input) iter.Seq[tilestar.Problem] {
	return func(yield func(tilestar.Problem) bool) {
		for p, err := range in.problems() {
			if err != nil {
				a.console.fail(err.Error())
				a.status = exitBadInput
			} else if !yield(p.WithDefaultGoal()) {
				return
			}
		}
	}
}

// readProblem reads arguments that name exactly one problem.
func (a *app) readProblem(args []string, goal string, options notation.Options) (only tilestar.Problem, err error) {
	in, err := a.openInput(args, goal, options)
	if err != nil {
		return only, err
	}
	defer in.close()
	for p, err := range in.problems() {
		if err != nil {
			return p, inputError{err}
		}
		if !only.Start.IsZero() {
			return p, inputError{in.blame(errors.New(`one board is wanted here, but there is a second: give it alone, or use "solve" for a file of them`))}
		}
		only = p
	}
	return only, nil
}
