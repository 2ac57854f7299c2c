package loading

import (
	"context"
	"time"

	"bobby/backend/browser"
)

// RevealDelay is how long a wait runs before it first looks for closed shadow roots.
const RevealDelay = 400 * time.Millisecond

// ClosedRoots looks for closed shadow roots during a wait. That is slow on a
// large page, so it starts late and takes a small share of the time.
type ClosedRoots struct {
	Page *browser.Page
	Next time.Time
}

// RevealWhenDue looks for them, unless it is too soon after the last look.
func (r *ClosedRoots) RevealWhenDue(ctx context.Context) {
	began := time.Now()
	if began.Before(r.Next) || !r.Page.State().Loaded() {
		return
	}
	_, _ = r.Page.RevealClosedRoots(ctx) // the look that follows meets the same error
	const restPerWork = 10
	r.Next = time.Now().Add(max(2*RevealDelay, restPerWork*time.Since(began)))
}
