package primitive

import (
	"context"
	"errors"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/field"
	"bobby/backend/intent/steps/find"
	"bobby/backend/intent/steps/read"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func exactly(pick wire.Pick, action wire.ControlAction) *field.Filling {
	return field.NewFilling(wire.Fill{Aim: wire.Aim{Hints: pick.Element(), TimeoutMs: pick.TimeoutMs}, Value: action})
}

// TypeText fills the picked field, or the one with the focus, and leaves the focus there.
func TypeText(ctx context.Context, c *steps.Command, in *wire.TypeText) error {
	action := wire.ControlAction{Kind: wire.SetText, Value: in.Text, Secret: in.Secret, ClearFirst: in.ClearFirst}
	if in.Text == nil {
		action.Value = in.Value
	}
	pick := in.Pick
	if pick.Element().Empty() {
		focused, err := c.Page.Focused(ctx)
		if err != nil {
			return err
		}
		if pick.Target.Ref = focused.ShortRef(ctx); pick.Target.Ref == "" {
			return wire.Fail(wire.TargetNotFound, "no field has the focus").WithRepair("click the field first, or name it with intent_fill")
		}
	}
	f := exactly(pick, action)
	f.Field.KeepFocus = true
	return field.Fill(ctx, c, f)
}

// UploadFiles gives files to the picked control.
func UploadFiles(ctx context.Context, c *steps.Command, in *wire.UploadFiles) error {
	return field.Fill(ctx, c, exactly(in.Pick, wire.ControlAction{Kind: wire.SetFiles, Paths: in.Paths}))
}

// PressKey presses a key. One that activates a control counts as a click on it.
func PressKey(ctx context.Context, c *steps.Command, in *wire.PressKey) error {
	key, err := parseKey(in.Key)
	if err != nil {
		return err
	}
	return approval.Supervise(ctx, c, func() error { return tryKey(ctx, c, in.Pick, key) })
}

func tryKey(ctx context.Context, c *steps.Command, pick wire.Pick, key driver.Key) error {
	focused, err := focus(ctx, c, pick)
	if err != nil {
		return err
	}
	if err := admitKey(ctx, c, focused, key); err != nil {
		return err
	}
	before := c.Page.State()
	if err = focused.Frame.Press(ctx, key); errors.Is(err, browser.ErrStale) {
		err = nil // the key took the document away
	}
	return afterInput(ctx, c, before, false, err)
}

// focus gives the picked element the focus, or finds what has it.
func focus(ctx context.Context, c *steps.Command, pick wire.Pick) (browser.Element, error) {
	if pick.Element().Empty() {
		return c.Page.Focused(ctx)
	}
	ready := func(k control.Control) error {
		if err := approval.Approve(ctx, c, approval.FocusProposal(k.Element)); err != nil {
			return err
		}
		reach, err := browser.Ask[browser.Reach](ctx, k.Element.Frame, "focus", k.Element.Args())
		if err == nil {
			_, err = k.Element.Frame.Spot(ctx, reach)
		}
		return err
	}
	var k control.Control
	err := approval.SupervisedApart(ctx, c, func() (err error) {
		k, err = find.Ready(ctx, c, control.PickOf(pick, resolve.WantAny), ready)
		return err
	})
	return k.Element, control.Conclude(c, k, err)
}

// admitKey announces a key that activates a control, and refuses one that would copy a secret.
func admitKey(ctx context.Context, c *steps.Command, focused browser.Element, key driver.Key) error {
	if focused.Ref != 0 && (key.Value == "Enter" || key.Value == " ") {
		id, err := click.ActivatedBy(ctx, focused, key.Value == "Enter")
		if err != nil {
			return err
		}
		return click.Announce(ctx, c, false, id, approval.KeyProposal(focused, key))
	}
	if err := approval.Approve(ctx, c, approval.KeyProposal(focused, key)); err != nil || focused.Ref == 0 {
		return err
	}
	if len(key.Modifiers) == 0 || !slices.Contains([]string{"c", "x", "insert", "delete"}, strings.ToLower(key.Value)) {
		return nil
	}
	got, err := browser.Ask[read.Value](ctx, focused.Frame, "extract", focused.Args("kind", wire.ExtractText))
	if err == nil && got.Sensitive {
		return read.ErrSensitive
	}
	return err
}
