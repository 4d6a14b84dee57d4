//go:build !purego

package network

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		scoreChange = scoreChangeAVX2
		addDerivatives = addDerivativesAVX2
	}
	if cpu.X86.HasAVX512BW {
		scoreChange = scoreChangeAVX512
	}
}

// scoreChangeAVX2 is scoreChangeGo for at least one window. It checks no bounds. That is safe
// because the padding around a board is wide enough to hold every window that a move changes.
//
//go:noescape
func scoreChangeAVX2(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32

//go:noescape
func scoreChangeAVX512(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32) int32

// addDerivativesAVX2 is addDerivativesGo in the same way.
//
//go:noescape
func addDerivativesAVX2(p *plane, windows []changedWindow, cell int, oldCode, newCode uint32, sums *layerSums, weight int32)
