package primitive

import (
	"context"

	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/control"
	"bobby/backend/wire"
)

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
