package notation

import (
	"slices"
	"strings"
	"testing"

	"github.com/tilestar/tilestar/internal/puzzletest"
	"github.com/tilestar/tilestar/puzzle"
)

func TestMovesAsCommunitiesWriteThem(t *testing.T) {
	rows := puzzletest.Table(t, "testdata/moves.tsv")
	for i, row := range rows {
		style := BlankLetters
		if strings.HasPrefix(row["notation"], "TILE") {
			style = TileLetters
		}
		moves, err := style.Parse(puzzletest.Board(t, row["start"]), row["text"])
		mayBeRefused := i >= len(rows)-2 // The last two forms need not be read.
		if mayBeRefused && err != nil {
			continue
		}
		if moves.String() != row["blank_moves"] {
			t.Errorf("%s reads as %v (%v)", row["text"], moves, err)
		}
	}
}

func TestAClosingQuoteIsNoPrime(t *testing.T) {
	for _, text := range []string{"'R R D'", "['R2','D']", "‘right’ ‘right’ ‘down’", "`RRD`"} {
		if moves, err := BlankLetters.Parse(puzzle.Board{}, text); moves.String() != "RRD" {
			t.Errorf("%s reads as %v (%v)", text, moves, err)
		}
	}
}

func TestEachStyleWritesItsOwnWay(t *testing.T) {
	start := puzzletest.Board(t, "0 1 2/4 5 3/7 8 6")
	moves := puzzle.Path{puzzle.Right, puzzle.Right, puzzle.Down}
	for i, want := range []string{"RRD", "R2D", "right right down", "LLU", "L2U", "left left up", "1 2 3"} {
		if got := Styles()[i].Format(start, moves); got != want {
			t.Errorf("%s writes %q, want %q", Styles()[i], got, want)
		}
	}
}

func TestBadMovesAreNamed(t *testing.T) {
	start := puzzletest.Board(t, "0 1 2/4 5 3/7 8 6")
	causes := map[string]string{
		"RX":                           `after 1 move, "X" is not a move`,
		"RRX":                          `after 2 moves, "X" is not a move`,
		"R0":                           "repeats",
		"R99999999999999999999":        "repeats",
		"lefty":                        `"y"`,
		"R U' L'":                      "prime",
		"R2’":                          "prime",
		`['R', "D'"]`:                  "prime",
		"1 5 9":                        `"9" is not a tile`,
		"1 2 5":                        "move 3: tile 5 is not next",
		strings.Repeat("U65535", 2000): "limit",
	}
	for text, want := range causes {
		if _, err := BlankLetters.Parse(start, text); !mentions(err, want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}

func TestBadCostsAreNamed(t *testing.T) {
	causes := map[string]string{
		"":          "not a cost",
		"1=1.5":     "not a cost",
		"1=0":       "from 1 to",
		"3-1=2":     "no tiles",
		"1-3=2,3=4": "two costs",
		"0=2":       "no tiles",
	}
	for text, want := range causes {
		if _, err := ParseCosts(text); !mentions(err, want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzMoves(f *testing.F) {
	for _, text := range []string{"RRDD", "r2 d2", "['RIGHT', 'DOWN']", "[1, 2, 3, 6]"} {
		f.Add(text)
	}
	start, _ := Parse("0 1 2/4 5 3/7 8 6")
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := BlankLetters.Parse(start, text)
		if err != nil {
			return
		}
		if _, illegal := start.Apply(moves...); illegal != nil {
			return
		}
		for _, style := range Styles() {
			again, err := style.Parse(start, style.Format(start, moves))
			if err != nil || !slices.Equal(again, moves) {
				t.Errorf("%v reads back in the style %s as %v (%v)", moves, style, again, err)
			}
		}
	})
}
