package intent

import (
	"context"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/activate"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/expect"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/intent/steps/view"
	"bobby/backend/resolve"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// restTime is how long a page must have been at rest before a follow stops waiting for what has not come.
const restTime = 2 * time.Second

// following is the time after a follow's click.
type following struct {
	*expect.Expectation
	// patient means that the caller said how long to wait.
	patient      bool
	restingSince time.Time
	// rested means that the wait was given up, because the page had come to rest.
	rested bool
}

func follow(ctx context.Context, c *steps.Command, in *wire.Follow) error {
	s, wait := control.AimAt(in.Aim, resolve.WantActivate), in.ExpectedDestination
	open := wait.Condition.Kind == ""
	if open {
		wait.Condition = wire.Condition{Kind: wire.ConditionNetworkQuiet, IgnoreLongLived: true}
	}
	if in.Boundary {
		return expect.Submit(ctx, c, s, wait)
	}
	e, err := expect.New(c, wait)
	if err != nil {
		return err
	}
	f := &following{Expectation: e, patient: wait.TimeoutMs != nil}
	a := activate.Activation{Before: func(k control.Control) error {
		if !f.patient || e.Kind == wire.ConditionNetworkQuiet {
			if err := e.NoteView(ctx, k); err != nil {
				return err
			}
		}
		return e.Begin(ctx, k, false)
	}}
	if err = activate.Once(ctx, c, s, &a); err != nil {
		return control.Conclude(c, a.Control, err)
	}
	e.Clicked()
	if open {
		err = awaitAnyEffect(ctx, c, f)
	} else {
		err = awaitDestination(ctx, c, f)
	}
	if open && err == nil || f.rested {
		addChanges(ctx, c, e)
	}
	return control.Conclude(c, a.Control, err)
}

// await looks until the look is done, or the page has rested for so long that it never will be.
func (f *following) await(ctx context.Context, look func(context.Context) (bool, error)) (bool, error) {
	done, err := f.Await(ctx, f.Page, func(ctx context.Context) (bool, error) {
		if f.Page.State().ErrorPage && f.NewDocument() {
			return false, expect.ErrorPage(f.Page)
		}
		if done, err := look(ctx); done || err != nil || f.patient {
			return done, err
		}
		settled, err := f.Settled(ctx)
		if !settled || loading.InProgress(f.Page) || f.opensTab() || loading.ShowsBusy(ctx, f.Page) {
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
	for _, tab := range f.NewTabs() {
		if loading.InProgress(tab) {
			return true
		}
	}
	return false
}

func awaitDestination(ctx context.Context, c *steps.Command, f *following) error {
	proved, err := f.await(ctx, f.Proved)
	if err != nil {
		return err
	}
	if !proved {
		return f.missed(ctx)
	}
	// An error page has the right address too; only its expected content can vouch for it.
	provedByContent := f.ReadsElements() && !f.Negative() && !f.HeldBefore
	if err := f.errorOnArrival(); err != nil && !provedByContent {
		return err
	}
	expect.Arrive(c, f.Expectation)
	return nil
}

func (f *following) errorOnArrival() error {
	if f.ArrivedAt == f.Page && !f.NewDocument() {
		return nil
	}
	return expect.ErrorPage(f.ArrivedAt)
}

func (f *following) missed(ctx context.Context) error {
	failure := f.Unproved(ctx)
	if !f.rested || failure.Code != wire.WaitConditionTimedOut {
		return failure
	}
	return wire.Fail(wire.WaitConditionTimedOut, "the control was clicked, and the page came to rest without the expected %s", f.Kind).
		WithRepair("carry on from what came instead; if the page is only slow, use intent_wait_for_state")
}

// awaitAnyEffect waits until the click has done something and the page has settled.
func awaitAnyEffect(ctx context.Context, c *steps.Command, f *following) error {
	done, err := f.await(ctx, func(ctx context.Context) (bool, error) {
		for _, page := range append(f.NewTabs(), f.Page) {
			effects := page.Effects()
			if effects.Blocked != nil {
				return false, effects.Blocked
			}
			if len(effects.Downloads) > 0 {
				f.ArrivedAt = f.Page
				return true, nil
			}
			if f.ArrivedAt = page; page != f.Page && page.URL() != driver.BlankURL && page.State().Loaded() {
				return true, nil
			}
		}
		if settled, err := f.Settled(ctx); !settled || err != nil || f.opensTab() {
			return false, err
		}
		return f.HadEffect(ctx)
	})
	switch {
	case err != nil:
		return err
	case !done && (f.rested || !loading.InProgress(f.Page)):
		return f.NoEffect(ctx)
	case !done:
		return wire.Fail(wire.WaitConditionTimedOut, "the control was clicked, and the page was still loading after %s", f.Timeout).
			WithRepair("wait for what you need with intent_wait_for_state")
	}
	if f.ArrivedAt != c.Page {
		c.Report.Destination = f.ArrivedAt
	}
	return f.errorOnArrival()
}

const maxChangedLineChars = 200

// addChanges reports what a click did to a page that stayed. A new page gets a glance instead.
func addChanges(ctx context.Context, c *steps.Command, e *expect.Expectation) {
	if e.NewDocument() || c.Report.Destination != nil || site.WithoutQuery(e.Before.URL) != site.WithoutQuery(c.Page.URL()) {
		return
	}
	changes := view.ChangesIn(ctx, c.Page).Changes
	for i, line := range changes.Text {
		changes.Text[i], _ = c.Excerpt(line, maxChangedLineChars)
	}
	c.Add(changes)
}
