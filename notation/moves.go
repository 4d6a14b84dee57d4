package notation

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilestar/tilestar/puzzle"
)

// A Style is a way to write moves. Some name where the blank goes, and some where the tile goes.
type Style string

// The styles, shown for the blank going right twice and down once. The zero Style is BlankLetters.
const (
	BlankLetters Style = "blank"      // RRD
	BlankRuns    Style = "blank-runs" // R2D
	BlankWords   Style = "words"      // right right down
	TileLetters  Style = "tile"       // LLU
	TileRuns     Style = "tile-runs"  // L2U
	TileWords    Style = "tile-words" // left left up
	TileNumbers  Style = "numbers"    // 1 2 3, the tiles that move
)

// Styles returns every style.
func Styles() []Style {
	return []Style{BlankLetters, BlankRuns, BlankWords, TileLetters, TileRuns, TileWords, TileNumbers}
}

// NamesTile reports whether the style's directions are those of the tile.
func (s Style) NamesTile() bool { return s == TileLetters || s == TileRuns || s == TileWords }

// turn makes the blank's direction into the style's, or the style's into the blank's.
func (s Style) turn(m puzzle.Move) puzzle.Move {
	if s.NamesTile() {
		return m.Opposite()
	}
	return m
}

// Format returns moves from a start as text. Only [TileNumbers] looks at the start, and stops before a move that is illegal.
func (s Style) Format(start puzzle.Board, moves puzzle.Path) string {
	var text strings.Builder
	_ = s.Write(&text, start, moves) // a Builder cannot fail
	return text.String()
}

// Write is [Style.Format] in little memory, for solutions of millions of moves.
func (s Style) Write(w io.Writer, start puzzle.Board, moves puzzle.Path) error {
	out, gap := bufio.NewWriterSize(w, min(len(moves)+16, 4096)), "" // it keeps its first error for Flush
	word := func(text string) {
		_, _ = out.WriteString(gap)
		_, _ = out.WriteString(text)
		gap = " "
	}
	letter := func(m puzzle.Move) { _ = out.WriteByte("UDLR?"[min(s.turn(m), puzzle.Right+1)]) }
	switch s {
	case TileNumbers:
		for tile := range start.MovedTiles(moves) {
			word(strconv.Itoa(tile))
		}
	case BlankWords, TileWords:
		for _, m := range moves {
			word(s.turn(m).String())
		}
	case BlankRuns, TileRuns:
		for slide := range moves.Slides() {
			if letter(slide[0]); len(slide) > 1 {
				_, _ = out.WriteString(strconv.Itoa(len(slide)))
			}
		}
	default:
		for _, m := range moves {
			letter(m)
		}
	}
	return out.Flush()
}

// MaxMoves is the most moves that [Style.Parse] reads: twice what the largest square board needs.
const MaxMoves = 100_000_000

// Parse reads moves from a start. Letters, run lengths and words may be mixed, in
// either case, in lists or not; the style only says whose direction they name. Numbers
// alone are the tiles that move, in any style. Directions are not checked against the board.
func (s Style) Parse(start puzzle.Board, text string) (puzzle.Path, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.ContainsAny(text, "0123456789") && !strings.ContainsFunc(text, unicode.IsLetter) {
		return parseTiles(start, text)
	}
	moves := puzzle.Path{}
	for word := range strings.FieldsFuncSeq(text, isMoveGap) {
		if s == TileNumbers {
			return nil, fmt.Errorf("%s is not the number of a tile", quote(word))
		}
		for rest := word; rest != ""; {
			m, after, ok := cutDirection(rest)
			count, digits := 1, len(after)-len(strings.TrimLeft(after, "0123456789"))
			if digits > 0 {
				count, _ = strconv.Atoi(after[:min(digits, 9)])
			}
			switch {
			case !ok:
				return nil, fmt.Errorf("after %d moves, %s is not a move: write U, D, L or R, as in LLU, L2U or left left up", len(moves), quote(rest))
			case count < 1 || count >= puzzle.MaxCells || digits > 9:
				return nil, fmt.Errorf("after %d moves, %s repeats a move more or less often than any board allows", len(moves), quote(rest))
			case len(moves)+count > MaxMoves:
				return nil, fmt.Errorf("there are more moves than the limit of %d", MaxMoves)
			}
			for range count {
				moves = append(moves, s.turn(m))
			}
			rest = after[digits:]
		}
	}
	return moves, nil
}

func isMoveGap(c rune) bool { return isSeparator(c) || strings.ContainsRune(openers+closers+"/", c) }

// cutDirection takes a word such as "left", or else its first letter, from the start of text.
func cutDirection(text string) (m puzzle.Move, rest string, ok bool) {
	letter := strings.IndexByte("udlr", text[0]|0x20)
	if letter < 0 {
		return 0, "", false
	}
	m = puzzle.Move(letter)
	if word := m.String(); len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) {
		return m, text[len(word):], true
	}
	return m, text[1:], true
}

func parseTiles(start puzzle.Board, text string) (puzzle.Path, error) {
	if start.IsZero() {
		return nil, errors.New("the numbers of tiles need a board")
	}
	moves, shape, tiles, blank := puzzle.Path{}, start.Shape(), start.Tiles(), start.Blank()
	for word := range strings.FieldsFuncSeq(text, isMoveGap) {
		tile, err := strconv.Atoi(word)
		if err != nil || tile < 1 || tile >= len(tiles) {
			return nil, fmt.Errorf("move %d: %s is not a tile of this board", len(moves)+1, quote(word))
		}
		directions := []puzzle.Move{puzzle.Up, puzzle.Down, puzzle.Left, puzzle.Right}
		m := slices.IndexFunc(directions, func(m puzzle.Move) bool {
			from, ok := shape.Step(blank, m)
			return ok && tiles[from] == tile
		})
		if m < 0 {
			return moves, fmt.Errorf("move %d: tile %d %w", len(moves)+1, tile, ErrNotNextToBlank)
		}
		from, _ := shape.Step(blank, directions[m])
		tiles[blank], tiles[from], blank, moves = tile, 0, from, append(moves, directions[m])
	}
	return moves, nil
}

// ErrNotNextToBlank marks the error for the number of a tile that cannot move.
var ErrNotNextToBlank = errors.New("is not next to the blank")
