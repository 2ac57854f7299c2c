package intent

import (
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/activate"
	"bobby/backend/intent/steps/control"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const defaultDismissTimeout = 5 * time.Second

func dismissObstruction(ctx context.Context, c *steps.Command, in *wire.DismissObstruction) error {
	s := control.AimAt(in.Aim, resolve.WantDismiss)
	s.Timeout = steps.Milliseconds(in.TimeoutMs, defaultDismissTimeout)
	var a activate.Activation
	err := activate.Once(ctx, c, s, &a)
	if err == nil {
		err = awaitGone(ctx, c, a.Control, max(s.Timeout, steps.ReactionLimit))
	}
	return control.Conclude(c, a.Control, err)
}

func awaitGone(ctx context.Context, c *steps.Command, clicked control.Control, timeout time.Duration) error {
	gone, err := c.Page.Until(ctx, timeout, func() (bool, error) {
		if !c.Page.State().Loaded() {
			return false, nil
		}
		return isGone(ctx, c, clicked)
	})
	if err != nil || gone {
		return err
	}
	return wire.Fail(wire.VerificationFailed, "clicked %s, but the obstruction is still there", clicked.Target).
		WithRepair("see its controls with workflow_observe, then name the one to use")
}

// isGone reports whether the obstruction is out of sight, and was not drawn again or reloaded.
func isGone(ctx context.Context, c *steps.Command, clicked control.Control) (bool, error) {
	frames, err := c.Page.Frames(ctx, nil)
	if err != nil {
		return false, err
	}
	if frame := clicked.Element.Frame; slices.ContainsFunc(frames, func(f *browser.Frame) bool { return f.ID == frame.ID }) {
		shown, err := browser.Ask[bool](ctx, frame, "stillShown", browser.Args{"ref": clicked.Obstruction})
		if shown || err != nil && !errors.Is(err, browser.ErrStale) {
			return false, err
		}
	}
	found, err := c.Page.Collect(ctx, resolve.Query{Want: resolve.WantDismiss})
	return !slices.ContainsFunc(found.Candidates, func(other resolve.Candidate) bool {
		return other.Role == clicked.Role && other.Name == clicked.Name && other.ScopeText == clicked.ScopeText
	}), err
}
