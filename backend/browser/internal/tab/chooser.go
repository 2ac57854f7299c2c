package tab

import (
	"context"
	"sync/atomic"
	"time"
)

// Chooser passes the input of a file chooser, as an engine names it, from its event to the one who waits for it.
type Chooser[Node any] struct {
	waiter atomic.Pointer[chan Node]
}

// Opened never blocks, and drops a chooser that nobody waits for.
func (c *Chooser[Node]) Opened(input Node) {
	if waiter := c.waiter.Swap(nil); waiter != nil {
		*waiter <- input
	}
}

// Catch runs press, and returns the input whose chooser opens then or within the limit.
func (c *Chooser[Node]) Catch(ctx context.Context, limit time.Duration, press func() error) (input Node, opened bool, err error) {
	waiter := make(chan Node, 1)
	c.waiter.Store(&waiter)
	defer c.waiter.Store(nil)
	if err := press(); err != nil {
		return input, false, err
	}
	select {
	case input = <-waiter:
		return input, true, nil
	case <-time.After(limit):
		return input, false, nil
	case <-ctx.Done():
		return input, false, context.Cause(ctx)
	}
}
