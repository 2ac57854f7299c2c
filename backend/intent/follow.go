package intent

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// restTime is how long a page must have been at rest before a follow stops waiting for what has not come.
const restTime = 2 * time.Second

// following is the time after a follow's click.
type following struct {
	*expectation
	// patient means that the caller said how long to wait.
	patient      bool
	restingSince time.Time
	// rested means that the wait was given up, because the page had come to rest.
	rested bool
}

func (c *command) follow(ctx context.Context, in *wire.Follow) error {
	s, wait := aimAt(in.Aim, resolve.WantActivate), in.ExpectedDestination
	open := wait.Condition.Kind == ""
	if open {
		wait.Condition = wire.Condition{Kind: wire.ConditionNetworkQuiet, IgnoreLongLived: true}
	}
	if in.Boundary {
		return c.crossBoundary(ctx, s, wait)
	}
	e, err := c.newExpectation(wait)
	if err != nil {
		return err
	}
	f := &following{expectation: e, patient: wait.TimeoutMs != nil}
	a := activation{before: func(k control) error {
		if !f.patient {
			if _, err := browser.AskShown[any](ctx, c.Page, "noteView", k.element.Args()); err != nil {
				return err
			}
		}
		return e.begin(ctx, k, false)
	}}
	if err = c.activate(ctx, s, &a); err != nil {
		return c.conclude(a.control, err)
	}
	e.clicked()
	if open {
		err = c.awaitAnyEffect(ctx, f)
	} else {
		err = c.awaitDestination(ctx, f)
	}
	if open && err == nil || f.rested {
		c.addChanges(ctx, e)
	}
	return c.conclude(a.control, err)
}

// await looks until the look is done, or the page has rested for so long that it never will be.
func (f *following) await(ctx context.Context, look func(context.Context) (bool, error)) (bool, error) {
	done, err := f.expectation.await(ctx, f.page, func(ctx context.Context) (bool, error) {
		if f.page.State().ErrorPage && f.newDocument() {
			return false, errorPage(f.page)
		}
		if done, err := look(ctx); done || err != nil || f.patient {
			return done, err
		}
		settled, err := f.settled(ctx)
		if !settled || isLoading(f.page) || f.opensTab() || showsBusy(ctx, f.page) {
			f.restingSince = time.Time{}
		} else if f.restingSince.IsZero() {
			f.restingSince = time.Now()
		}
		f.rested = !f.restingSince.IsZero() && time.Since(f.restingSince) > restTime
		return f.rested, err
	})
	return done && !f.rested, err
}

// opensTab reports whether a new tab is still on its way.
func (f *following) opensTab() bool {
	for _, tab := range f.newTabs() {
		if isLoading(tab) {
			return true
		}
	}
	return false
}

func (c *command) awaitDestination(ctx context.Context, f *following) error {
	proved, err := f.await(ctx, f.proved)
	if err != nil {
		return err
	}
	if !proved {
		return f.missed(ctx)
	}
	// An error page has the right address too; only its expected content can vouch for it.
	vouched := f.readsElements() && !f.negative() && !f.heldBefore
	if err := f.landedBadly(); err != nil && !vouched {
		return err
	}
	c.arrive(f.expectation)
	return nil
}

func (f *following) landedBadly() error {
	if f.arrivedAt == f.page && !f.newDocument() {
		return nil
	}
	return errorPage(f.arrivedAt)
}

func (f *following) missed(ctx context.Context) error {
	failure := f.unproved(ctx)
	if !f.rested || failure.Code != wire.WaitConditionTimedOut {
		return failure
	}
	return wire.Fail(wire.WaitConditionTimedOut, "the control was clicked, and the page came to rest without the expected %s", f.Kind).
		WithRepair("carry on from what came instead; if the page is only slow, use intent_wait_for_state")
}

// awaitAnyEffect waits until the click has done something and the page has settled.
func (c *command) awaitAnyEffect(ctx context.Context, f *following) error {
	acted := false
	done, err := f.await(ctx, func(ctx context.Context) (bool, error) {
		for _, page := range append(f.newTabs(), f.page) {
			effects := page.Effects()
			if effects.Blocked != nil {
				return false, effects.Blocked
			}
			if len(effects.Downloads) > 0 {
				f.arrivedAt = f.page
				return true, nil
			}
			if f.arrivedAt = page; page != f.page && page.URL() != driver.BlankURL && page.State().Loaded() {
				return true, nil
			}
		}
		if settled, err := f.settled(ctx); !settled || err != nil || f.opensTab() {
			return false, err
		}
		var err error
		if acted, err = f.hadEffect(ctx); !acted && err == nil {
			acted = changesIn(ctx, f.page).Acted
		}
		return acted, err
	})
	switch {
	case err != nil:
		return err
	case !done && (f.rested || !isLoading(f.page)):
		return f.noEffect(ctx)
	case !done:
		return wire.Fail(wire.WaitConditionTimedOut, "the control was clicked, and the page was still loading after %s", f.timeout).
			WithRepair("wait for what you need with intent_wait_for_state")
	}
	if f.arrivedAt != c.Page {
		c.report.Destination = f.arrivedAt
	}
	return f.landedBadly()
}
