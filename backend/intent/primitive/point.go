package primitive

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// pointed is what the page script finds at a point of an element.
type pointed struct {
	Obstacle         *browser.Obstacle
	Outside, IsFrame bool
	Width, Height    float64
	Pin              string
	Offset           wire.Point
}

// atPoint turns a point in a target into the control that is there, and the point in that. So
// a button is the same button to the guards against a second submit, however it is reached.
func atPoint(ctx context.Context, c *steps.Command, pick wire.Pick, point wire.Point) (wire.Pick, *wire.Point, error) {
	if pick.Element().Empty() {
		pick.Target = wire.Target{CSS: "body", Ordinal: new(0)} // the main frame's
	}
	var hit pointed
	k, err := find.Ready(ctx, c, control.PickOf(pick, resolve.WantAny), func(k control.Control) (err error) {
		if hit, err = browser.Ask[pointed](ctx, k.Element.Frame, "controlAtPoint", k.Element.Args("offset", point)); hit.Obstacle != nil {
			return hit.Obstacle
		}
		return err
	})
	switch {
	case err != nil:
		return pick, nil, control.Conclude(c, k, err)
	case hit.Outside:
		return pick, nil, wire.Invalid("point", "is outside its target, which is %.0f by %.0f", hit.Width, hit.Height).
			WithRepair("count CSS pixels from the target's top left corner")
	case hit.IsFrame:
		return pick, nil, wire.Fail(wire.TargetNotActionable, "the point is in a frame").WithRepair("name a target inside the frame, and a point in that")
	}
	return wire.Pick{Target: wire.Target{Ref: k.Element.Frame.ShortRef(hit.Pin)}, TimeoutMs: pick.TimeoutMs}, &hit.Offset, nil
}
