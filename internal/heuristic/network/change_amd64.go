//go:build !purego

package network

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		change = changeAVX2
	}
}

// This checks no bounds. It is safe because the walls around a board hold every window of a move.
//
//go:noescape
func changeAVX2(s *sheet, windows []window, cell int, before, after uint32) int32
