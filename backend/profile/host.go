package profile

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// host is one run of a profile's browser.
type host struct {
	pool    *Pool
	profile profile
	options driver.Options

	life    context.Context
	stop    context.CancelFunc
	started chan struct{} // closed once browser or err is set
	gone    chan struct{} // closed once the browser has exited
	browser driver.Browser
	err     error

	// Guarded by the pool's mu.
	leases map[*Lease]struct{}
	spare  chan *share // yields the warm share, or nil if it could not be made
	idle   *time.Timer
}

// hostFor returns the profile's browser, which may still be starting. The pool's mu is held.
func (p *Pool) hostFor(wanted profile) *host {
	options := p.options(wanted)
	previous := p.hosts[wanted.ID]
	if previous != nil && previous.life.Err() == nil {
		// New settings apply from the next browser; a durable profile has only one at a time.
		if previous.options == options || len(previous.leases) > 0 && !wanted.disposable() {
			return previous
		}
		if len(previous.leases) == 0 {
			previous.stop()
		}
	}
	h := &host{
		pool: p, profile: wanted, options: options,
		started: make(chan struct{}), gone: make(chan struct{}), leases: map[*Lease]struct{}{},
	}
	h.life, h.stop = context.WithCancel(p.life)
	h.idle = time.AfterFunc(p.idleTime, h.stopIfIdle)
	p.hosts[wanted.ID] = h
	p.work.Go(func() {
		if !wanted.disposable() {
			<-p.tidied
			if previous != nil {
				<-previous.gone
			}
		}
		h.run()
	})
	return h
}

func (h *host) run() {
	defer close(h.gone)
	defer h.idle.Stop()
	ctx, cancel := context.WithTimeout(h.life, launchTime)
	if h.err = h.pool.checkDir(h.profile); h.err == nil {
		h.browser, h.err = h.start(ctx)
	}
	cancel()
	if h.err != nil {
		h.stop()
		close(h.started)
		return
	}
	close(h.started)
	select {
	case <-h.browser.Done():
		h.stop()
	case <-h.life.Done():
	}
	h.pool.mu.Lock()
	shares := h.sharesToClose()
	h.pool.mu.Unlock()
	ctx, cancel = context.WithTimeout(context.Background(), h.pool.answerTime)
	defer cancel()
	for _, s := range shares {
		_ = s.Close(ctx) // the browser may be gone
	}
	_ = h.browser.Close(ctx) // it kills one that will not quit
}

// sharesToClose are those that would outlive the connection: the tabs that
// sessions opened in a browser that keeps running.
func (h *host) sharesToClose() []*share {
	var shares []*share
	for lease := range h.leases {
		if h.profile.attached() && !h.profile.onGrid() && lease.share != nil {
			shares = append(shares, lease.share)
		}
	}
	return shares
}

func (h *host) stopIfIdle() {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	// Chrome asks its owner about every new connection, so that one is held.
	if len(h.leases) == 0 && !h.profile.Running {
		h.stop()
	}
}

// lend returns the warm share or a new one. ErrClosed means that the browser
// is dead or hung, and has been let go.
func (h *host) lend(ctx context.Context) (*share, error) {
	select {
	case <-h.started:
	case <-ctx.Done():
		if h.profile.Running && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, wire.Fail(wire.BrowserLaunchFailed, "the everyday Chrome has not answered; it may be asking its owner").
				WithRepair("ask the owner to choose Allow in Chrome's question about remote debugging, then try again")
		}
		return nil, ctx.Err()
	}
	if h.err != nil {
		return nil, h.err
	}
	if h.profile.onGrid() {
		return h.newShare(ctx) // a wait in its queue is no sign of a hung browser
	}
	answering, cancel := context.WithTimeoutCause(ctx, h.pool.answerTime, driver.ErrClosed)
	defer cancel()
	if s := h.takeSpare(answering); s != nil {
		return s, nil
	}
	s, err := h.newShare(answering)
	if errors.Is(err, driver.ErrClosed) {
		h.stop()
	} else if err != nil && ctx.Err() == nil {
		err = wire.FailureOf(err)
	}
	return s, err
}

// warm makes a share with a page in it for the next session. The pool's mu is held.
func (h *host) warm() {
	if h.spare != nil || !h.profile.disposable() || !h.options.Headless || h.life.Err() != nil {
		return
	}
	spare := make(chan *share, 1)
	h.spare = spare
	h.pool.work.Go(func() {
		defer close(spare)
		if <-h.started; h.err != nil {
			return
		}
		if s, err := h.newShare(h.life); err == nil {
			s.warmPage, _ = s.Context.NewPage(h.life) // without one, the session opens its own
			spare <- s
		}
	})
}

func (h *host) takeSpare(ctx context.Context) *share {
	h.pool.mu.Lock()
	spare := h.spare
	h.spare = nil
	h.pool.mu.Unlock()
	if spare == nil {
		return nil
	}
	select {
	case s := <-spare:
		if s != nil && !s.answers(ctx) {
			h.discard(s)
			return nil
		}
		return s
	case <-ctx.Done():
		go func() { h.discard(<-spare) }()
		return nil
	}
}

func (h *host) discard(s *share) {
	if s != nil {
		go func() { _ = s.Close(h.life) }() // it goes with the browser at the latest
	}
}
