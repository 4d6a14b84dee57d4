//go:build !purego

package pdb

import "golang.org/x/sys/cpu"

var sift, apply = siftGo, applyGo

func init() {
	if cpu.X86.HasAVX2 {
		sift, apply = siftAVX2, applyAVX2
	}
}

// These check no bounds. They are safe because every index comes from the
// catalog's own links and banks, and none from the contents of a table.

//go:noescape
func siftAVX2(steps []*Step, banks *[MaxCells]bank, round int, links []uint32) (kept int)

//go:noescape
func applyAVX2(steps []*Step, banks [][MaxCells]bank, cursors int)
