package browser

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
)

// Secrets are the values that no picture may show.
type Secrets interface {
	Empty() bool
	Holds(text string) bool
}

// Shot says what to take a picture of.
type Shot struct{ FullPage bool }

// Picture is a screenshot with its sensitive fields painted over.
type Picture struct {
	PNG           []byte
	Width, Height int
	// Scale is the picture's pixels per CSS pixel.
	Scale float64
}

// Box is a rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// InPage maps boxes of the frame's viewport to the main frame's.
func (f *Frame) InPage(ctx context.Context, boxes []Box) ([]Box, error) {
	for frame := f; frame.parent != nil && len(boxes) > 0; frame = frame.parent {
		var err error
		if boxes, err = Ask[[]Box](ctx, frame.parent, "boxesThroughFrame", Args{"ref": frame.owner, "boxes": boxes}); err != nil {
			return nil, err
		}
	}
	return boxes, nil
}

type viewport struct{ ScrollX, ScrollY, Scale float64 }

// Screenshot takes a PNG in which no password, code or card number can be read.
func (p *Page) Screenshot(ctx context.Context, shot Shot) (Picture, error) {
	before, _, err := p.sensitiveBoxes(ctx, shot)
	if err != nil {
		return Picture{}, err
	}
	var picture Picture
	err = p.do(ctx, answerLimit, func(ctx context.Context) (err error) {
		picture.PNG, err = p.driver.Screenshot(ctx, shot.FullPage)
		return err
	})
	if err != nil {
		return Picture{}, err
	}
	// Fields are covered where they were before and after, in case the page moved meanwhile.
	after, view, err := p.sensitiveBoxes(ctx, shot)
	if err != nil {
		return Picture{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture.PNG))
	if err != nil {
		return Picture{}, explain(err)
	}
	picture.Width, picture.Height, picture.Scale = size.Width, size.Height, view.Scale
	if boxes := slices.Concat(before, after); len(boxes) > 0 {
		picture.PNG, err = paintOver(picture.PNG, boxes, view.Scale)
	}
	return picture, explain(err)
}

func (p *Page) sensitiveBoxes(ctx context.Context, shot Shot) ([]Box, viewport, error) {
	secretTexts, err := p.secretTexts(ctx)
	if err != nil {
		return nil, viewport{}, err
	}
	replies, complete, err := AskWithin[struct {
		Boxes    []Box
		Viewport viewport
	}](ctx, p, nil, "sensitiveBoxes", Args{"secretTexts": secretTexts})
	if err != nil {
		return nil, viewport{}, err
	}
	if !complete {
		return nil, viewport{}, ErrStale // a frame that did not answer may be showing a card number
	}
	view := replies[0].Value.Viewport
	var all []Box
	for _, reply := range replies {
		boxes, err := reply.Frame.InPage(ctx, reply.Value.Boxes)
		if err != nil {
			return nil, view, err
		}
		for _, box := range boxes {
			if shot.FullPage {
				box.X, box.Y = box.X+view.ScrollX, box.Y+view.ScrollY
			}
			all = append(all, box)
		}
	}
	return all, view, nil
}

// secretTexts are the page's values and texts that hold a secret, whatever they are labelled.
func (p *Page) secretTexts(ctx context.Context) ([]string, error) {
	if p.options.Secrets == nil || p.options.Secrets.Empty() {
		return nil, nil
	}
	replies, complete, err := AskWithin[[]string](ctx, p, nil, "heldTexts", nil)
	if err == nil && !complete {
		err = ErrStale
	}
	var texts []string
	for _, reply := range replies {
		texts = append(texts, slices.DeleteFunc(reply.Value, func(text string) bool { return !p.options.Secrets.Holds(text) })...)
	}
	return texts, err
}

func paintOver(encoded []byte, boxes []Box, scale float64) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	paint := image.NewUniform(color.Gray{Y: 0x60})
	for _, b := range boxes {
		area := image.Rect(int(b.X*scale), int(b.Y*scale), int(math.Ceil((b.X+b.Width)*scale)), int(math.Ceil((b.Y+b.Height)*scale)))
		draw.Draw(canvas, area, paint, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}
