package cli

// The moves that check and apply are given.

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func addNotationFlag(c *cobra.Command, style *notation.Style) {
	*style = notation.BlankLetters
	choiceFlag(c, style, "notation", notation.Styles(), "how moves are written")
}

// legend says what a move means in a style.
func legend(style notation.Style) string {
	switch {
	case style == notation.TileNumbers:
		return "A move is the number of the tile that slides."
	case style.NamesTile():
		return "A move names where the tile goes: U up, D down, L left, R right."
	}
	return "A move names where the blank goes: U up, D down, L left, R right."
}

// looksLikeMoves reports whether an argument is directions, and so cannot be a board or a goal.
func looksLikeMoves(argument string) bool {
	moves, err := notation.BlankLetters.Parse(puzzle.Board{}, argument)
	return err == nil && len(moves) > 0
}

// readMoves reads an argument that is moves, a file of them, or "-" for standard input.
func (a *app) readMoves(argument string, style notation.Style, start puzzle.Board) (puzzle.Path, error) {
	var from io.Reader = strings.NewReader(argument)
	if argument == "-" {
		from = a.stdin
	} else if file, err := os.Open(argument); err == nil && !looksLikeMoves(argument) {
		defer file.Close()
		from = file
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(from, xunicode.BOMOverride(transform.Nop)), notation.MaxMoves+1))
	if err == nil && len(text) > notation.MaxMoves {
		err = fmt.Errorf("they are longer than the limit of %d bytes", notation.MaxMoves)
	}
	if err != nil {
		return nil, badInput("the moves: %v", err)
	}
	moves, err := style.Parse(start, string(text))
	if style != notation.TileNumbers && len(moves) > 0 && !strings.ContainsFunc(string(text), unicode.IsLetter) {
		a.console.note("the moves are read as the numbers of the tiles that slide")
	}
	if err != nil && !errors.Is(err, notation.ErrNotNextToBlank) {
		return nil, badInput("the moves: %v", err)
	}
	return moves, err
}

// noteOpposite says so if moves that failed would work under the opposite convention.
func (a *app) noteOpposite(style notation.Style, moves puzzle.Path, works func(puzzle.Path) bool) {
	opposite := moves.Reversed()
	slices.Reverse(opposite)
	switch {
	case !works(opposite):
	case style.NamesTile():
		a.console.note("the moves work if they name where the blank goes: try --notation blank")
	default:
		a.console.note("the moves work if they name where the tile goes: try --notation tile")
	}
}
