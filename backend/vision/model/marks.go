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
	if !slices.ContainsFunc(candidates, func(c vision.Candidate) bool { return c.Box != nil }) {
		return screenshot, nil
	}
	canvas, err := vision.DecodePNG(screenshot)
	if err != nil {
		return nil, err
	}
	for i, candidate := range candidates {
		if candidate.Box != nil {
			drawMark(canvas, vision.Rect(*candidate.Box), strconv.Itoa(i+1))
		}
	}
	return vision.EncodePNG(canvas), nil
}

// drawMark keeps outside the box where it can, so that the control stays readable.
func drawMark(canvas *image.RGBA, box image.Rectangle, number string) {
	outer := box.Inset(-outlineWidth)
	for _, side := range []image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, box.Min.Y),
		image.Rect(outer.Min.X, box.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, outer.Min.Y, box.Min.X, outer.Max.Y),
		image.Rect(box.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
	} {
		vision.Fill(canvas, side, markColor)
	}
	// A control's own label is mostly above it or to its left.
	room := canvas.Bounds().Max.Sub(vision.LabelSize(number))
	at := image.Pt(min(outer.Max.X, room.X), max(0, min(outer.Min.Y, room.Y)))
	vision.DrawLabel(canvas, at, number, color.White, markColor)
}
