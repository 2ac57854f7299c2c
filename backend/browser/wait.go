package browser

import (
	"context"
	"errors"
	"time"
)

// lookInterval is how often Until looks again for what raises no event: styles,
// frames, shadow roots and the passing of time.
const lookInterval = 50 * time.Millisecond

// awaitLocked waits until holds, which runs under the page's lock, is true. It
// reports false once the limit has passed, and fails on an open dialog.
func (p *Page) awaitLocked(ctx context.Context, limit time.Duration, holds func() bool) (bool, error) {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		p.mu.Lock()
		held, err, changed := holds(), p.dialog.failure(), p.changed
		p.mu.Unlock()
		if held {
			return true, nil
		}
		if err != nil {
			return false, err
		}
		select {
		case <-changed:
		case <-timer.C:
			return false, nil
		case <-p.done:
			return false, ErrClosed
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}

// AwaitLoaded waits until the document is parsed and no other is on its way.
func (p *Page) AwaitLoaded(ctx context.Context, limit time.Duration) (bool, error) {
	return p.awaitLocked(ctx, limit, func() bool { return p.state.Loaded() })
}

// Until calls look until it reports done or fails, again whenever the page
// changes, and a last time when the timeout has passed; 0 looks once. A look
// that fails with ErrStale is simply not done.
func (p *Page) Until(ctx context.Context, timeout time.Duration, look func() (done bool, err error)) (bool, error) {
	deadline := time.Now().Add(timeout)
	for round := 0; ; round++ {
		p.mu.Lock()
		changed := p.changed
		p.mu.Unlock()
		began := time.Now()
		done, err := look()
		if err != nil && !errors.Is(err, ErrStale) {
			return false, err
		}
		if done && err == nil {
			return true, nil
		}
		if !began.Before(deadline) {
			return false, nil
		}
		// A page that never stops changing gets at least as much time as the looking takes.
		const eagerRounds = 8
		var rest time.Duration
		if round >= eagerRounds {
			rest = min(max(time.Since(began), 5*time.Millisecond), 4*lookInterval)
		}
		if err := p.awaitChange(ctx, changed, rest, time.Until(deadline)); err != nil {
			return false, err
		}
	}
}

// awaitChange rests, then returns at the next event or mutation, or when it is time to look anyway.
func (p *Page) awaitChange(ctx context.Context, changed <-chan struct{}, rest, limit time.Duration) error {
	waiting, cancel := context.WithTimeout(ctx, min(limit, rest+lookInterval))
	defer cancel()
	select {
	case <-time.After(rest):
	case <-waiting.Done():
	}
	if p.State().Loaded() && waiting.Err() == nil {
		go func() {
			// On an error, the event that explains it or the interval ends the wait.
			if Tell(waiting, p.Main(), "awaitMutation", Args{"ms": lookInterval.Milliseconds()}) == nil {
				cancel()
			}
		}()
	}
	select {
	case <-changed:
	case <-waiting.Done():
	case <-p.done:
		return ErrClosed
	}
	return context.Cause(ctx)
}
