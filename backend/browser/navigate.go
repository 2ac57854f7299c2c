package browser

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Navigate loads a URL and waits until its document is parsed. An address that
// turns out to be a download succeeds, and shows in Effects.
func (p *Page) Navigate(ctx context.Context, url string, timeout time.Duration) error {
	return p.load(ctx, timeout, func(ctx context.Context) error { return p.driver.Navigate(ctx, url) })
}

// Move goes back or forward, or reloads.
func (p *Page) Move(ctx context.Context, move wire.HistoryMove, timeout time.Duration) error {
	return p.load(ctx, timeout, func(ctx context.Context) error {
		switch move {
		case wire.Back:
			return p.driver.Traverse(ctx, -1)
		case wire.Forward:
			return p.driver.Traverse(ctx, 1)
		default:
			return p.driver.Reload(ctx)
		}
	})
}

func (p *Page) load(ctx context.Context, timeout time.Duration, start func(context.Context) error) error {
	slow := wire.Fail(wire.NavigationFailed, "the page did not load within %s", timeout).
		WithRepair("look at what has loaded with workflow_observe, or navigate again with a larger timeoutMs")
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, slow)
	defer cancel()

	arrived := func() bool { return p.state.Loaded() }
	err := p.do(ctx, 0, func(ctx context.Context) error {
		err := start(ctx)
		switch {
		case errors.Is(err, driver.ErrDownload):
			arrived = func() bool { return len(p.effects.Downloads) > 0 }
			return nil
		case errors.Is(err, driver.ErrNoHistory):
			return wire.Fail(wire.NavigationFailed, "%v", err).WithRepair("navigate to a URL instead")
		default:
			return err
		}
	})
	if err == nil {
		// The context's timeout, which says why, comes before this limit.
		_, err = p.awaitLocked(ctx, 2*timeout, arrived)
	}
	if errors.Is(err, slow) && !p.State().Parsing {
		err = wire.Fail(wire.NavigationFailed, "the server did not answer within %s", timeout).WithRepair("check the address, and try again later")
	}
	if blocked := p.Effects().Blocked; blocked != nil {
		return blocked
	}
	if err == nil && p.State().ErrorPage {
		return ErrUnreachable
	}
	return err
}

// ErrUnreachable means that the browser shows its own error page.
var ErrUnreachable = wire.Fail(wire.NavigationFailed, "the browser could not load the address").
	WithRepair("check the address; network_log shows the cause")
