package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilestar/tilestar/puzzle"
)

// MaxMoves is the most moves that [Style.Parse] reads: twice what the largest square board needs.
const MaxMoves = 100_000_000

// ErrNotNextToBlank marks the error for the number of a tile that cannot move.
var ErrNotNextToBlank = errors.New("is not next to the blank")

var errTooManyMoves = fmt.Errorf("there are more moves than the limit of %d", MaxMoves)

var arrowsToLetters = strings.NewReplacer("↑", "U", "↓", "D", "←", "L", "→", "R")

// Parse reads moves from a start. Letters, run lengths and words may be mixed, in
// either case, in lists or not; the style only says whose direction they name. Numbers
// alone are the tiles that move, in any style, and arrows alone are directions. Directions are not checked against the board.
func (s Style) Parse(start puzzle.Board, text string) (puzzle.Path, error) {
	return s.With(puzzle.Classes{}).Parse(start, text)
}

// Parse is [Style.Parse] with the labels of the tiles in place of their numbers.
func (s LabelledStyle) Parse(start puzzle.Board, text string) (puzzle.Path, error) {
	if hasOnlyNumbers(text) || s.Style.ListsTiles() && s.Classes.HasLabels() {
		return s.parseTiles(start, text)
	}
	if !strings.ContainsFunc(text, unicode.IsLetter) { // Between letters, "→" only parts them.
		text = arrowsToLetters.Replace(text)
	}
	text = strings.TrimSuffix(strings.TrimSpace(text), ".")
	moves := puzzle.Path{}
	for word := range strings.FieldsFuncSeq(text, isBetweenDirections) {
		if s.Style.ListsTiles() {
			return nil, fmt.Errorf("%s is not the number of a tile", quote(word))
		}
		for word != "" {
			r, rest, err := cutRun(word)
			if err != nil {
				return nil, fmt.Errorf("after %s, %w", counted(len(moves), "move"), err)
			}
			if len(moves)+r.count > MaxMoves {
				return nil, errTooManyMoves
			}
			for range r.count {
				moves = append(moves, s.Style.turn(r.direction))
			}
			word = rest
		}
	}
	if hasPrime(text) {
		return nil, errors.New("a move with a prime, such as R', is not read: write the direction that is meant, as U, D, L or R")
	}
	return moves, nil
}

// hasPrime reports whether an apostrophe follows a move and closes no quotation.
// A cuber means the opposite move by it, so it must not be passed over as a quote is.
func hasPrime(text string) bool {
	isQuoted := false
	var previous rune
	for _, c := range text {
		if c == '\'' || c == '‘' || c == '’' || c == '`' {
			followsMove := unicode.IsLetter(previous) || isDigit(previous)
			if followsMove && !isQuoted {
				return true
			}
			isQuoted = !isQuoted
		}
		previous = c
	}
	return false
}

func hasOnlyNumbers(text string) bool {
	return strings.ContainsAny(text, digitChars) && !strings.ContainsFunc(text, unicode.IsLetter)
}

func isBetweenMoves(c rune) bool { return isFiller(c) || strings.ContainsRune(openers+closers+"/", c) }

// isBetweenDirections also holds for the arrows of "up -> left". Among numbers, a dash could be a sign.
func isBetweenDirections(c rune) bool { return isBetweenMoves(c) || strings.ContainsRune("->→", c) }

// A run is some moves in one direction.
type run struct {
	direction puzzle.Move
	count     int
}

// cutRun takes a direction, and the count after it if there is one, from the start of text.
func cutRun(text string) (r run, rest string, err error) {
	direction, rest, ok := cutDirection(text)
	if !ok {
		return run{}, "", fmt.Errorf("%s is not a move: write U, D, L or R, as in LLU, L2U or left left up", quote(text))
	}
	if rest == "" || !isDigit(rune(rest[0])) {
		return run{direction: direction, count: 1}, rest, nil
	}
	after := strings.TrimLeft(rest, digitChars)
	count, err := strconv.Atoi(rest[:len(rest)-len(after)])
	if err != nil || count < 1 || count >= puzzle.MaxCells {
		return run{}, "", fmt.Errorf("%s repeats a move more or less often than any board allows", quote(text))
	}
	return run{direction: direction, count: count}, after, nil
}

// cutDirection takes a word such as "left", or else its first letter, from the start of text.
func cutDirection(text string) (m puzzle.Move, rest string, ok bool) {
	const lowerCaseBit = 0x20
	letter := strings.IndexByte("udlr", text[0]|lowerCaseBit)
	if letter < 0 {
		return 0, "", false
	}
	m = puzzle.Move(letter)
	word := m.String()
	if len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) {
		return m, text[len(word):], true
	}
	return m, text[1:], true
}
