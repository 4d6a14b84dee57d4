package cli

import (
	"strings"
	"testing"
)

func TestTheBarIsRedrawnAndErasedWithoutEscapes(t *testing.T) {
	const terminalWidth = 11
	var screen strings.Builder
	c := newConsole(nil, &screen)
	c.drawBar("six ×6", terminalWidth)
	c.drawBar("two", terminalWidth)
	c.drawBar("more than fits", terminalWidth)
	c.note("done")
	const want = "\rsix ×6" + "\rtwo   " + "\rmore than " + "\r          \r" + "note: done\n"
	if screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}

func TestTheBarShowsHowMuchIsDone(t *testing.T) {
	for done, want := range map[float64]string{
		0:    "[--------------------]",
		0.25: "[#####---------------]",
		1.5:  "[####################]",
		-1:   "[--###---------------]",
	} {
		if got := barPicture(done, 4*barInterval); got != want {
			t.Errorf("%v: got %s, want %s", done, got, want)
		}
	}
}
