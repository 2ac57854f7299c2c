package widget

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
)

// awaitReaction is Page.Until for what may never come. It gives up early on a page that has nothing left to do.
func (f *Field) awaitReaction(ctx context.Context, span time.Duration, look func() (bool, error)) (came bool, err error) {
	began := time.Now()
	_, err = f.Page.Until(ctx, span, func() (_ bool, err error) {
		resting := time.Since(began) > browser.ReportLag && f.isPageAtRest(ctx, began)
		came, err = look()
		came = came && err == nil
		return came || resting, err
	})
	return came, err
}

// isPageAtRest reports whether no timer, frame, animation or server could still answer an input.
func (f *Field) isPageAtRest(ctx context.Context, input time.Time) bool {
	mayAnswer := func(r browser.Request) bool {
		return r.IsStream() || r.Pending() || r.Started.After(input.Add(-debounceSpan)) && r.Type != "image"
	}
	if slices.ContainsFunc(f.Page.DocumentRequests(), mayAnswer) {
		return false
	}
	resting, _ := browser.Ask[bool](ctx, f.Element.Frame, "isAtRest", nil) // the look meets the same error
	return resting
}
