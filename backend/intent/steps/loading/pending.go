package loading

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/site"
)

const (
	// A request this soon after the document is part of the app's start-up.
	startUpSpan = time.Second
	// answerPatience is how old a request may grow before it is taken for a long poll.
	answerPatience = 3 * time.Second
)

// OwnWork reports whether the request is the site's own code or data, whose arrival may redraw the page.
func OwnWork(r browser.Request, pageURL string) bool {
	return (r.Type == "script" || r.Type == "fetch" || r.Type == "xhr") && site.Same(r.URL, pageURL)
}

// AwaitStartUp waits for an app that is still fetching itself. Its server-drawn
// controls look ready, but would ignore a click and lose their text.
func AwaitStartUp(ctx context.Context, c *steps.Command, limit time.Duration) error {
	state := c.Page.State()
	waited, err := awaitOwnWork(ctx, c, limit, func(r browser.Request) bool { return r.Started.Sub(state.Arrived) < startUpSpan })
	if waited && err == nil && c.Page.State().Loaded() {
		// The app gets a frame to draw itself. If the page has moved on, the search finds that out.
		_ = browser.Tell(ctx, c.Page.Main(), "afterFrame", nil)
	}
	return err
}

// AwaitReactions waits for what the page asked its server about a fill, or for the
// reload that a fill set off, since either may undo it.
func AwaitReactions(ctx context.Context, c *steps.Command) (waited bool, err error) {
	waited, err = awaitOwnWork(ctx, c, steps.ReactionLimit, func(r browser.Request) bool { return r.Started.After(c.Began) })
	if state := c.Page.State(); err == nil && (state.Navigating || state.Arrived.After(c.Began)) {
		_, err = c.Page.AwaitLoaded(ctx, steps.DefaultWaitTimeout)
		return true, err
	}
	return waited, err
}

func awaitOwnWork(ctx context.Context, c *steps.Command, limit time.Duration, chosen func(browser.Request) bool) (bool, error) {
	pageURL := c.Page.URL()
	return c.Page.AwaitAnswers(ctx, limit, answerPatience, func(r browser.Request) bool { return chosen(r) && OwnWork(r, pageURL) })
}
