package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
)

const (
	framesPerMove = 5
	// In hundredths of a second.
	frameDelay, moveDelay, endDelay = 3, 14, 150
)

// GIF returns the moves as an animation. After the first, a frame holds only the two cells that change.
func (p Picture) GIF() ([]byte, error) {
	if err := p.check(p.boardSize()); err != nil {
		return nil, err
	}
	if err := p.check(image.Pt(2*p.TileSize*framesPerMove, p.TileSize*len(p.Moves)/4)); err != nil { // a frame's pixel takes a quarter of the room
		return nil, err
	}
	c, movie, palette, nearest := newRaster(p.boardSize()), &gif.GIF{}, blends(), map[color.RGBA]uint8{}
	shoot := func(r image.Rectangle, delay int) {
		frame := image.NewPaletted(r, palette)
		for i := range frame.Pix {
			pixel := c.RGBAAt(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())
			if _, known := nearest[pixel]; !known {
				nearest[pixel] = uint8(palette.Index(pixel))
			}
			frame.Pix[i] = nearest[pixel]
		}
		movie.Image, movie.Delay, movie.Disposal = append(movie.Image, frame), append(movie.Delay, delay), append(movie.Disposal, gif.DisposalNone)
	}
	c.box(c.Rect, 0, tray)
	p.drawBoard(c, image.Point{}, p.Start, -1)
	shoot(c.Rect, endDelay)

	board := p.Start
	for _, m := range p.Moves {
		cell := board.Blank()
		board, _ = board.Apply(m)
		from, to, tile := p.cellCorner(board.Blank()), p.cellCorner(cell), board.Tile(cell)
		both := image.Rectangle{from, to}.Canon()
		both.Max = both.Max.Add(image.Pt(p.TileSize, p.TileSize))
		for i := 1; i <= framesPerMove; i++ {
			fill, delay := awayTile, frameDelay
			if i == framesPerMove {
				fill, delay = p.fillOf(tile, cell), moveDelay
			}
			const whole = framesPerMove * framesPerMove * framesPerMove
			eased := i * i * (3*framesPerMove - 2*i)
			c.box(both, 0, tray)
			p.drawTile(c, from.Add(to.Sub(from).Mul(eased).Div(whole)), tile, fill)
			shoot(both, delay)
		}
	}
	movie.Delay[len(movie.Delay)-1] = endDelay
	movie.Config = image.Config{ColorModel: palette, Width: c.Rect.Dx(), Height: c.Rect.Dy()}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, movie)
	return file.Bytes(), err
}

// blends returns the colours that smooth edges have.
func blends() (palette color.Palette) {
	const steps = 15
	for _, pair := range [][2]color.RGBA{{tray, awayTile}, {tray, homeTile}, {awayTile, ink}, {homeTile, paper}} {
		for i := range steps + 1 {
			mix := func(a, b uint8) uint8 { return uint8((int(a)*(steps-i) + int(b)*i) / steps) }
			palette = append(palette, color.RGBA{mix(pair[0].R, pair[1].R), mix(pair[0].G, pair[1].G), mix(pair[0].B, pair[1].B), 0xff})
		}
	}
	return palette
}
