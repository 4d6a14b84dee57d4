//go:build !purego

package network

import (
	"testing"

	"golang.org/x/sys/cpu"
)

// The other tests have the widest twin that the CPU can run.
func TestMovesMatchWithoutAVX512(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the CPU has no AVX2")
	}
	usual := scoreChange
	defer func() { scoreChange = usual }()
	scoreChange = scoreChangeAVX2
	TestMovesMatchFreshPositions(t)
}
