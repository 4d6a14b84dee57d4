package network

// The slots of a window are numbered row by row:
//
//	0 1 2
//	3 4 5
//	6 7 8

// outsideSlot stands for any cell that is not in the window.
const outsideSlot = Slots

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

// A Window is all that the network knows of 3x3 cells. Training reads positions as windows.
type Window struct {
	Codes    [Slots]uint8 // by slot
	Location uint8        // the index of its offset from the blank's home
	Layer    uint8        // the layer that sees it
}

// Transposed returns the window as it would be on a board with rows and columns exchanged.
func (w Window) Transposed() Window {
	result := Window{Location: transposeIndex(w.Location, locationSide), Layer: w.Layer}
	for slot, code := range w.Codes {
		isTile := code < paddingCode
		if isTile {
			code = transposeIndex(code, displacementSide)
		}
		result.Codes[slot%3*3+slot/3] = code
	}
	return result
}

// transposeIndex exchanges the row and the column of an index into a square that is numbered row by row.
func transposeIndex(index, side uint8) uint8 { return index%side*side + index/side }

// AppendWindows appends all the windows of the position. Their order depends only on the shape.
func (p *Position) AppendWindows(windows []Window) []Window {
	for layer, input := range p.planes {
		for rowStart := 0; rowStart+2*p.stride < len(input.codes); rowStart += p.stride {
			for corner := rowStart; corner < rowStart+p.stride-2; corner++ {
				w := Window{Location: input.locations[corner], Layer: uint8(layer)}
				for row := range 3 {
					for col, code := range input.codes[corner+row*p.stride:][:3] {
						w.Codes[3*row+col] = uint8(code / codeBytes)
					}
				}
				windows = append(windows, w)
			}
		}
	}
	return windows
}
