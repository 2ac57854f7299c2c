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
		if !before.is(want) {
			click, err = k.element.PrepareClick(ctx)
		}
		return err
	}
	f.verify = func(r reading) error {
		if !r.is(want) {
			return f.unverified("did not keep its new state after a click", "look for the page's message; something else may have to come first")
		}
		return nil
	}
	err := untilLanded(func() (*browser.Obstacle, error) {
		if err := c.locateField(ctx, f, ready); err != nil || before.is(want) {
			return nil, err
		}
		return sendClick(ctx, click, "", 1)
	}, &f.control)
	if err != nil || before.is(want) {
		return before, err
	}
	after, err := c.awaitReading(ctx, f)
	if err == nil && before.Mixed && after.is(!want) {
		return c.setChecked(ctx, f) // from mixed, a click leads to one state and a second to the other
	}
	return after, err
}

func (r reading) is(checked bool) bool { return !r.Mixed && r.Checked == checked }

func cannotUncheck(k control) *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s can't be unchecked", k.Target).WithRepair("check another radio of its group instead")
}
