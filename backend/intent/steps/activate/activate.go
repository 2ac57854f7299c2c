// Package activate finds a control that may submit something, and clicks it once.
package activate

import (
	"context"
	"fmt"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/wire"
)

// Activation is a click on a control that may submit something.
type Activation struct {
	control.Control
	Boundary bool
	Button   string
	Count    int
	// At is a point in the control, in place of wherever it can be pressed.
	At *wire.Point
	// Before runs once the control is ready, just ahead of the click.
	Before control.Readiness

	// Values are what the form held.
	Values []string
	// Sent means that the page may have had the click.
	Sent bool
	// Opens means that the control leads to a new tab or a download.
	Opens bool
}

// Once finds the control, tells the host and clicks once.
func Once(ctx context.Context, c *steps.Command, s control.Seek, a *Activation) error {
	return approval.Supervise(ctx, c, func() error {
		a.Sent = false
		return tryActivate(ctx, c, s, a)
	})
}

func tryActivate(ctx context.Context, c *steps.Command, s control.Seek, a *Activation) error {
	var prepared browser.Click
	var id click.Identity
	ready := func(k control.Control) (err error) {
		if prepared, err = k.Element.PrepareClick(ctx); err == nil && a.At != nil {
			prepared, err = prepared.At(ctx, *a.At)
		}
		if err != nil {
			return err
		}
		id, err = click.Identify(ctx, k, prepared)
		if err == nil && a.Before != nil {
			err = a.Before(k)
		}
		return err
	}
	return click.UntilLanded(func() (obstacle *browser.Obstacle, err error) {
		if a.Control, err = find.Ready(ctx, c, s, ready); err != nil {
			return nil, err
		}
		if err := click.Announce(ctx, c, a.Boundary, id, clickProposal(a)); err != nil {
			return nil, err
		}
		a.Values = id.Values
		obstacle, err = click.Send(ctx, prepared, a.Button, a.Count)
		a.Sent, a.Opens, c.Swallowed = obstacle == nil, prepared.Opens, obstacle != nil
		return obstacle, err
	}, &a.Control)
}

func clickProposal(a *Activation) approval.Proposal {
	p := approval.PressProposal(a.Element)
	switch p.Repeated = a.Count > 1; {
	case p.Repeated:
		p.Action = "Double-click"
	case a.Button == "right":
		p.Action = "Right-click"
	}
	if a.At != nil {
		p.Action += fmt.Sprintf(" the point %v, %v of", a.At.X, a.At.Y)
	} else if !a.Boundary {
		p.Free = []approval.Nature{approval.NatureLink, approval.NatureText}
	}
	return p
}
