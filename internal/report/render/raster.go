package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG is [Picture.SVG] in pixels.
func (p Picture) PNG() ([]byte, error) {
	size, err := p.stripSize()
	if err != nil {
		return nil, err
	}
	c := newRasterCanvas(size)
	p.drawStrip(c, size)
	var file bytes.Buffer
	err = png.Encode(&file, c.RGBA)
	return file.Bytes(), err
}

// A rasterCanvas is a canvas of pixels.
type rasterCanvas struct {
	*image.RGBA
	faces      map[int]font.Face // by size
	rasterizer vector.Rasterizer
}

func newRasterCanvas(size image.Point) *rasterCanvas {
	return &rasterCanvas{RGBA: image.NewRGBA(image.Rectangle{Max: size}), faces: map[int]font.Face{}}
}

func (c *rasterCanvas) box(r image.Rectangle, radius int, fill color.RGBA) {
	if radius == 0 {
		draw.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{}, draw.Src)
		return
	}
	width, height := float32(r.Dx()), float32(r.Dy())
	// A corner is drawn as a parabola. That cuts off less than a circle does, so it begins further away.
	inset := 1.2 * float32(radius)
	outline := &c.rasterizer
	outline.Reset(r.Dx(), r.Dy())
	outline.MoveTo(inset, 0)
	outline.LineTo(width-inset, 0) // the top, and then clockwise
	outline.QuadTo(width, 0, width, inset)
	outline.LineTo(width, height-inset)
	outline.QuadTo(width, height, width-inset, height)
	outline.LineTo(inset, height)
	outline.QuadTo(0, height, 0, height-inset)
	outline.LineTo(0, inset)
	outline.QuadTo(0, 0, inset, 0)
	outline.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{})
}

var boldFont = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gobold.TTF) // the font is part of the program, so it is valid
	return f
})

func (c *rasterCanvas) text(centre image.Point, size int, fill color.RGBA, text string) {
	if c.faces[size] == nil {
		options := &opentype.FaceOptions{Size: float64(size), DPI: 72} // at 72 DPI, a point is a pixel
		c.faces[size], _ = opentype.NewFace(boldFont(), options)       // NewFace never returns an error
	}
	drawer := font.Drawer{
		Dst:  c.RGBA,
		Src:  image.NewUniform(fill),
		Face: c.faces[size],
		Dot:  fixed.P(centre.X, baseline(centre, size)),
	}
	drawer.Dot.X -= drawer.MeasureString(text) / 2
	drawer.DrawString(text)
}
