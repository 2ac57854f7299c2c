package model

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"bobby/backend/vision"
)

const outlineWidth = 3

var markColor = color.RGBA{R: 0xe0, G: 0x10, B: 0x90, A: 0xff}

// marked returns the picture with each candidate in it outlined and numbered.
func marked(screenshot []byte, candidates []vision.Candidate) ([]byte, error) {
	outlines := make([]image.Rectangle, len(candidates))
	for i, candidate := range candidates {
		if candidate.Box != nil {
			outlines[i] = vision.Rect(*candidate.Box).Inset(-outlineWidth)
		}
	}
	if !slices.ContainsFunc(outlines, isDrawn) {
		return screenshot, nil
	}
	canvas, err := vision.DecodePNG(screenshot)
	if err != nil {
		return nil, err
	}
	taken := slices.Clone(outlines)
	for i, outline := range outlines {
		if isDrawn(outline) {
			number := strconv.Itoa(i + 1)
			tag := placeTag(outline, vision.LabelSize(number), canvas.Bounds(), taken)
			taken = append(taken, tag)
			drawOutline(canvas, outline)
			vision.DrawLabel(canvas, tag.Min, number, color.White, markColor)
		}
	}
	return vision.EncodePNG(canvas), nil
}

func isDrawn(outline image.Rectangle) bool { return !outline.Empty() }

func drawOutline(canvas *image.RGBA, outer image.Rectangle) {
	inner := outer.Inset(outlineWidth)
	for _, side := range []image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y),
		image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y),
		image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
	} {
		vision.Fill(canvas, side, markColor)
	}
}

// placeTag finds room for a number beside its outline, where it touches no rival
// that it could be taken to name. Right and below come first, since a control's
// own label is mostly on the other sides. With no room, it goes inside.
func placeTag(outline image.Rectangle, size image.Point, picture image.Rectangle, taken []image.Rectangle) image.Rectangle {
	at := func(x, y int) image.Rectangle { return image.Rectangle{Max: size}.Add(image.Pt(x, y)) }
	for _, tag := range []image.Rectangle{
		at(outline.Max.X, outline.Min.Y), at(outline.Min.X, outline.Max.Y),
		at(outline.Min.X-size.X, outline.Min.Y), at(outline.Min.X, outline.Min.Y-size.Y),
	} {
		if tag.In(picture) && !slices.ContainsFunc(taken, tag.Overlaps) {
			return tag
		}
	}
	return at(max(outline.Min.X, 0), max(outline.Min.Y, 0))
}
