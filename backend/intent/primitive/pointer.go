package primitive

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/activate"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// Click clicks a target once, or a point in it.
func Click(ctx context.Context, c *steps.Command, in *wire.Click) error {
	var before browser.State
	a := activate.Activation{Button: string(in.Button), Count: in.ClickCount, Before: func(control.Control) error {
		before = c.Page.State()
		return nil
	}}
	pick := in.Pick
	var err error
	if in.Point != nil {
		if pick, a.At, err = atPoint(ctx, c, pick, *in.Point); err != nil {
			return err
		}
	}
	err = activate.Once(ctx, c, control.PickOf(pick, resolve.WantAny), &a)
	if a.Sent {
		err = afterInput(ctx, c, before, a.Opens, err)
	}
	return control.Conclude(c, a.Control, err)
}

// point finds an element and a spot where the pointer would be over it.
func point(ctx context.Context, c *steps.Command, pick wire.Pick) (k control.Control, spot driver.Spot, err error) {
	k, err = find.Ready(ctx, c, control.PickOf(pick, resolve.WantAny), func(k control.Control) (err error) {
		spot, err = k.Element.Aim(ctx)
		return err
	})
	return k, spot, err
}

// Hover moves the pointer over a target.
func Hover(ctx context.Context, c *steps.Command, in *wire.Hover) error {
	k, spot, err := point(ctx, c, in.Pick)
	if err == nil {
		err = c.Page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: spot})
	}
	return control.Conclude(c, k, err)
}

// Scroll scrolls the page or a target.
func Scroll(ctx context.Context, c *steps.Command, in *wire.Scroll) error {
	element := browser.Element{Frame: c.Page.Main()}
	if !in.Element().Empty() {
		k, err := find.Ready(ctx, c, control.PickOf(in.Pick, resolve.WantAny), control.AlwaysReady)
		if err := control.Conclude(c, k, err); err != nil {
			return err
		}
		element = k.Element
	}
	c.Page.Touch()
	if err := browser.Tell(ctx, element.Frame, "scroll", element.Args("deltaX", in.DeltaX, "deltaY", in.DeltaY)); err != nil {
		return err
	}
	return browser.Tell(ctx, element.Frame, "afterFrame", nil)
}

// Drag drags one target onto another.
func Drag(ctx context.Context, c *steps.Command, in *wire.Drag) error {
	return approval.Supervise(ctx, c, func() error { return tryDrag(ctx, c, in) })
}

func tryDrag(ctx context.Context, c *steps.Command, in *wire.Drag) error {
	source, destination := wire.Pick{Target: in.From, TimeoutMs: in.TimeoutMs}, wire.Pick{Target: in.To, TimeoutMs: in.TimeoutMs}
	// The destination is checked first, so that nothing is picked up in vain.
	onto, _, err := point(ctx, c, destination)
	if err != nil {
		return control.Conclude(c, onto, err)
	}
	k, from, err := point(ctx, c, source)
	if err == nil {
		if err := approval.Approve(ctx, c, approval.DragProposal(k, onto)); err != nil {
			return err
		}
	}
	if err := control.Conclude(c, k, err); err != nil {
		return err
	}
	// A drag begins only after the pointer has moved a little.
	const nudge = 6
	lifted := from
	lifted.InFrame.X, lifted.InPage.X = from.InFrame.X+nudge, from.InPage.X+nudge
	to, err := dropSpot(ctx, c, destination, driver.PointerStep{Action: driver.Move, At: from},
		driver.PointerStep{Action: driver.Down, At: from}, driver.PointerStep{Action: driver.Move, At: lifted})
	if err != nil {
		// Whatever was picked up is put back.
		_ = c.Page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: lifted}, driver.PointerStep{Action: driver.Up, At: lifted})
		return err
	}
	return c.Page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: to}, driver.PointerStep{Action: driver.Move, At: to},
		driver.PointerStep{Action: driver.Up, At: to})
}

// dropSpot picks the element up, then finds where to drop it, scrolling if need be.
func dropSpot(ctx context.Context, c *steps.Command, destination wire.Pick, pickUp ...driver.PointerStep) (driver.Spot, error) {
	if err := c.Page.Pointer(ctx, pickUp...); err != nil {
		return driver.Spot{}, err
	}
	_, spot, err := point(ctx, c, destination)
	return spot, err
}
