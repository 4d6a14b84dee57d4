package solve

import (
	"testing"
	"time"
)

const ms = time.Millisecond

func TestNextAction(t *testing.T) {
	now := time.Unix(1000, 0)
	in := now.Add

	// Each case changes this: a 10x10 that has a first solution, no time limit and no hope of a proof.
	base := situation{now: now, proves: true, cells: 100, hasSolution: true, length: 2048, gap: 1000, freeMemory: 1 << 30}
	afterAPass := func(s *situation) {
		s.shortening = shorteningHistory{total: 100 * ms, width: 50, levels: 1000, passTime: 100 * ms}
		s.proving = time.Second
	}
	withTimeLeft := func(left time.Duration) func(*situation) {
		return func(s *situation) {
			afterAPass(s)
			s.length = 0 // so that no time is kept for handling the solution
			s.timeLimit = 100 * time.Second
			s.deadline = in(left + s.timeLimit/100)
		}
	}

	for _, c := range []struct {
		name   string
		change func(*situation)
		want   action
	}{
		{
			"a small board gets a head start",
			func(s *situation) { s.hasSolution, s.cells, s.proving = false, 16, 5*ms },
			action{kind: prove, until: in(15 * ms)},
		},
		{
			"and then a first solution",
			func(s *situation) { s.hasSolution, s.cells, s.proving = false, 16, 20*ms },
			action{kind: findFirstSolution},
		},
		{"a large board gets that at once", func(s *situation) { s.hasSolution = false }, action{kind: findFirstSolution}},
		{
			"and so does any board under beam",
			func(s *situation) { s.hasSolution, s.cells, s.proves = false, 16, false },
			action{kind: findFirstSolution},
		},
		{"the first pass is narrow", func(*situation) {}, action{kind: shortenByBeam, width: 8}},
		{"a small board earns its first pass", func(s *situation) { s.cells = 16 }, action{kind: prove, until: in(100 * ms)}},
		{"so does a board that must be proved", func(s *situation) { s.optimal = true }, action{kind: prove, until: in(100 * ms)}},
		{"and one whose proof is near", func(s *situation) { s.gap = 6 }, action{kind: prove, until: in(100 * ms)}},
		{
			"or is forecast to be",
			func(s *situation) { s.proofLeft = time.Minute },
			action{kind: prove, until: in(100 * ms)},
		},
		{"a forecast outweighs the gap", func(s *situation) { s.gap, s.proofLeft = 6, time.Hour }, action{kind: shortenByBeam, width: 8}},
		{
			"a pass is paid for by the proving that is sure to come",
			func(s *situation) { afterAPass(s); s.optimal, s.proofLeft = true, time.Minute },
			action{kind: shortenByBeam, width: 200},
		},
		{"each pass is four times as wide", afterAPass, action{kind: shortenByBeam, width: 200}},
		{
			"a hopeless proof gets a twentieth",
			func(s *situation) { afterAPass(s); s.proving = 0 },
			action{kind: prove, until: in(5 * ms)},
		},
		{
			"a 5x5 gets half",
			func(s *situation) { afterAPass(s); s.proving, s.cells = 0, 25 },
			action{kind: prove, until: in(100 * ms)},
		},
		{"with time for two more passes", withTimeLeft(2 * time.Second), action{kind: shortenByBeam, width: 200, until: in(2 * time.Second)}},
		{"the last pass takes all the time", withTimeLeft(800 * ms), action{kind: shortenByBeam, width: 600, until: in(800 * ms)}},
		{"no time for a wider pass", withTimeLeft(140 * ms), action{kind: giveUp}},
		{"no memory for a wider pass", func(s *situation) { afterAPass(s); s.freeMemory = 20_000 }, action{kind: giveUp}},
		{"passes have ceased to help", func(s *situation) { afterAPass(s); s.shortening.fruitlessPasses = 4 }, action{kind: giveUp}},
		{
			"but first the proof gets its least time",
			func(s *situation) { s.shortening.isOutOfRoom, s.proving = true, 100*ms },
			action{kind: prove, until: in(200 * ms)},
		},
		{"which beam does not wait for", func(s *situation) { s.shortening.isOutOfRoom, s.proves = true, false }, action{kind: giveUp}},
		{"a proof that is needed goes on alone", func(s *situation) { s.shortening.isOutOfRoom, s.optimal = true, true }, action{kind: prove}},
	} {
		s := base
		c.change(&s)
		if got := nextAction(s); got.kind != c.want.kind || got.width != c.want.width || !got.until.Equal(c.want.until) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestAPassKeepsToItsShareOfTheTimeLimit(t *testing.T) {
	now := time.Unix(1000, 0)
	s := situation{now: now, deadline: now.Add(9 * time.Second), timeLimit: 10 * time.Second}
	s.shortening.total = time.Second
	if got, want := passDeadline(s, 1), now.Add(4*time.Second); !got.Equal(want) {
		t.Errorf("with half of the time, a pass ends at %v, want %v", got, want)
	}
}

func TestAPassLeavesTimeToFinishAGivenSolution(t *testing.T) {
	now := time.Unix(1000, 0)
	given := situation{now: now, deadline: now.Add(10 * time.Second), timeLimit: 10 * time.Second, length: 16_000_000}
	found := given
	found.shortening.reducing = 700 * ms // as on 256x256
	if got, latest := passDeadline(given, 20), passDeadline(found, 20); got.After(latest) {
		t.Errorf("the pass ends at %v, want %v at the latest", got, latest)
	}
}
