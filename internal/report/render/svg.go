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
	c.Grow(int(p.SVGMemory())) // A buffer that grew by doubling would take up to three times as much.
	fmt.Fprint(&c, `<svg xmlns="http://www.w3.org/2000/svg"`)
	fmt.Fprintf(&c, ` width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`, size.X, size.Y)
	fmt.Fprintln(&c, ` font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">`)
	fmt.Fprintf(&c, "<title>%v</title>\n", p.Start)
	p.drawStrip(&c, size)
	fmt.Fprintln(&c, "</svg>")
	return c.Bytes(), nil
}

// An svgCanvas is a canvas that writes an SVG element for each thing that is drawn.
type svgCanvas struct{ bytes.Buffer }

// hex returns a colour in the form #rrggbb.
func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (c *svgCanvas) box(r image.Rectangle, radius int, fill color.RGBA) {
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`+"\n",
		r.Min.X, r.Min.Y, r.Dx(), r.Dy(), radius, hex(fill))
}

func (c *svgCanvas) text(centre image.Point, size int, fill color.RGBA, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`+"\n",
		centre.X, baseline(centre, size), size, hex(fill), html.EscapeString(text))
}
