package profile

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Lease is one session's share of a browser. It is a driver.Context.
type Lease struct {
	Profile string
	Engine  wire.Engine
	// Memory names the profile's persisted memory; it is empty if there is none.
	Memory string

	host      *host
	principal string
	share     *share // set under the pool's mu
	life      context.Context
	end       context.CancelFunc
}

// newLease counts a session in. The pool's mu is held.
func (h *host) newLease(principal string) *Lease {
	lease := &Lease{Profile: h.profile.ID, Engine: h.profile.Engine, host: h, principal: principal}
	if h.profile.remembers() {
		lease.Memory = h.profile.ID
	}
	lease.life, lease.end = context.WithCancel(h.life)
	h.leases[lease] = struct{}{}
	return lease
}

// Done is closed once the lease is of no more use: its browser is gone, the
// owner took the profile away, or it was closed.
func (l *Lease) Done() <-chan struct{} { return l.life.Done() }

// NewPage opens a blank page.
func (l *Lease) NewPage(ctx context.Context) (driver.Page, error) {
	if l.life.Err() != nil {
		return nil, driver.ErrClosed
	}
	return l.share.NewPage(ctx)
}

// Close closes the session's pages, and discards its state if that is disposable.
func (l *Lease) Close(ctx context.Context) error {
	err := l.share.Close(ctx)
	l.release()
	return err
}

func (l *Lease) release() {
	h := l.host
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	l.end()
	if _, held := h.leases[l]; !held {
		return
	}
	delete(h.leases, l)
	switch {
	case h.life.Err() != nil:
	case h.pool.hosts[h.profile.ID] == h:
		// Not sooner: a session at work would share the processor with the warming.
		h.warm()
		h.idle.Reset(h.pool.idleTime)
	case len(h.leases) == 0:
		h.stop()
	}
}

// share is a browser context that may be made before its session is known.
type share struct {
	driver.Context
	request atomic.Pointer[Request] // set once it is lent

	mu       sync.Mutex
	warmPage driver.Page
}

func (h *host) newShare(ctx context.Context) (*share, error) {
	s := &share{}
	var err error
	s.Context, err = h.browser.NewContext(ctx, driver.ContextOptions{
		Isolated:    h.profile.disposable(),
		DownloadDir: filepath.Join(h.pool.scratch, "downloads"),
		Guard: func(url string) error {
			if request := s.request.Load(); request != nil && request.Guard != nil {
				return request.Guard(url)
			}
			return nil
		},
		Access: s,
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Login implements driver.Access.
func (s *share) Login(challenge driver.Challenge) (driver.Login, error) {
	if request := s.request.Load(); request != nil && request.Access != nil {
		return request.Access.Login(challenge)
	}
	return driver.Login{}, driver.ErrNoLogin
}

// TrustsCertificate implements driver.Access.
func (s *share) TrustsCertificate(url string) bool {
	request := s.request.Load()
	return request != nil && request.Access != nil && request.Access.TrustsCertificate(url)
}

func (s *share) NewPage(ctx context.Context) (driver.Page, error) {
	s.mu.Lock()
	page := s.warmPage
	s.warmPage = nil
	s.mu.Unlock()
	if page != nil {
		return page, nil
	}
	return s.Context.NewPage(ctx)
}

// answers reports whether the warm page, and so its browser, is still alive.
func (s *share) answers(ctx context.Context) bool {
	if s.warmPage == nil {
		return false
	}
	_, err := s.warmPage.Evaluate(ctx, "0")
	return err == nil
}
