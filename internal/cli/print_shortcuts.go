package cli

import (
	"fmt"
	"strings"

	"github.com/tilestar/tilestar"
	"github.com/tilestar/tilestar/internal/api"
	"github.com/tilestar/tilestar/notation"
	"github.com/tilestar/tilestar/puzzle"
)

func (p *printer) printShortening(s tilestar.Shortening, given puzzle.Path) error {
	r := s.Result
	if p.format == jsonFormat {
		fmt.Fprint(p.out, jsonLine(api.ShorteningOf(s)))
		return p.out.Flush()
	}
	if err := p.print(r); err != nil || !p.format.isProse() {
		return err
	}
	amount := wordsFor(r.Costs).amount(len(given), s.GivenCost)
	if len(s.Shortcuts) == 0 {
		fmt.Fprintf(p.out, "\nThe given solution of %s is unchanged.\n", amount)
	} else {
		fmt.Fprintf(p.out, "\nThat is %d less than the given solution of %s, in which\n", s.GivenCost-r.Cost, amount)
		fmt.Fprint(p.out, describeShortcuts(r.Problem, given, s.Shortcuts, p.style))
	}
	return p.out.Flush()
}

// describeShortcuts returns a line for each shortcut in some moves.
func describeShortcuts(problem tilestar.Problem, moves puzzle.Path, shortcuts []tilestar.Shortcut, style notation.Style) string {
	const mostShown = 80 // moves of a stretch
	var text strings.Builder
	board := problem.Start // before the stretch, for a style that names tiles
	applied := 0
	for _, s := range shortcuts {
		if style.ListsTiles() {
			board, _ = board.Apply(moves[applied : s.First-1]...)
			applied = s.First - 1
		}
		show := func(stretch puzzle.Path) string {
			if len(stretch) > mostShown {
				return plural(len(stretch), "move")
			}
			return style.With(problem.Classes).Format(board, stretch)
		}
		change := "can be " + show(s.Moves)
		if len(s.Moves) == 0 {
			change = "can be left out"
		}
		numbers := fmt.Sprintf("moves %d to %d", s.First, s.Last)
		if s.First == s.Last {
			numbers = fmt.Sprintf("move %d", s.First)
		}
		fmt.Fprintf(&text, "%s (%s) %s, which saves %d\n", numbers, show(moves[s.First-1:s.Last]), change, s.Saving)
	}
	return text.String()
}
