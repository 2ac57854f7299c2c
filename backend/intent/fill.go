package intent

import (
	"context"
	"errors"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// filling is one fill, from the seek to the last read-back.
type filling struct {
	control
	seek   seek
	action wire.ControlAction
	// admit may turn the resolved control down before anything is done to it.
	admit readiness
	// keepFocus leaves the field uncommitted, so that its suggestions stay open.
	keepFocus bool

	// verify says why a reading is not what was asked for; the action sets it.
	verify      func(reading) error
	reformatted bool
	validity    *wire.Validity
	err         error
}

var wantOf = map[wire.ActionKind]resolve.Want{
	wire.SetText: resolve.WantText, wire.SelectOne: resolve.WantSelect, wire.SelectMany: resolve.WantSelect,
	wire.SetChecked: resolve.WantCheck, wire.SetFiles: resolve.WantFile, wire.Clear: resolve.WantClear,
}

func newFilling(in wire.Fill) *filling {
	f := &filling{seek: aimAt(in.Aim, wantOf[in.Value.Kind]), action: in.Value, admit: alwaysReady}
	if in.Value.Kind == wire.SelectOne {
		f.seek.Options = []string{valueOr(in.Value.Value, "")}
	} else {
		f.seek.Options = in.Value.Values
	}
	return f
}

func (c *command) fill(ctx context.Context, in *wire.Fill) error {
	return c.fillAlone(ctx, newFilling(*in))
}

func (c *command) fillAlone(ctx context.Context, f *filling) error {
	if c.apply(ctx, f); f.err == nil {
		c.confirm(ctx, f)
	}
	c.add(c.readBackEvidence(f)...)
	return c.conclude(f.control, f.err)
}

// apply resolves the control, acts on it and reads it straight back.
func (c *command) apply(ctx context.Context, f *filling) {
	var after reading
	switch f.action.Kind {
	case wire.SetText:
		after, f.err = c.setText(ctx, f)
	case wire.SelectOne, wire.SelectMany:
		after, f.err = c.choose(ctx, f)
	case wire.SetChecked:
		after, f.err = c.setChecked(ctx, f)
	case wire.SetFiles:
		after, f.err = c.setFiles(ctx, f)
	case wire.Clear:
		after, f.err = c.clear(ctx, f)
	}
	if f.err == nil {
		f.err = f.judge(after)
	} else if errors.Is(f.err, browser.ErrStale) && f.found() {
		f.err = f.unverified("went away before it could be read back", "look at the page: the input may have moved it on")
	}
}

// locateField finds the filling's control and makes it ready.
func (c *command) locateField(ctx context.Context, f *filling, ready readiness) (err error) {
	f.control, err = c.find(ctx, f.seek, func(k control) error {
		if err := f.admit(k); err != nil {
			return err
		}
		return ready(k)
	})
	return err
}

// preparedField is a control that can be reached, before it is changed.
type preparedField struct {
	browser.Reach
	Reading  reading
	Multiple bool
}

// prepareField is the readiness of input that needs neither typing nor a press.
func prepareField(ctx context.Context, k control) (preparedField, error) {
	field, err := browser.Ask[preparedField](ctx, k.element.Frame, "prepareField", k.element.Args())
	if err == nil {
		_, err = k.element.Frame.Spot(ctx, field.Reach)
	}
	return field, err
}
