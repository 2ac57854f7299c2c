// Package click announces a click, so that a second submit can be refused, and
// sends it. A click is sent again only when the page provably never had it.
package click

import (
	"context"
	"errors"
	"reflect"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/control"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

const (
	// maxSwallowed bounds the tries at a click that keeps meeting something else.
	maxSwallowed = 3
	// SwallowLimit bounds the question whether a click landed, which a busy page delays.
	SwallowLimit = 2 * time.Second
)

// Send returns the obstacle that swallowed the click, if one did.
func Send(ctx context.Context, click browser.Click, button string, count int) (*browser.Obstacle, error) {
	// A click that takes the document away may cost the driver its reply.
	if err := click.Send(ctx, button, count); err != nil && !errors.Is(err, browser.ErrStale) {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, SwallowLimit)
	defer cancel()
	return click.Swallowed(ctx), nil
}

// UntilLanded repeats a try only while its click was provably swallowed, so the
// page sees one click at most. k is the control of the latest try.
func UntilLanded(try func() (*browser.Obstacle, error), k *control.Control) error {
	for tries := 1; ; tries++ {
		obstacle, err := try()
		if obstacle == nil {
			return err
		}
		if tries == maxSwallowed {
			return k.BlockedBy(obstacle)
		}
	}
}

// WhenReady clicks a part of the widget k, looking the part up at each try.
func WhenReady(ctx context.Context, page *browser.Page, k control.Control, part func() (browser.Element, error)) error {
	return UntilLanded(func() (*browser.Obstacle, error) {
		var click browser.Click
		var stuck error = browser.ErrStale
		ready, err := page.Until(ctx, steps.ReactionLimit, func() (bool, error) {
			element, err := part()
			if err == nil {
				click, err = element.PrepareClick(ctx)
			}
			if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok {
				stuck = k.BlockedBy(obstacle)
				return false, nil
			}
			return true, err
		})
		if err != nil {
			return nil, err
		} else if !ready {
			return nil, stuck
		}
		return Send(ctx, click, "", 1)
	}, &k)
}

// Identity is what a click or a key may activate.
type Identity struct {
	Targets []wire.Target
	// Earlier are submits by the same controls, which may have had other names or another query then.
	Earlier []submits.Control
	// Values are what their form holds.
	Values []string
}

// ActivatedBy names the controls that a click on the element, or Enter in it, may activate.
func ActivatedBy(ctx context.Context, element browser.Element, enter bool) (Identity, error) {
	id, err := browser.Ask[Identity](ctx, element.Frame, "activatedBy", element.Args("enter", enter))
	for i := range id.Targets {
		id.Targets[i].FramePath = element.Frame.Path
	}
	return id, err
}

// Identify is activatedBy for a click, and spares the page naming a control that is known.
func Identify(ctx context.Context, k control.Control, click browser.Click) (Identity, error) {
	if click.Submitted || k.Role != "button" && k.Role != "link" {
		return ActivatedBy(ctx, k.Element, false)
	}
	return Identity{Targets: []wire.Target{k.Target}, Values: click.Values}, nil
}

// Announce lets the host refuse a second submit, ask the owner and write the checkpoint.
// It comes before every try, since a try may reach another control or meet a newer block.
func Announce(ctx context.Context, c *steps.Command, boundary bool, id Identity, p approval.Proposal) error {
	if len(id.Targets) == 0 {
		return approval.Approve(ctx, c, p)
	}
	question, err := approval.QuestionFor(ctx, c, p)
	if err != nil {
		return err
	}
	activation := submits.Activation{Control: control.At(c.Page, id.Targets[0]), Values: id.Values, Boundary: boundary, Again: c.Swallowed}
	c.Swallowed, activation.Question = false, question
	for _, target := range id.Targets[1:] {
		activation.Aliases = append(activation.Aliases, control.At(c.Page, target))
	}
	for _, then := range id.Earlier {
		// An app may keep one button for many routes.
		if site.WithoutQuery(then.URL) == site.WithoutQuery(c.Page.URL()) && !reflect.DeepEqual(then, activation.Control) {
			activation.Aliases = append(activation.Aliases, then)
		}
	}
	return c.Host.BeforeActivation(ctx, activation)
}

// AnnouncePress tells the host of a press that is only a means to the command's end.
func AnnouncePress(ctx context.Context, c *steps.Command, element browser.Element, p approval.Proposal) error {
	id, err := ActivatedBy(ctx, element, false)
	if err != nil {
		return err
	}
	return Announce(ctx, c, false, id, p)
}
