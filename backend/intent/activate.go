package intent

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

const (
	// maxSwallowed bounds the tries at a click that keeps meeting something else.
	maxSwallowed = 3
	// swallowLimit bounds the question whether a click landed, which a busy page delays.
	swallowLimit = 2 * time.Second
)

// sendClick returns the obstacle that swallowed the click, if one did.
func sendClick(ctx context.Context, click browser.Click, button string, count int) (*browser.Obstacle, error) {
	// A click that takes the document away may cost the driver its reply.
	if err := click.Send(ctx, button, count); err != nil && !errors.Is(err, browser.ErrStale) {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, swallowLimit)
	defer cancel()
	return click.Swallowed(ctx), nil
}

// untilLanded repeats a try only while its click was provably swallowed, so the
// page sees one click at most. k is the control of the latest try.
func untilLanded(try func() (*browser.Obstacle, error), k *control) error {
	for tries := 1; ; tries++ {
		obstacle, err := try()
		if obstacle == nil {
			return err
		}
		if tries == maxSwallowed {
			return k.blockedBy(obstacle)
		}
	}
}

// clickWhenReady clicks a part of the widget k, looking the part up at each try.
func clickWhenReady(ctx context.Context, page *browser.Page, k control, part func() (browser.Element, error)) error {
	return untilLanded(func() (*browser.Obstacle, error) {
		var click browser.Click
		var stuck error = browser.ErrStale
		ready, err := page.Until(ctx, reactionLimit, func() (bool, error) {
			element, err := part()
			if err == nil {
				click, err = element.PrepareClick(ctx)
			}
			if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok {
				stuck = k.blockedBy(obstacle)
				return false, nil
			}
			return true, err
		})
		if err != nil {
			return nil, err
		} else if !ready {
			return nil, stuck
		}
		return sendClick(ctx, click, "", 1)
	}, &k)
}

// activation is a click on a control that may submit something.
type activation struct {
	control
	boundary bool
	button   string
	count    int
	// before runs once the control is ready, just ahead of the click.
	before readiness

	// sent means that the page may have had the click.
	sent bool
	// opens means that the control leads to a new tab or a download.
	opens bool
}

// activate finds the control, tells the host and clicks once.
func (c *command) activate(ctx context.Context, s seek, a *activation) error {
	var click browser.Click
	var identity []wire.Target
	ready := func(k control) (err error) {
		if click, err = k.element.PrepareClick(ctx); err != nil {
			return err
		}
		if identity = []wire.Target{k.Target}; k.Role != "button" && k.Role != "link" {
			identity, err = activatedBy(ctx, k.element, false)
		}
		if err == nil && a.before != nil {
			err = a.before(k)
		}
		return err
	}
	return untilLanded(func() (obstacle *browser.Obstacle, err error) {
		if a.control, err = c.find(ctx, s, ready); err != nil {
			return nil, err
		}
		if err := c.announce(ctx, a.boundary, identity...); err != nil {
			return nil, err
		}
		obstacle, err = sendClick(ctx, click, a.button, a.count)
		a.sent, a.opens = obstacle == nil, click.Opens
		return obstacle, err
	}, &a.control)
}

// activatedBy names the controls that a click on the element, or Enter in it, may activate.
func activatedBy(ctx context.Context, element browser.Element, enter bool) ([]wire.Target, error) {
	targets, err := browser.Ask[[]wire.Target](ctx, element.Frame, "activatedBy", element.Args("enter", enter))
	for i := range targets {
		targets[i].FramePath = element.Frame.Path
	}
	return targets, err
}

// announce lets the host refuse a second submit and write the checkpoint.
func (c *command) announce(ctx context.Context, boundary bool, targets ...wire.Target) error {
	if c.activated {
		return nil
	}
	c.activated = true
	for _, target := range targets {
		// A twin that comes or goes must not make the first of them another control.
		if valueOr(target.Ordinal, 0) == 0 {
			target.Ordinal = nil
		}
		if err := c.Host.BeforeActivation(ctx, Activation{URL: c.Page.URL(), Control: target, Boundary: boundary}); err != nil {
			return err
		}
	}
	return nil
}
