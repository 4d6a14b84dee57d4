package render

// A strip shows the start, and then the board after each move. Each board has a panel of
// its own, with a caption below it. The panels fill rows of Picture.Columns:
//
//	+-------+-------+-------+
//	|  1 2  |  1 2  |  . 2  |
//	|  3 .  |  . 3  |  1 3  |
//	| Start | 1. L  | 2. U  |
//	+-------+-------+-------+
//
// A picture with no moves is only its board, with no caption or background.

import (
	"fmt"
	"image"

	"github.com/tilestar/tilestar/puzzle"
)

// captionSize returns the size of the captions' font.
func (p Picture) captionSize() int { return max(p.TileSize*3/10, 11) }

func (p Picture) panelSize() image.Point {
	board := p.boardSize()
	if len(p.Moves) == 0 {
		return board
	}
	caption := p.captionSize()
	minWidth := 6 * caption // for the caption of a narrow board
	return image.Pt(max(board.X+caption, minWidth), board.Y+3*caption)
}

// stripSize returns the size of the picture as a strip, or why it is too large.
func (p Picture) stripSize() (image.Point, error) {
	panels := len(p.Moves) + 1
	columns := min(p.Columns, panels)
	rows := (panels + columns - 1) / columns
	panel := p.panelSize()
	size := image.Pt(panel.X*columns, panel.Y*rows)
	return size, p.checkLimits(size)
}

// CheckStrip returns an error if the picture is too large for [Picture.SVG] and [Picture.PNG].
func (p Picture) CheckStrip() error {
	_, err := p.stripSize()
	return err
}

// drawStrip draws the picture on a canvas that has the size which stripSize returned.
func (p Picture) drawStrip(c canvas, size image.Point) {
	if len(p.Moves) == 0 {
		p.drawBoard(c, image.Point{}, p.Start, noCell)
		return
	}
	c.box(image.Rectangle{Max: size}, 0, backgroundColor)
	p.drawPanel(c, 0, p.Start, noCell, "Start")
	board := p.Start
	for i, m := range p.Moves {
		caption := fmt.Sprintf("%d. %s", i+1, p.Caption(board, m))
		movedTo := board.Blank()
		board, _ = board.Apply(m) // the moves are legal
		p.drawPanel(c, i+1, board, movedTo, caption)
	}
}

// drawPanel draws a board and its caption in the panel with the given index.
func (p Picture) drawPanel(c canvas, index int, board puzzle.Board, highlighted int, caption string) {
	panelSize, boardSize, captionSize := p.panelSize(), p.boardSize(), p.captionSize()
	row, col := index/p.Columns, index%p.Columns
	margin := image.Pt((panelSize.X-boardSize.X)/2, captionSize/2)
	corner := image.Pt(col*panelSize.X, row*panelSize.Y).Add(margin)
	p.drawBoard(c, corner, board, highlighted)
	captionCentre := corner.Add(image.Pt(boardSize.X/2, boardSize.Y+captionSize*11/10))
	c.text(captionCentre, captionSize, darkTextColor, caption)
}
