package intent

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func (c *command) click(ctx context.Context, in *wire.Click) error {
	var before browser.State
	a := activation{button: string(in.Button), count: in.ClickCount, before: func(control) error {
		before = c.Page.State()
		return nil
	}}
	pick := in.Pick
	var err error
	if in.Point != nil {
		if pick, a.at, err = c.atPoint(ctx, pick, *in.Point); err != nil {
			return err
		}
	}
	err = c.activate(ctx, pickOf(pick, resolve.WantAny), &a)
	if a.sent {
		err = c.afterInput(ctx, before, a.opens, err)
	}
	return c.conclude(a.control, err)
}

// point finds an element and a spot where the pointer would be over it.
func (c *command) point(ctx context.Context, pick wire.Pick) (k control, spot driver.Spot, err error) {
	k, err = c.find(ctx, pickOf(pick, resolve.WantAny), func(k control) (err error) {
		spot, err = k.element.Aim(ctx)
		return err
	})
	return k, spot, err
}

func (c *command) hover(ctx context.Context, in *wire.Hover) error {
	k, spot, err := c.point(ctx, in.Pick)
	if err == nil {
		err = c.Page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: spot})
	}
	return c.conclude(k, err)
}

func (c *command) scroll(ctx context.Context, in *wire.Scroll) error {
	element := browser.Element{Frame: c.Page.Main()}
	if !in.Element().Empty() {
		k, err := c.find(ctx, pickOf(in.Pick, resolve.WantAny), alwaysReady)
		if err := c.conclude(k, err); err != nil {
			return err
		}
		element = k.element
	}
	c.Page.Touch()
	if err := browser.Tell(ctx, element.Frame, "scroll", element.Args("deltaX", in.DeltaX, "deltaY", in.DeltaY)); err != nil {
		return err
	}
	return browser.Tell(ctx, element.Frame, "afterFrame", nil)
}

func (c *command) drag(ctx context.Context, in *wire.Drag) error {
	return c.supervised(ctx, func() error { return c.tryDrag(ctx, in) })
}

func (c *command) tryDrag(ctx context.Context, in *wire.Drag) error {
	source, destination := wire.Pick{Target: in.From, TimeoutMs: in.TimeoutMs}, wire.Pick{Target: in.To, TimeoutMs: in.TimeoutMs}
	// The destination is checked first, so that nothing is picked up in vain.
	onto, _, err := c.point(ctx, destination)
	if err != nil {
		return c.conclude(onto, err)
	}
	k, from, err := c.point(ctx, source)
	if err == nil {
		if err := c.approve(ctx, dragProposal(k, onto)); err != nil {
			return err
		}
	}
	if err := c.conclude(k, err); err != nil {
		return err
	}
	// A drag begins only after the pointer has moved a little.
	const nudge = 6
	lifted := from
	lifted.InFrame.X, lifted.InPage.X = from.InFrame.X+nudge, from.InPage.X+nudge
	to, err := c.dropSpot(ctx, destination, driver.PointerStep{Action: driver.Move, At: from},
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
func (c *command) dropSpot(ctx context.Context, destination wire.Pick, pickUp ...driver.PointerStep) (driver.Spot, error) {
	if err := c.Page.Pointer(ctx, pickUp...); err != nil {
		return driver.Spot{}, err
	}
	_, spot, err := c.point(ctx, destination)
	return spot, err
}
