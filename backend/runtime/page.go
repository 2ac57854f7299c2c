package runtime

import (
	"context"
	"slices"
	"sync/atomic"

	"bobby/backend/browser"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// page is a tab, and what the runtime knows of it between commands.
type page struct {
	*browser.Page
	session *session
	memory  pageMemory
	// turn is held by the one command that has the page.
	turn chan struct{}
	// shown is the visit that the caller last had a look at.
	shown   atomic.Uint64
	submits submits.Page
}

// newPage opens a blank page.
func (s *session) newPage(ctx context.Context) (*page, error) {
	if len(s.allPages()) >= s.rt.limits.pagesPerSession {
		return nil, s.errTooManyPages()
	}
	ctx, cancel := context.WithTimeout(ctx, openTime)
	defer cancel()
	tab, err := s.lease.NewPage(ctx)
	if err != nil {
		if wire.HasCode(wire.FailureOf(err), wire.Internal) {
			err = wire.Fail(wire.BrowserCommandFailed, "the browser did not open a page: %v", err).WithRepair("start a new session")
		}
		return nil, err
	}
	p := s.adopt(browser.NewPage(tab, browser.Options{
		DownloadDir: s.downloadDir(),
		Secrets:     secrets{s},
		Viewport:    s.viewport,
		OnPopup:     func(popup *browser.Page) { s.adopt(popup) },
	}))
	if p == nil {
		return nil, s.errTooManyPages()
	}
	p.markShown()
	if err := p.ApplyViewport(ctx); err != nil {
		s.rt.logError("close a page", p.close(ctx))
		return nil, err
	}
	return p, nil
}

func (s *session) errTooManyPages() error {
	return wire.Fail(wire.ResourceExhausted, "the session has %d pages, which is the limit", s.rt.limits.pagesPerSession).
		WithRepair("close one with page_close; page_list shows them")
}

// adopt makes a tab one of the session's pages. One too many is closed, and gives nil.
func (s *session) adopt(tab *browser.Page) *page {
	p := &page{Page: tab, session: s, turn: make(chan struct{}, 1)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pages) >= s.rt.limits.pagesPerSession {
		go func() { s.rt.logError("close a surplus popup", p.close(s.life)) }()
		return nil
	}
	s.pages = append(s.pages, p)
	go func() {
		select {
		case <-tab.Done():
			s.drop(p)
		case <-s.life.Done():
		}
	}()
	return p
}

func (s *session) drop(p *page) {
	s.mu.Lock()
	s.pages = slices.DeleteFunc(s.pages, func(other *page) bool { return other == p })
	s.noteClosed(p.ID())
	if s.current == p {
		s.current = nil
	}
	s.mu.Unlock()
	s.rt.submits.WithdrawRequests(p.ID())
	s.rt.Touch()
}

func (s *session) allPages() []*page {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pages)
}

// page returns the session's page with an id, or nil.
func (s *session) page(id string) *page {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.pages, func(p *page) bool { return p.ID() == id }); i >= 0 {
		return s.pages[i]
	}
	return nil
}

// close does not wait for its turn, so that a hung command cannot hold it up.
func (p *page) close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), asideTime)
	defer cancel()
	p.session.drop(p)
	return p.Close(ctx)
}

// take waits until no other command has the page.
func (p *page) take(ctx context.Context) error {
	select {
	case p.turn <- struct{}{}:
		return nil
	case <-p.Done():
		return errNoPage()
	case <-ctx.Done():
		return wire.Fail(wire.DeadlineExceeded, "the call ended while an earlier one still had the page; nothing was done").
			WithRepair("wait for the earlier call, or close the page")
	}
}

func (p *page) release() { <-p.turn }

// newToCaller reports whether the page has moved on since the caller last had a look at it.
func (p *page) newToCaller() bool { return p.Visits() != p.shown.Load() }

func (p *page) markShown() { p.shown.Store(p.Visits()) }
