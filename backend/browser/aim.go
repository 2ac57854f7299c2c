package browser

import (
	"context"

	"bobby/backend/browser/driver"
)

// Obstacle is why an element can't take input now.
type Obstacle struct {
	// Kind is hidden, disabled, readOnly, moving, unfocusable, covered or wrongKind.
	Kind string
	// Cover is the role of what covers it, and CoverName the page's words for that.
	Cover, CoverName string
}

func (o *Obstacle) Error() string { return "the element is " + o.Kind }

// Reach is the page script's answer about getting to an element.
type Reach struct {
	Obstacle *Obstacle
	Point    driver.Point
}

// Spot follows a reach outwards through the enclosing frames, scrolling each as
// needed. It fails with an *Obstacle if anything is in the way.
func (f *Frame) Spot(ctx context.Context, reach Reach) (driver.Spot, error) {
	spot := driver.Spot{Frame: f.ID, InFrame: reach.Point}
	for frame := f; reach.Obstacle == nil; frame = frame.parent {
		if frame.parent == nil {
			spot.InPage = reach.Point
			return spot, nil
		}
		var err error
		if reach, err = Ask[Reach](ctx, frame.parent, "reachThroughFrame", Args{"ref": frame.owner, "point": reach.Point}); err != nil {
			return spot, err
		}
	}
	return spot, reach.Obstacle
}

// Aim scrolls an element into view and finds a spot where the pointer would hit it.
func (e Element) Aim(ctx context.Context) (driver.Spot, error) {
	reach, err := Ask[Reach](ctx, e.Frame, "reach", e.Args("evenIfDisabled", true))
	if err != nil {
		return driver.Spot{}, err
	}
	return e.Frame.Spot(ctx, reach)
}

// Click is a click that is ready to be sent, and then known to have landed or not.
type Click struct {
	element Element
	spot    driver.Spot
	// Opens means that the element is a link to a new tab or to a download.
	Opens bool
	// Submitted means that a submit was made with it before, in this document.
	Submitted bool
	// Values are what the form of a button or link holds.
	Values []string
}

// PrepareClick aims at the element and sets the page script to swallow a press
// that would land on anything else. It fails with an *Obstacle, having clicked nothing.
func (e Element) PrepareClick(ctx context.Context) (Click, error) {
	prepared, err := Ask[struct {
		Reach
		Opens, Submitted bool
		Values           []string
	}](ctx, e.Frame, "prepareClick", e.Args())
	if err != nil {
		return Click{}, err
	}
	click := Click{element: e, Opens: prepared.Opens, Submitted: prepared.Submitted, Values: prepared.Values}
	if click.spot, err = e.Frame.Spot(ctx, prepared.Reach); err != nil || e.Frame.parent == nil {
		return click, err
	}
	// The browser routes the pointer into frames by what it last drew, which lags
	// behind a scroll. A harmless move shows whether it would arrive.
	for _, nudge := range []float64{0, 1, 0} {
		near := click.spot
		near.InFrame.X, near.InPage.X = near.InFrame.X+nudge, near.InPage.X+nudge
		if err := e.Frame.page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: near}); err != nil {
			return click, err
		}
		if arrived, err := Ask[bool](ctx, e.Frame, "pointerArrived", Args{"point": click.spot.InFrame}); err != nil || arrived {
			return click, err
		}
	}
	return click, &Obstacle{Kind: "moving"}
}

// Send presses and releases the button, count times.
func (c Click) Send(ctx context.Context, button string, count int) error {
	steps := []driver.PointerStep{{Action: driver.Move, At: c.spot}}
	for n := 1; n <= max(count, 1); n++ {
		steps = append(steps,
			driver.PointerStep{Action: driver.Down, At: c.spot, Button: button, Count: n},
			driver.PointerStep{Action: driver.Up, At: c.spot, Button: button, Count: n})
	}
	return c.element.Frame.page.Pointer(ctx, steps...)
}

// Swallowed returns the obstacle that a sent click met instead of its element.
// Only then is it certain that the page never saw the click.
func (c Click) Swallowed(ctx context.Context) *Obstacle {
	if c.element.Frame.page.State().Navigating {
		return nil // and the page may not answer until the next document arrives
	}
	// Without an answer, the click has to be taken as landed.
	obstacle, _ := Ask[*Obstacle](ctx, c.element.Frame, "endClick", nil)
	return obstacle
}
