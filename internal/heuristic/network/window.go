package network

// The slots of a window are numbered row by row:
//
//	0 1 2
//	3 4 5
//	6 7 8

// outsideSlot stands for any cell that is not in the window.
const outsideSlot = slots

// A changedWindow says how a move changes one window. It holds for any cell in which the tile arrives.
type changedWindow struct {
	corner   int32 // the window's top left cell, less the cell in which the tile arrives
	from, to int32 // the tile's slots before and after the move; one of them may be outsideSlot
}

// changedWindows returns the windows that hold the cell in which a tile arrives, or the cell that it
// leaves. The displacement leads from the first to the second. It is zero for the plane atHome,
// in which a tile stays in its cell and only its code changes.
func changedWindows(source displacement, stride int) (windows []changedWindow) {
	// Rows and columns are counted from the cell of arrival.
	for top := -3; top <= 1; top++ {
		for left := -3; left <= 1; left++ {
			w := changedWindow{
				corner: int32(top*stride + left),
				from:   slotAt(int(source.rows)-top, int(source.cols)-left),
				to:     slotAt(-top, -left),
			}
			if w.from != outsideSlot || w.to != outsideSlot {
				windows = append(windows, w)
			}
		}
	}
	return windows
}

// slotAt returns the slot at a row and a column that are counted from a window's top left cell.
func slotAt(row, col int) int32 {
	inside := 0 <= row && row < 3 && 0 <= col && col < 3
	if !inside {
		return outsideSlot
	}
	return int32(3*row + col)
}
