package intent

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

const (
	defaultLoadTimeout = 30 * time.Second
	// How long input has to begin a navigation, and to raise a tab or download that it promised.
	effectGrace = 100 * time.Millisecond
	openingWait = 3 * time.Second
)

func (c *command) navigate(ctx context.Context, in *wire.Navigate) error {
	timeout := milliseconds(in.TimeoutMs, defaultLoadTimeout)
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
func (c *command) afterInput(ctx context.Context, before browser.State, opens bool, err error) error {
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

func (c *command) answerDialog(ctx context.Context, in *wire.AnswerDialog) error {
	before := c.Page.State()
	armed, err := c.Page.AnswerDialog(ctx, *in)
	if armed {
		c.add(wire.Dialog{State: "armed"})
		return nil
	}
	return c.afterInput(ctx, before, false, err)
}
