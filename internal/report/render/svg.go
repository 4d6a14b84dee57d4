package render

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/color"
)

// SVG returns the board, or the strip of boards that the moves go through.
func (p Picture) SVG() ([]byte, error) {
	size, err := p.stripSize()
	if err != nil {
		return nil, err
	}
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`, size.X, size.Y)
	fmt.Fprintf(&c, ` font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">`+"\n<title>%v</title>\n", p.Start)
	if len(p.Moves) > 0 {
		c.box(image.Rectangle{Max: size}, 0, paper)
	}
	p.drawStrip(&c)
	fmt.Fprintln(&c, "</svg>")
	return c.Bytes(), nil
}

type svgCanvas struct{ bytes.Buffer }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (c *svgCanvas) box(r image.Rectangle, radius int, fill color.RGBA) {
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), radius, hex(fill))
}

func (c *svgCanvas) text(at image.Point, size int, fill color.RGBA, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`+"\n", at.X, baseline(at, size), size, hex(fill), html.EscapeString(text))
}

// baseline centres digits, which are about 0.72 of a font's size tall.
func baseline(centre image.Point, size int) int { return centre.Y + (size*36+50)/100 }
