package session

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"bobby/backend/browser"
	"bobby/backend/runtime/limit"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Page is a tab, and what the runtime knows of it between commands.
type Page struct {
	*browser.Page
	Session *Session
	Memory  pageMemory
	// turn is held by the one command that has the page.
	turn chan struct{}
	// shown is the visit that the caller last had a look at.
	shown   atomic.Uint64
	Submits submits.Page
}

// NewPage opens a blank page.
func (s *Session) NewPage(ctx context.Context) (*Page, error) {
	if len(s.AllPages()) >= s.rt.Limits.PagesPerSession {
		return nil, s.errTooManyPages()
	}
	ctx, cancel := context.WithTimeout(ctx, limit.OpenTime)
	defer cancel()
	tab, err := s.Lease.NewPage(ctx)
	if err != nil {
		if wire.HasCode(wire.FailureOf(err), wire.Internal) {
			err = wire.Fail(wire.BrowserCommandFailed, "the browser did not open a page: %v", err).WithRepair("start a new session")
		}
		return nil, err
	}
	p := s.adopt(browser.NewPage(tab, browser.Options{
		DownloadDir: s.downloadDir(),
		Secrets:     secrets{s},
		Viewport:    s.Viewport,
		OnPopup:     func(popup *browser.Page) { s.adopt(popup) },
	}))
	if p == nil {
		return nil, s.errTooManyPages()
	}
	p.MarkShown()
	if err := p.ApplyViewport(ctx); err != nil {
		s.rt.LogError("close a page", p.Discard(ctx))
		return nil, err
	}
	return p, nil
}

func (s *Session) errTooManyPages() error {
	return wire.Fail(wire.ResourceExhausted, "the session has %d pages, which is the limit", s.rt.Limits.PagesPerSession).
		WithRepair("close one with page_close; page_list shows them")
}

// adopt makes a tab one of the session's pages. One too many is closed, and gives nil.
func (s *Session) adopt(tab *browser.Page) *Page {
	p := &Page{Page: tab, Session: s, turn: make(chan struct{}, 1)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pages) >= s.rt.Limits.PagesPerSession {
		go func() { s.rt.LogError("close a surplus popup", p.Discard(s.Life)) }()
		return nil
	}
	s.pages = append(s.pages, p)
	go func() {
		select {
		case <-tab.Done():
			s.drop(p)
		case <-s.Life.Done():
		}
	}()
	return p
}

func (s *Session) drop(p *Page) {
	s.mu.Lock()
	s.pages = slices.DeleteFunc(s.pages, func(other *Page) bool { return other == p })
	s.noteClosed(p.ID())
	if s.current == p {
		s.current = nil
	}
	s.mu.Unlock()
	s.rt.Submits().WithdrawRequests(p.ID())
	s.rt.Touch()
}

// AllPages are the session's pages, oldest first.
func (s *Session) AllPages() []*Page {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pages)
}

// PageByID returns the session's page with an id, or nil.
func (s *Session) PageByID(id string) *Page {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.pages, func(p *Page) bool { return p.ID() == id }); i >= 0 {
		return s.pages[i]
	}
	return nil
}

// Discard does not wait for its turn, so that a hung command cannot hold it up.
func (p *Page) Discard(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit.SideTaskTime)
	defer cancel()
	p.Session.drop(p)
	return p.Close(ctx)
}

// Take waits until no other command has the page.
func (p *Page) Take(ctx context.Context) error {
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

// Release gives the page's turn back.
func (p *Page) Release() { <-p.turn }

// NewToCaller reports whether the page has moved on since the caller last had a look at it.
func (p *Page) NewToCaller() bool { return p.Visits() != p.shown.Load() }

// MarkShown notes that the caller has had a look at the page.
func (p *Page) MarkShown() { p.shown.Store(p.Visits()) }

// Describe is the page as page_list shows it.
func (p *Page) Describe(title string) wire.Page {
	s := p.Session
	return wire.Page{ID: p.ID(), SessionID: s.ID, WorkflowHandle: HandleOf(p.ID()), URL: s.ForReply(p.URL()), Title: s.ForReply(title)}
}

// MarkUnseen owes the caller a glance.
func (p *Page) MarkUnseen() { p.shown.Store(p.Visits() - 1) }

// CheckShown applies the policy to the site that a page is on. It may have got
// there before the owner denied it, or from a cache, with no request to stop.
func (rt *Manager) CheckShown(p *Page) error {
	if address := p.URL(); strings.HasPrefix(address, "http") {
		return rt.CheckURL(address)
	}
	return nil
}
