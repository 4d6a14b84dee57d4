//go:build !purego

package pdb

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		passes = passSet{aimAVX2, followAVX2, siftAVX2, applyAVX2}
	}
}

// These check no bounds. They are safe because every index comes from the search
// or from the catalog's own links and banks, and none from the contents of a table.

//go:noescape
func aimAVX2(c *Catalog, steps []Step, positions []Position)

//go:noescape
func followAVX2(c *Catalog, steps []Step)

//go:noescape
func siftAVX2(steps []Step, positions []Position, kept []uint8) (count int)

//go:noescape
func applyAVX2(steps []Step, positions []Position, kept []uint8, cursors int)
