package vision

import (
	"bytes"
	"image"

	"bobby/backend/wire"
)

const (
	// labelMargin reaches the label above or below a control.
	labelMargin = 40
	// scrollbarWidth is the strip in which an overlay scrollbar fades by itself.
	scrollbarWidth = 20
	// caretWidth is the widest change that a blinking caret explains.
	caretWidth = 4
	// maxChangedShare is how much of the rest may move, as a clock or a carousel does.
	maxChangedShare = 0.2
)

// Pins reports whether a proposal about target, made on this picture, still
// stands in a later one.
//
// It does if their SHA-256 digests agree. Few live pages hold so still, so it
// also does if most of the picture is the same and nothing but a caret changed
// in the target's whole row, which is what tells a button from its twins.
func (p Picture) Pins(later Picture, target wire.Region) bool {
	if Digest(p.PNG) == Digest(later.PNG) {
		return true
	}
	size := p.Size()
	if size != later.Size() {
		return false
	}
	box := Rect(target)
	row := image.Rect(0, box.Min.Y-labelMargin, max(size.X-scrollbarWidth, box.Max.X), box.Max.Y+labelMargin)
	inRow, _ := p.changes(later, row)
	_, changed := p.changes(later, p.pixels.Bounds())
	return inRow.Dx() <= caretWidth && float64(changed) <= maxChangedShare*float64(size.X*size.Y)
}

// changes returns the bounds and the number of the pixels in area that differ.
func (p Picture) changes(later Picture, area image.Rectangle) (bounds image.Rectangle, count int) {
	area = area.Intersect(p.pixels.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if bytes.Equal(p.row(y), later.row(y)) {
			continue
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			if p.pixels.RGBAAt(x, y) != later.pixels.RGBAAt(x, y) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
				count++
			}
		}
	}
	return bounds, count
}

func (p Picture) row(y int) []byte { return p.pixels.Pix[y*p.pixels.Stride:][:p.pixels.Stride] }
