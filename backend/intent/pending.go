package intent

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
)

const (
	// A request this soon after the document is part of the app's start-up.
	startUpSpan = time.Second
	// answerPatience is how old a request may grow before it is taken for a long poll.
	answerPatience = 3 * time.Second
)

// ownWork reports whether the request is the site's own code or data, whose arrival may redraw the page.
func ownWork(r browser.Request, pageURL string) bool {
	return (r.Type == "script" || r.Type == "fetch" || r.Type == "xhr") && site.Same(r.URL, pageURL)
}

// awaitStartUp waits for an app that is still fetching itself. Its server-drawn
// controls look ready, but would ignore a click and lose their text.
func (c *command) awaitStartUp(ctx context.Context, limit time.Duration) error {
	state := c.Page.State()
	waited, err := c.awaitOwnWork(ctx, limit, func(r browser.Request) bool { return r.Started.Sub(state.Arrived) < startUpSpan })
	if waited && err == nil && c.Page.State().Loaded() {
		// The app gets a frame to draw itself. If the page has moved on, the search finds that out.
		_ = browser.Tell(ctx, c.Page.Main(), "afterFrame", nil)
	}
	return err
}

// awaitReactions waits for what the page asked its server about a fill, or for the
// reload that a fill set off, since either may undo it.
func (c *command) awaitReactions(ctx context.Context) (waited bool, err error) {
	waited, err = c.awaitOwnWork(ctx, reactionLimit, func(r browser.Request) bool { return r.Started.After(c.began) })
	if state := c.Page.State(); err == nil && (state.Navigating || state.Arrived.After(c.began)) {
		_, err = c.Page.AwaitLoaded(ctx, defaultWaitTimeout)
		return true, err
	}
	return waited, err
}

func (c *command) awaitOwnWork(ctx context.Context, limit time.Duration, chosen func(browser.Request) bool) (bool, error) {
	pageURL := c.Page.URL()
	return c.Page.AwaitAnswers(ctx, limit, answerPatience, func(r browser.Request) bool { return chosen(r) && ownWork(r, pageURL) })
}
