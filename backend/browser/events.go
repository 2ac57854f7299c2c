package browser

import (
	"slices"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	maxConsole     = 200
	maxConsoleText = 8 << 10
)

// handle folds one driver event into the page's state and wakes its waiters.
func (p *Page) handle(event driver.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fence.note(event)
	switch e := event.(type) {
	case driver.NavigationStarted:
		p.setNavigating(e.Frame, true)
	case driver.NavigationAborted:
		p.setNavigating(e.Frame, false)
	case driver.Navigated:
		p.navigated(e)
	case driver.ContentLoaded:
		delete(p.loading, e.Frame)
		p.frameLoads++
		p.state.Parsing = p.state.Parsing && e.Frame != p.main
	case driver.Blocked:
		if e.Frame == p.main {
			p.effects.Blocked = e.Err
		}
	case driver.DialogOpened:
		p.dialogOpened(e)
	case driver.DialogClosed:
		p.dialogClosed(e.Accepted)
	case driver.ConsoleMessage:
		entry := wire.ConsoleEntry{Level: e.Level, Text: e.Text[:min(len(e.Text), maxConsoleText)]}
		p.console = appendBounded(p.console, entry, maxConsole)
		return
	case driver.PopupOpened:
		go p.adoptPopup(e.Page)
	case driver.DownloadStarted:
		p.downloadStarted(e)
	case driver.DownloadEnded:
		p.downloadEnded(e)
	case driver.Closed:
		p.closed()
	default:
		p.traffic.record(event)
	}
	p.wake()
}

func (p *Page) wake() {
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *Page) closed() {
	select {
	case <-p.done:
	default:
		close(p.done)
	}
}

func (p *Page) setNavigating(frame driver.FrameID, navigating bool) {
	switch {
	case frame == p.main:
		p.state.Navigating = navigating
	case navigating:
		p.loading[frame] = true
	default:
		delete(p.loading, frame)
		p.frameLoads++
	}
}

func (p *Page) navigated(e driver.Navigated) {
	s := &p.state
	s.Generation++
	var status int
	var earlier uint64
	if !e.SameDocument {
		status, earlier = p.traffic.documentReplaced(e.Frame, e.Frame == p.main)
	}
	if e.Frame != p.main {
		return
	}
	s.Navigations++
	if !e.SameDocument || e.URL != s.URL {
		s.Visits++
	}
	s.URL = e.URL
	if e.SameDocument {
		return
	}
	s.Documents++
	s.Navigating, s.ErrorPage, s.HTTPStatus = false, e.Failed, status
	s.Parsing, s.Arrived, s.EarlierRequests = !e.Failed, time.Now(), earlier
	clear(p.loading)
	clear(p.owners)
	p.lastShown = nil
}

// Console returns the latest console messages, oldest first.
func (p *Page) Console() []wire.ConsoleEntry {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.console)
}

// appendBounded appends, dropping the oldest item when the list is full.
func appendBounded[T any](list []T, item T, limit int) []T {
	if len(list) >= limit {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}
