// Package render draws boards, solutions and search trees.
package render

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/tilestar/tilestar/puzzle"
)

// The limits of a picture.
const (
	MaxMoves  = 2000
	MaxPixels = 32 << 20
)

var (
	paper    = color.RGBA{0xff, 0xff, 0xff, 0xff}
	ink      = color.RGBA{0x1c, 0x25, 0x33, 0xff}
	tray     = color.RGBA{0xd5, 0xdb, 0xe4, 0xff}
	awayTile = paper
	homeTile = color.RGBA{0x24, 0x5c, 0xc4, 0xff}
	lastTile = color.RGBA{0xff, 0xcf, 0x5c, 0xff} // the one that has just moved
)

// A Picture is a board, and the moves to show from it.
type Picture struct {
	Start, Goal puzzle.Board
	Moves       puzzle.Path // legal ones
	// Caption words a move from a board.
	Caption  func(before puzzle.Board, m puzzle.Move) string
	TileSize int // in pixels
	Columns  int // of a strip
}

// A canvas is what SVG and PNG have in common.
type canvas interface {
	box(r image.Rectangle, radius int, fill color.RGBA)
	// text is centred on a point.
	text(at image.Point, size int, fill color.RGBA, text string)
}

func (p Picture) gap() int { return max(p.TileSize/12, 1) }

func (p Picture) boardSize() image.Point {
	pitch := p.TileSize + p.gap()
	return image.Pt(p.Start.Shape().Cols*pitch+p.gap(), p.Start.Shape().Rows*pitch+p.gap())
}

func (p Picture) cellCorner(cell int) image.Point {
	cols := p.Start.Shape().Cols
	return image.Pt(cell%cols, cell/cols).Mul(p.TileSize + p.gap()).Add(image.Pt(p.gap(), p.gap()))
}

func (p Picture) drawTile(c canvas, corner image.Point, tile int, fill color.RGBA) {
	digits, number := max(len(strconv.Itoa(p.Start.Shape().Cells()-1)), 2), ink
	if fill == homeTile {
		number = paper
	}
	c.box(image.Rectangle{corner, corner.Add(image.Pt(p.TileSize, p.TileSize))}, p.TileSize/7, fill)
	c.text(corner.Add(image.Pt(p.TileSize/2, p.TileSize/2)), p.TileSize*14/(10*digits+10), number, strconv.Itoa(tile))
}

func (p Picture) fillOf(tile, cell int) color.RGBA {
	if p.Goal.Tile(cell) == tile {
		return homeTile
	}
	return awayTile
}

// drawBoard marks the tile in one cell, if that is not negative.
func (p Picture) drawBoard(c canvas, corner image.Point, board puzzle.Board, marked int) {
	c.box(image.Rectangle{corner, corner.Add(p.boardSize())}, p.TileSize/5, tray)
	for cell, tile := range board.Tiles() {
		if fill := p.fillOf(tile, cell); cell == marked {
			p.drawTile(c, corner.Add(p.cellCorner(cell)), tile, lastTile)
		} else if tile != 0 {
			p.drawTile(c, corner.Add(p.cellCorner(cell)), tile, fill)
		}
	}
}

// frame returns the room that each board of a strip takes with its caption, and the size of that caption.
func (p Picture) frame() (size image.Point, caption int) {
	if caption = max(p.TileSize*3/10, 11); len(p.Moves) == 0 {
		return p.boardSize(), 0
	}
	return image.Pt(max(p.boardSize().X+caption, 6*caption), p.boardSize().Y+3*caption), caption
}

// stripSize returns the size of the picture as a strip, or why it is too large.
func (p Picture) stripSize() (image.Point, error) {
	frame, _ := p.frame()
	columns := min(p.Columns, len(p.Moves)+1)
	size := image.Pt(frame.X*columns, frame.Y*(len(p.Moves)/columns+1))
	return size, p.check(size)
}

func (p Picture) check(size image.Point) error {
	switch {
	case len(p.Moves) > MaxMoves:
		return fmt.Errorf("a picture shows up to %d moves, and here are %d", MaxMoves, len(p.Moves))
	case size.X*size.Y > MaxPixels:
		return fmt.Errorf("the picture would have %dx%d pixels, and the limit is %d in all: use a smaller --tile-size", size.X, size.Y, MaxPixels)
	}
	return nil
}

func (p Picture) drawStrip(c canvas) {
	frame, captionSize := p.frame()
	board, marked, caption := p.Start, -1, "Start"
	for i := 0; ; i++ {
		corner := image.Pt(i%p.Columns*frame.X+(frame.X-p.boardSize().X)/2, i/p.Columns*frame.Y+captionSize/2)
		if p.drawBoard(c, corner, board, marked); captionSize > 0 {
			c.text(corner.Add(image.Pt(p.boardSize().X/2, p.boardSize().Y+captionSize*11/10)), captionSize, ink, caption)
		}
		if i == len(p.Moves) {
			return
		}
		marked, caption = board.Blank(), fmt.Sprintf("%d. %s", i+1, p.Caption(board, p.Moves[i]))
		board, _ = board.Apply(p.Moves[i])
	}
}
