package intent

import (
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const defaultDismissTimeout = 5 * time.Second

func (c *command) dismissObstruction(ctx context.Context, in *wire.DismissObstruction) error {
	s := aimAt(in.Aim, resolve.WantDismiss)
	s.timeout = milliseconds(in.TimeoutMs, defaultDismissTimeout)
	var a activation
	err := c.activate(ctx, s, &a)
	if err == nil {
		err = c.awaitGone(ctx, a.control, max(s.timeout, reactionLimit))
	}
	return c.conclude(a.control, err)
}

func (c *command) awaitGone(ctx context.Context, clicked control, timeout time.Duration) error {
	gone, err := c.Page.Until(ctx, timeout, func() (bool, error) {
		if !c.Page.State().Loaded() {
			return false, nil
		}
		return c.isGone(ctx, clicked)
	})
	if err != nil || gone {
		return err
	}
	return wire.Fail(wire.VerificationFailed, "clicked %s, but the obstruction is still there", clicked.Target).
		WithRepair("see its controls with workflow_observe, then name the one to use")
}

// isGone reports whether the obstruction is out of sight, and was not drawn again or reloaded.
func (c *command) isGone(ctx context.Context, clicked control) (bool, error) {
	frames, err := c.Page.Frames(ctx, nil)
	if err != nil {
		return false, err
	}
	if frame := clicked.element.Frame; slices.ContainsFunc(frames, func(f *browser.Frame) bool { return f.ID == frame.ID }) {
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
