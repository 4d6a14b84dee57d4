package notation

// The reader's two rules, over generated spellings and small edits of them.

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const propertyCases = 500

var cellText = regexp.MustCompile(`\d+|\b[x_]\b`)

// roleNote matches a note that says what some numbers are, if they are no tiles.
var roleNote = regexp.MustCompile(`size|number of boards|its id|ignored|title|label|comment|name or a type|header`)

func hasRoleNote(notes []string) bool {
	return slices.ContainsFunc(notes, func(note string) bool {
		return roleNote.MatchString(note) && !strings.Contains(note, "two puzzles")
	})
}

func TestEverySpellingIsReadAndItsOtherNumbersAreNoted(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 1))
	for range propertyCases {
		s := newSample(source, pick(source, 1, 1, 2, 3, 20))
		records, notes := s.read()
		if len(records) != len(s.boards) {
			t.Errorf("%s: %.300q has %d records, want %d: %v", s.form.name, s.text(), len(records), len(s.boards), records[0].Err)
			continue
		}
		for i, r := range records {
			if r.Start != s.boards[i] || !r.Goal.IsZero() {
				t.Errorf("%s: board %d of %.300q reads as %v (%v)", s.form.name, i+1, s.text(), r.Start, r.Err)
			}
		}
		if s.form.hasOtherNumbers && !hasRoleNote(notes) {
			t.Errorf("%s: no note accounts for the other numbers of %.300q: %q", s.form.name, s.text(), notes)
		}
	}
}

// After a slip, no board is read that was not written, and the numbers of the bad one are not dropped in silence.
func TestEveryNumberIsAccountedFor(t *testing.T) {
	source := rand.New(rand.NewPCG(2, 2))
	for range propertyCases {
		s := newSample(source, pick(source, 1, 1, 2, 5))
		e := s.slip(source, source.IntN(len(s.boards)))
		records, notes := s.read()
		hasError := false
		tiles := 0
		for _, r := range records {
			if r.Err != nil {
				hasError = true
				continue
			}
			tiles += r.Start.Shape().Cells()
			if !slices.Contains(s.boards, r.Start) || !r.Goal.IsZero() {
				t.Errorf("%s, %s: %.300q gives %v to %v", s.form.name, e.name, s.text(), r.Start, r.Goal)
			}
		}
		allAreTiles := len(cellText.FindAllString(s.text(), -1)) == tiles
		if !hasError && !allAreTiles && !hasRoleNote(notes) {
			t.Errorf("%s, %s: %.300q has no error and no note", s.form.name, e.name, s.text())
		}
	}
}

func TestARefusalNamesTheTrueCause(t *testing.T) {
	falseCause := regexp.MustCompile(`size line|bracket|index|count|above the board|two ways|--`)
	source := rand.New(rand.NewPCG(3, 3))
	for range propertyCases {
		s := newSample(source, pick(source, 1, 1, 5))
		e := s.slip(source, source.IntN(len(s.boards)))
		records, _ := s.read()
		bad := slices.IndexFunc(records, func(r Record) bool { return r.Err != nil })
		if bad < 0 || e.cause == "" {
			continue // An inserted number may be an index or a column, and the last test holds that to a note.
		}
		message := records[bad].Err.Error()
		if !strings.Contains(message, e.cause) || falseCause.MatchString(message) {
			t.Errorf("%s, %s: %.300q gives %q, want %q", s.form.name, e.name, s.text(), message, e.cause)
		}
	}
}

func TestABadBoardCostsOnlyItself(t *testing.T) {
	source := rand.New(rand.NewPCG(4, 4))
	for range propertyCases {
		s := newSample(source, pick(source, 5, 20))
		slipped := source.IntN(len(s.boards))
		e := s.slip(source, slipped)
		records, _ := s.read()
		for i, board := range s.boards {
			isRead := slices.ContainsFunc(records, func(r Record) bool { return r.Start == board })
			if i != slipped && !isRead {
				t.Errorf("%s, %s in board %d: board %d of %.300q is lost", s.form.name, e.name, slipped+1, i+1, s.text())
				break
			}
		}
	}
}
