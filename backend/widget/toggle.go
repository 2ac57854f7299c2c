package widget

import (
	"context"

	"bobby/backend/wire"
)

// prepareToggle is for a checkbox, a switch or a radio, which is clicked only if it must change.
func (f *Field) prepareToggle(ctx context.Context) (operation, error) {
	want := f.Action.Checked != nil && *f.Action.Checked
	before, err := f.reach(ctx)
	switch {
	case err != nil:
		return nil, err
	case before.Kind == "radio" && !want:
		return nil, f.cannotUncheck()
	case !before.is(want):
		if _, err := f.Element.Aim(ctx); err != nil {
			return nil, err
		}
	}
	f.verify = func(r Reading) error {
		if !r.is(want) {
			return f.Unverified("did not keep its new state after a click", "look for the page's message; something else may have to come first")
		}
		return nil
	}
	return func(ctx context.Context) (Reading, error) {
		if before.is(want) {
			return before, nil
		}
		after, err := f.toggle(ctx)
		if err == nil && before.Mixed && after.is(!want) {
			return f.toggle(ctx) // from mixed, a click leads to one state and a second to the other
		}
		return after, err
	}, nil
}

func (f *Field) toggle(ctx context.Context) (Reading, error) {
	if err := f.click(ctx, f.Element.Ref); err != nil {
		return Reading{}, err
	}
	return f.awaitReading(ctx, reactionLimit)
}

func (r Reading) is(checked bool) bool { return !r.Mixed && r.Checked == checked }

func (f *Field) cannotUncheck() *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s can't be unchecked", f.Target).WithRepair("check another radio of its group instead")
}
