package cli

// The moves that commands are given.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func addNotationFlag(c *cobra.Command, style *notation.Style) {
	*style = notation.BlankLetters
	choiceFlag(c, style, "notation", notation.Styles(), "how moves are written")
}

// looksLikeMoves reports whether an argument is directions, and so cannot be a board or a goal.
func looksLikeMoves(argument string) bool {
	moves, err := notation.BlankLetters.Parse(puzzle.Board{}, argument)
	return err == nil && len(moves) > 0
}

// readMoves reads an argument that is moves, a file of them, or "-" for standard input. If a tile is named that cannot
// move, it returns the moves before that, and [notation.ErrNotNextToBlank]. Any other error is an [inputError].
func (a *app) readMoves(argument string, style notation.Style, p tilestar.Problem) (puzzle.Path, error) {
	text, err := a.readMovesText(argument)
	if err != nil {
		return nil, badInput("the moves: %v", err)
	}
	moves, err := style.With(p.Classes).Parse(p.Start, text)
	a.noteIfTileNumbers(text, moves, style)
	if err != nil && !errors.Is(err, notation.ErrNotNextToBlank) {
		return nil, badInput("the moves: %v", err)
	}
	return moves, err
}

// readSolution is readMoves for a solution in any form, such as the boards on its way.
func (a *app) readSolution(argument string, p tilestar.Problem, style notation.Style, metric puzzle.Metric) (notation.Solution, error) {
	text, err := a.readMovesText(argument)
	if err != nil {
		return notation.Solution{}, badInput("the moves: %v", err)
	}
	answer, err := notation.ReadSolution(text, notation.SolutionOptions{Start: p.Start, Classes: p.Classes, Style: style, Metric: metric})
	if err != nil {
		return notation.Solution{}, badInput("the moves: %v", err)
	}
	if !answer.IsBoards {
		a.noteIfTileNumbers(text, answer.Moves, style)
	}
	return answer, nil
}

func (a *app) noteIfTileNumbers(text string, moves puzzle.Path, style notation.Style) {
	wereNumbers := len(moves) > 0 && strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter)
	if wereNumbers && !style.ListsTiles() {
		a.console.note("the moves are read as the numbers of the tiles that slide")
	}
}

// decodedText returns UTF-8 for text that may begin with a byte-order mark.
func decodedText(r io.Reader) io.Reader {
	return transform.NewReader(r, xunicode.BOMOverride(transform.Nop))
}

func (a *app) readMovesText(argument string) (string, error) {
	var from io.Reader = strings.NewReader(argument)
	if argument == "-" {
		from = a.stdin
	} else if !looksLikeMoves(argument) {
		if file, err := os.Open(argument); err == nil {
			defer file.Close()
			from = file
		}
	}
	text, err := io.ReadAll(io.LimitReader(decodedText(from), notation.MaxMoves+1))
	if err == nil && len(text) > notation.MaxMoves {
		return "", fmt.Errorf("they are longer than the limit of %d bytes", notation.MaxMoves)
	}
	return string(text), err
}

// adviceOnNotation is adviceIfOppositesWork for an answer that does not solve its problem as it is read.
func adviceOnNotation(style notation.Style, p tilestar.Problem, answer notation.Solution) string {
	reachGoal := func(moves puzzle.Path) bool {
		end, _ := p.Start.Apply(moves...)
		return p.IsGoal(end)
	}
	if answer.IsBoards || answer.SaysUnsolvable || reachGoal(answer.Moves) {
		return ""
	}
	return adviceIfOppositesWork(style, answer.Moves, reachGoal)
}

// adviceIfOppositesWork is for a user who seems to have mixed up the move of the blank with that of the tile.
// It is empty for any other.
func adviceIfOppositesWork(style notation.Style, moves puzzle.Path, work func(puzzle.Path) bool) string {
	opposites := make(puzzle.Path, len(moves))
	for i, m := range moves {
		opposites[i] = m.Opposite()
	}
	switch {
	case !work(opposites):
		return ""
	case style.NamesTile():
		return "the moves work if they name where the blank goes: try --notation blank"
	}
	return "the moves work if they name where the tile goes: try --notation tile"
}
