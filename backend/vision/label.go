package vision

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	labelPadding = 2
	labelZoom    = 2
)

// LabelSize is how much room DrawLabel needs for text.
func LabelSize(text string) image.Point {
	face := basicfont.Face7x13
	return image.Pt(len(text)*face.Advance+2*labelPadding, face.Height+labelPadding).Mul(labelZoom)
}

// DrawLabel writes ASCII text on a filled box, large enough for a small model to read.
func DrawLabel(canvas *image.RGBA, at image.Point, text string, ink, fill color.Color) {
	size := LabelSize(text)
	small := image.NewRGBA(image.Rectangle{Max: size.Div(labelZoom)})
	Fill(small, small.Bounds(), fill)
	face := basicfont.Face7x13
	pen := font.Drawer{Dst: small, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(labelPadding, face.Ascent+labelPadding/2)}
	pen.DrawString(text)
	draw.NearestNeighbor.Scale(canvas, image.Rectangle{Min: at, Max: at.Add(size)}, small, small.Bounds(), draw.Src, nil)
}

// Fill paints an area in one colour.
func Fill(canvas *image.RGBA, area image.Rectangle, paint color.Color) {
	draw.Draw(canvas, area, image.NewUniform(paint), image.Point{}, draw.Src)
}
