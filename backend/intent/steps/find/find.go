// Package find waits until the control that a caller means is there and ready.
// Everything that may be tried again happens here, before any input.
package find

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/escalate"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// Ready is the one readiness loop: it resolves the control afresh at every
// change of the page until it is ready, then escalates if it is still stuck.
func Ready(ctx context.Context, c *steps.Command, s control.Seek, ready control.Readiness) (control.Control, error) {
	k, err := findDescribed(ctx, c, s, ready)
	if control.IsNotYet(err) && !isSaved(c, s) {
		return escalate.ToVision(ctx, c, s, k, wire.FailureOf(err), ready)
	}
	return k, err
}

func findOnPage(ctx context.Context, c *steps.Command, s control.Seek, ready control.Readiness) (control.Control, error) {
	began := time.Now()
	k := control.Control{Asked: s.Query, Path: wire.PathDeterministic, URL: c.Page.URL()}
	// Half a document could hold one of two twins.
	if _, err := c.Page.AwaitLoaded(ctx, s.Timeout); err != nil {
		return k, err
	}
	if err := loading.AwaitStartUp(ctx, c, s.Timeout-time.Since(began)); err != nil {
		return k, err
	}
	var stuck error = browser.ErrStale
	revealed, uncovering := false, newUncovering(c, s)
	done, err := c.Page.Until(ctx, s.Timeout-time.Since(began), func() (_ bool, err error) {
		k, err = control.Resolve(ctx, c, s.Query)
		if err == nil && !k.Found() && k.Ranking.Verdict != resolve.Ambiguous && !revealed {
			revealed = true
			if hidden, _ := c.Page.RevealClosedRoots(ctx); hidden {
				k, err = control.Resolve(ctx, c, s.Query)
			}
		}
		if err == nil {
			err = uncovering.prepare(ctx, k, ready)
		}
		if control.IsNotYet(err) {
			stuck = err
			return false, nil
		}
		return true, err
	})
	if err == nil && !done {
		err = stuck
		uncovering.turnBack(ctx)
		k.NameNearMisses(ctx)
	}
	if k.Ranking.Verdict == resolve.Blocked && control.IsNotYet(err) {
		err = control.NotYet(control.BlockedByModal(ctx, c, k))
	}
	return k, err
}
