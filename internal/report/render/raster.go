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
	c := newRaster(size)
	if len(p.Moves) > 0 {
		c.box(c.Rect, 0, paper)
	}
	p.drawStrip(c)
	var file bytes.Buffer
	err = png.Encode(&file, c.RGBA)
	return file.Bytes(), err
}

type raster struct {
	*image.RGBA
	faces map[int]font.Face
	shape vector.Rasterizer
}

func newRaster(size image.Point) *raster {
	return &raster{RGBA: image.NewRGBA(image.Rectangle{Max: size}), faces: map[int]font.Face{}}
}

func (c *raster) box(r image.Rectangle, radius int, fill color.RGBA) {
	if radius == 0 {
		draw.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{}, draw.Src)
		return
	}
	w, h, d, z := float32(r.Dx()), float32(r.Dy()), 1.2*float32(radius), &c.shape // a parabola cuts less of a corner than a circle
	z.Reset(r.Dx(), r.Dy())
	z.MoveTo(d, 0)
	for _, corner := range [4][6]float32{{w - d, 0, w, 0, w, d}, {w, h - d, w, h, w - d, h}, {d, h, 0, h, 0, h - d}, {0, d, 0, 0, d, 0}} {
		z.LineTo(corner[0], corner[1])
		z.QuadTo(corner[2], corner[3], corner[4], corner[5])
	}
	z.Draw(c.RGBA, r, image.NewUniform(fill), image.Point{})
}

var bold = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gobold.TTF) // it is embedded
	return f
})

func (c *raster) text(at image.Point, size int, fill color.RGBA, text string) {
	if c.faces[size] == nil {
		c.faces[size], _ = opentype.NewFace(bold(), &opentype.FaceOptions{Size: float64(size), DPI: 72}) // which cannot fail
	}
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(fill), Face: c.faces[size], Dot: fixed.P(at.X, baseline(at, size))}
	pen.Dot.X -= pen.MeasureString(text) / 2
	pen.DrawString(text)
}
