package primitive

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/activate"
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
