// Package primitive carries out the commands that name an exact target or none:
// navigating, pointer and keyboard input, and looking at a page.
package primitive

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

const (
	defaultLoadTimeout = 30 * time.Second
	// How long input has to begin a navigation, and to raise a tab or download that it promised.
	effectGrace = 100 * time.Millisecond
	openingWait = 3 * time.Second
)

// Navigate opens an address, or moves through the page's history.
func Navigate(ctx context.Context, c *steps.Command, in *wire.Navigate) error {
	timeout := steps.Milliseconds(in.TimeoutMs, defaultLoadTimeout)
	move := in.Action
	if slices.Contains(move.Enum(), wire.HistoryMove(in.URL)) {
		move = wire.HistoryMove(in.URL)
	}
	if move != "" {
		return c.Page.Move(ctx, move, timeout)
	}
	if err := c.Host.CheckURL(in.URL); err != nil {
		return err
	}
	return c.Page.Navigate(ctx, in.URL, timeout)
}

// afterInput waits for what a primitive's input set going, so that its page, tab
// or download is in this command's evidence. A dialog is such an effect, not a failure.
func afterInput(ctx context.Context, c *steps.Command, before browser.State, opens bool, err error) error {
	grace := effectGrace
	if opens {
		grace = openingWait
	}
	if err == nil {
		err = c.Page.AwaitEffect(ctx, before, grace)
	}
	if err == nil {
		_, err = c.Page.AwaitLoaded(ctx, defaultLoadTimeout)
	}
	if blocked := c.Page.Effects().Blocked; blocked != nil {
		return blocked
	}
	if wire.HasCode(err, wire.DialogOpen) {
		return nil
	}
	return err
}
