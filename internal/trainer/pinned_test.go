//go:build amd64 && !amd64.v3

// Elsewhere, the compiler fuses multiplications with additions, which changes their rounding.

package main

import (
	"hash/crc32"
	"testing"

	"golang.org/x/sys/cpu"
)

// The whole training is too long for a test. But it goes its own way from the first difference, so this checks its beginning.
// That has only small boards and narrow beams, and misses a change that shows only later, as in the rate's fall.
func TestTheTrainerStillMakesTheWeights(t *testing.T) {
	if !cpu.X86.HasFMA {
		t.Skip("math.Exp rounds in another way without FMA")
	}
	const want = 0x6b679296
	if got := crc32.ChecksumIEEE(train(3*roundsPerSide, 1).Encode()); got != want {
		t.Errorf("the checksum is %#x, want %#x. If the trainer or the beam is meant to change, make weights.bin again", got, want)
	}
}
