package intent

import (
	"context"
	"errors"
	"reflect"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/submits"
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
	// at is a point in the control, in place of wherever it can be pressed.
	at *wire.Point
	// before runs once the control is ready, just ahead of the click.
	before readiness

	// values are what the form held.
	values []string
	// sent means that the page may have had the click.
	sent bool
	// opens means that the control leads to a new tab or a download.
	opens bool
}

// activate finds the control, tells the host and clicks once.
func (c *command) activate(ctx context.Context, s seek, a *activation) error {
	return c.supervised(ctx, func() error {
		a.sent = false
		return c.tryActivate(ctx, s, a)
	})
}

func (c *command) tryActivate(ctx context.Context, s seek, a *activation) error {
	var click browser.Click
	var id identity
	ready := func(k control) (err error) {
		if click, err = k.element.PrepareClick(ctx); err == nil && a.at != nil {
			click, err = click.At(ctx, *a.at)
		}
		if err != nil {
			return err
		}
		id, err = identify(ctx, k, click)
		if err == nil && a.before != nil {
			err = a.before(k)
		}
		return err
	}
	return untilLanded(func() (obstacle *browser.Obstacle, err error) {
		if a.control, err = c.find(ctx, s, ready); err != nil {
			return nil, err
		}
		if err := c.announce(ctx, a.boundary, id, clickProposal(a)); err != nil {
			return nil, err
		}
		a.values = id.Values
		obstacle, err = sendClick(ctx, click, a.button, a.count)
		a.sent, a.opens, c.swallowed = obstacle == nil, click.Opens, obstacle != nil
		return obstacle, err
	}, &a.control)
}

// identity is what a click or a key may activate.
type identity struct {
	Targets []wire.Target
	// Earlier are submits by the same controls, which may have had other names or another query then.
	Earlier []submits.Control
	// Values are what their form holds.
	Values []string
}

// activatedBy names the controls that a click on the element, or Enter in it, may activate.
func activatedBy(ctx context.Context, element browser.Element, enter bool) (identity, error) {
	id, err := browser.Ask[identity](ctx, element.Frame, "activatedBy", element.Args("enter", enter))
	for i := range id.Targets {
		id.Targets[i].FramePath = element.Frame.Path
	}
	return id, err
}

// identify is activatedBy for a click, and spares the page naming a control that is known.
func identify(ctx context.Context, k control, click browser.Click) (id identity, err error) {
	if click.Submitted || k.Role != "button" && k.Role != "link" {
		return activatedBy(ctx, k.element, false)
	}
	id.Targets = []wire.Target{k.Target}
	id.Values, err = browser.Ask[[]string](ctx, k.element.Frame, "formValues", k.element.Args())
	return id, err
}

func controlAt(page *browser.Page, target wire.Target) submits.Control {
	// A twin that comes or goes must not make the first of them another control.
	if valueOr(target.Ordinal, 0) == 0 {
		target.Ordinal = nil
	}
	return submits.Control{URL: page.URL(), Target: target}
}

// announce lets the host refuse a second submit, ask the owner and write the checkpoint.
// It comes before every try, since a try may reach another control or meet a newer block.
func (c *command) announce(ctx context.Context, boundary bool, id identity, p proposal) error {
	if len(id.Targets) == 0 {
		return c.approve(ctx, p)
	}
	question, err := c.question(ctx, p)
	if err != nil {
		return err
	}
	activation := submits.Activation{Control: controlAt(c.Page, id.Targets[0]), Values: id.Values, Boundary: boundary, Again: c.swallowed}
	c.swallowed, activation.Question = false, question
	for _, target := range id.Targets[1:] {
		activation.Aliases = append(activation.Aliases, controlAt(c.Page, target))
	}
	for _, then := range id.Earlier {
		// An app may keep one button for many routes.
		if site.WithoutQuery(then.URL) == site.WithoutQuery(c.Page.URL()) && !reflect.DeepEqual(then, activation.Control) {
			activation.Aliases = append(activation.Aliases, then)
		}
	}
	return c.Host.BeforeActivation(ctx, activation)
}
