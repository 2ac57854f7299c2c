package intent

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

func (c *command) setChecked(ctx context.Context, f *filling) (reading, error) {
	want := valueOr(f.action.Checked, false)
	var before reading
	var click browser.Click
	ready := func(k control) error {
		field, err := prepareField(ctx, k)
		if before = field.Reading; err != nil {
			return err
		}
		if before.Kind != "checkbox" && before.Kind != "radio" {
			return wrongKind(k.Target)
		}
		if before.Kind == "radio" && !want {
			return cannotUncheck(k)
		}
		if before.Checked != want {
			click, err = k.element.PrepareClick(ctx)
		}
		return err
	}
	f.verify = func(r reading) error {
		if r.Checked != want {
			return f.unverified("did not keep its new state after a click", "look for the page's message; something else may have to come first")
		}
		return nil
	}
	err := untilLanded(func() (*browser.Obstacle, error) {
		if err := c.locateField(ctx, f, ready); err != nil || before.Checked == want {
			return nil, err
		}
		return sendClick(ctx, click, "", 1)
	}, &f.control)
	if err != nil || before.Checked == want {
		return before, err
	}
	return c.awaitReading(ctx, f)
}

func cannotUncheck(k control) *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s can't be unchecked", k.Target).WithRepair("check another radio of its group instead")
}
