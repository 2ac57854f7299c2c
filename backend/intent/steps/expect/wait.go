package expect

import (
	"context"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/wire"
)

// Wait completes once the condition holds.
func Wait(ctx context.Context, c *steps.Command, in *wire.Wait) error {
	k, err := newCondition(c, *in)
	if err != nil {
		return err
	}
	roots := loading.ClosedRoots{Page: c.Page, Next: time.Now().Add(min(loading.RevealDelay, k.Timeout))}
	if k.Negative() {
		roots.Next = time.Now() // or else what a closed root holds would pass for absent
	}
	met, err := k.Await(ctx, c.Page, func(ctx context.Context) (bool, error) {
		if k.ReadsElements() {
			roots.RevealWhenDue(ctx)
		}
		return k.holds(ctx, c.Page, false)
	})
	if err != nil {
		return err
	}
	if !met {
		return k.unmet()
	}
	c.Add(wire.ConditionMet{Condition: k.Kind})
	return nil
}
