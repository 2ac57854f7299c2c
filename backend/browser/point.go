package browser

import (
	"context"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// ElementAt returns the topmost element at a point of the viewport, in whichever
// frame, and the spot that presses it there. Its Ref is 0 if nothing is there.
func (p *Page) ElementAt(ctx context.Context, point driver.Point) (Element, driver.Spot, error) {
	frames, err := p.Frames(ctx, nil)
	if err != nil {
		return Element{}, driver.Spot{}, err
	}
	var hit Element
	spot := driver.Spot{InPage: point}
	for _, frame := range frames {
		if frame.parent != nil && (frame.parent != hit.Frame || frame.owner != hit.Ref) {
			continue
		}
		mapped, err := frame.InPage(ctx, []Box{{Width: 1, Height: 1}})
		if err != nil {
			return Element{}, driver.Spot{}, err
		}
		pixel := mapped[0]
		hit.Frame, spot.Frame = frame, frame.ID
		spot.InFrame = driver.Point{X: (point.X - pixel.X) / pixel.Width, Y: (point.Y - pixel.Y) / pixel.Height}
		if hit.Ref, err = Ask[int](ctx, frame, "refAt", Args{"point": spot.InFrame}); err != nil {
			return Element{}, driver.Spot{}, err
		}
	}
	return hit, spot, nil
}

// Box is where the element is drawn in the main frame's viewport. One that is
// gone or hidden has no area.
func (e Element) Box(ctx context.Context) (Box, error) {
	box, err := Ask[Box](ctx, e.Frame, "boxOf", e.Args())
	if err != nil {
		return Box{}, err
	}
	boxes, err := e.Frame.InPage(ctx, []Box{box})
	if err != nil {
		return Box{}, err
	}
	return boxes[0], nil
}

// At aims a prepared click at a point of its element, in place of the spot that was found.
func (c Click) At(ctx context.Context, offset wire.Point) (Click, error) {
	reach, err := Ask[Reach](ctx, c.element.Frame, "reachPoint", c.element.Args("offset", offset))
	if err == nil {
		c.spot, err = c.element.Frame.Spot(ctx, reach)
	}
	return c, err
}
