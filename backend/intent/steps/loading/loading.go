// Package loading waits for a page that is still fetching or drawing itself.
package loading

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
)

const (
	// contentWait is how long a read waits for a page that is still fetching itself.
	contentWait = 3 * time.Second
	// SlowAfter is how long a request that has no answer is waited for.
	SlowAfter = 5 * time.Second
	// longPollAfter is when it is taken for a long poll.
	longPollAfter = 15 * time.Second
	// pollRepeats is how often an address is asked for before it counts as a poll.
	pollRepeats = 4
)

// bringsContent returns a test for the requests whose answers the page may yet draw.
func bringsContent(page *browser.Page) func(browser.Request) bool {
	state, asked := page.State(), map[string]int{}
	key := func(r browser.Request) string { return site.WithoutQuery(r.URL) }
	var last time.Time
	for _, r := range page.DocumentRequests() {
		// One burst, such as a dashboard's charts, counts once.
		if r.Started.After(state.Arrived) && r.Started.Sub(last) > 100*time.Millisecond {
			asked[key(r)]++
		}
		last = r.Started
	}
	return func(r browser.Request) bool { return OwnWork(r, state.URL) && asked[key(r)] < pollRepeats }
}

// AwaitContent waits for the document and for what its scripts are fetching, and reports whether some of it is still to come.
func AwaitContent(ctx context.Context, page *browser.Page, limit time.Duration) (loading bool, err error) {
	deadline := time.Now().Add(limit)
	for waited := true; waited && time.Now().Before(deadline); {
		if _, err = page.AwaitLoaded(ctx, time.Until(deadline)); err != nil {
			return false, err
		}
		if waited, err = page.AwaitAnswers(ctx, time.Until(deadline), SlowAfter, bringsContent(page)); err != nil {
			return false, err
		}
		if waited && page.State().Loaded() {
			// The page gets a frame in which to draw an answer, or to ask for more.
			_ = browser.Tell(ctx, page.Main(), "afterFrame", nil)
		}
	}
	return InProgress(page), nil
}

// AwaitWhole is AwaitContent for a read that should miss nothing. A browser may report a
// request some time after the page made it, so a page that was just at work is watched a little longer.
func AwaitWhole(ctx context.Context, page *browser.Page) (loading bool, err error) {
	const lately = 2 * time.Second
	deadline := time.Now().Add(contentWait)
	for {
		asked := page.RequestCount()
		if loading, err = AwaitContent(ctx, page, time.Until(deadline)); loading || err != nil {
			return loading, err
		}
		counts := bringsContent(page)
		atWork := func(r browser.Request) bool { return (r.Main || counts(r)) && time.Since(r.Answered()) < lately }
		if time.Now().After(deadline) || !slices.ContainsFunc(page.DocumentRequests(), atWork) {
			return false, nil
		}
		select {
		case <-time.After(browser.ReportLag):
		case <-ctx.Done():
		}
		_ = browser.Tell(ctx, page.Main(), "afterFrame", nil) // the read says what is wrong
		if !slices.ContainsFunc(page.Requests(asked), bringsContent(page)) {
			return InProgress(page), nil
		}
	}
}

// InProgress reports whether the document, or content that it asked for, is still to come.
func InProgress(page *browser.Page) bool {
	counts := bringsContent(page)
	return !page.State().Loaded() || slices.ContainsFunc(page.DocumentRequests(), func(r browser.Request) bool {
		return r.Pending() && time.Since(r.Started) < longPollAfter && counts(r)
	})
}

// ShowsBusy reports whether the main frame shows a spinner. One that does not answer shows none.
func ShowsBusy(ctx context.Context, page *browser.Page) bool {
	busy, _ := browser.Ask[bool](ctx, page.Main(), "showsBusy", nil)
	return busy
}
