package intent

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

func (c *command) waitForState(ctx context.Context, in *wire.WaitForState) error {
	return c.waitFor(ctx, &in.Wait)
}

func (c *command) waitFor(ctx context.Context, in *wire.Wait) error {
	k, err := c.newCondition(*in)
	if err != nil {
		return err
	}
	roots := closedRoots{page: c.Page, next: time.Now().Add(min(revealDelay, k.timeout))}
	if k.negative() {
		roots.next = time.Now() // or else what a closed root holds would pass for absent
	}
	met, err := k.await(ctx, c.Page, func(ctx context.Context) (bool, error) {
		if k.readsElements() {
			roots.revealWhenDue(ctx)
		}
		return k.holds(ctx, c.Page, false)
	})
	if err != nil {
		return err
	}
	if !met {
		return k.unmet()
	}
	c.add(wire.ConditionMet{Condition: k.Kind})
	return nil
}

const revealDelay = 400 * time.Millisecond

// closedRoots looks for closed shadow roots during a wait. That is slow on a
// large page, so it starts late and takes a small share of the time.
type closedRoots struct {
	page *browser.Page
	next time.Time
}

func (r *closedRoots) revealWhenDue(ctx context.Context) {
	began := time.Now()
	if began.Before(r.next) || !r.page.State().Loaded() {
		return
	}
	_, _ = r.page.RevealClosedRoots(ctx) // the look that follows meets the same error
	const restPerWork = 10
	r.next = time.Now().Add(max(2*revealDelay, restPerWork*time.Since(began)))
}
