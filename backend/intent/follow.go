package intent

import (
	"context"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func (c *command) follow(ctx context.Context, in *wire.Follow) error {
	s := aimAt(in.Aim, resolve.WantActivate)
	if in.Boundary {
		return c.crossBoundary(ctx, s, in.ExpectedDestination)
	}
	e, err := c.newExpectation(in.ExpectedDestination)
	if err != nil {
		return err
	}
	a := activation{before: func(k control) error { return e.begin(ctx, k, false) }}
	if err = c.activate(ctx, s, &a); err == nil {
		err = c.awaitDestination(ctx, e)
	}
	return c.conclude(a.control, err)
}

func (c *command) awaitDestination(ctx context.Context, e *expectation) error {
	e.clicked()
	proved, err := e.await(ctx, c.Page, func(ctx context.Context) (bool, error) {
		if state := c.Page.State(); state.ErrorPage && e.newDocument() {
			return false, errorPage(c.Page)
		}
		return e.proved(ctx)
	})
	if err != nil {
		return err
	}
	if !proved {
		return e.unproved(ctx)
	}
	// An error page has the right address too; only its expected content can vouch for it.
	vouched := e.readsElements() && !e.negative() && !e.heldBefore
	if err := errorPage(e.arrivedAt); err != nil && !vouched && (e.arrivedAt != c.Page || e.newDocument()) {
		return err
	}
	c.arrive(e)
	return nil
}
