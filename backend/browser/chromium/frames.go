package chromium

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

// startGrace is how long a navigation that a page asked for may take to start.
// Chromium says nothing about one that it drops instead.
const startGrace = 2 * time.Second

// attachFrame also moves a known frame to this session.
func (s *session) attachFrame(id, parent driver.FrameID) *frame {
	p := s.page
	if p.frames[id] == nil && p.frames[parent] != nil {
		p.frames[id] = &frame{}
		p.Attach(id, parent)
	}
	f := p.frames[id]
	if f != nil && f.session != s {
		f.loseWorld()
		f.session = s
	}
	return f
}

func (p *page) forgetFrames(ids []driver.FrameID) {
	for _, id := range ids {
		p.frames[id].loseWorld()
		delete(p.frames, id)
	}
	p.endRequests(func(r request) bool { return slices.Contains(ids, r.frame) })
}

// learnFrames catches up with what a target loaded before it was attached.
func (s *session) learnFrames(tree *proto.PageFrameTree) {
	if tree == nil || tree.Frame == nil {
		return
	}
	if url := tree.Frame.URL; url != "" && url != ":" && url != driver.BlankURL {
		s.onNavigated(&proto.PageFrameNavigated{Frame: tree.Frame})
	} else {
		s.attachFrame(driver.FrameID(tree.Frame.ID), driver.FrameID(tree.Frame.ParentID))
	}
	for _, child := range tree.ChildFrames {
		s.learnFrames(child)
	}
}

func (s *session) onFrameAttached(e *proto.PageFrameAttached) {
	s.attachFrame(driver.FrameID(e.FrameID), driver.FrameID(e.ParentFrameID))
}

func (s *session) onFrameDetached(e *proto.PageFrameDetached) {
	// A swapped frame lives on in another process.
	if e.Reason != proto.PageFrameDetachedReasonSwap {
		s.page.forgetFrames(s.page.Detach(driver.FrameID(e.FrameID)))
	}
}

// onNavigationRequested comes while the page handles the click, well before the navigation starts.
func (s *session) onNavigationRequested(e *proto.PageFrameRequestedNavigation) {
	p, id := s.page, driver.FrameID(e.FrameID)
	if e.Disposition != proto.PageClientNavigationDispositionCurrentTab {
		if e.Disposition != proto.PageClientNavigationDispositionDownload {
			p.browser.asker, p.browser.askedAt = p, time.Now()
		}
		return
	}
	if _, loading := p.Loading(id); loading || !strings.HasPrefix(e.URL, "http") {
		return
	}
	p.Begin(id, "")
	time.AfterFunc(startGrace, func() {
		p.browser.mu.Lock()
		defer p.browser.mu.Unlock()
		if p.dialog == nil {
			p.dropUnstarted(id)
		}
	})
}

func (p *page) dropUnstarted(id driver.FrameID) {
	if navigation, loading := p.Loading(id); loading && navigation == "" {
		p.Abort(id, "", tab.ErrAbandoned)
	}
}

type navigationStartedEvent struct {
	FrameID  driver.FrameID `json:"frameId"`
	LoaderID string         `json:"loaderId"`
	Type     string         `json:"navigationType"`
}

func (s *session) onNavigationStarted(e *navigationStartedEvent) {
	if e.Type != "sameDocument" && e.Type != "historySameDocument" {
		s.page.Begin(e.FrameID, e.LoaderID)
	}
}

func (s *session) onNavigated(e *proto.PageFrameNavigated) {
	if e.Frame == nil {
		return
	}
	p, id, document := s.page, driver.FrameID(e.Frame.ID), string(e.Frame.LoaderID)
	f := s.attachFrame(id, driver.FrameID(e.Frame.ParentID))
	if f == nil || f.document == document {
		return
	}
	f.document = document
	if id == p.Main() && e.Frame.URL != driver.BlankURL {
		p.opener = nil
	}
	p.forgetFrames(p.DetachChildren(id))
	p.endRequests(func(r request) bool { return r.frame == id && r.document != document && r.kind != "document" })
	p.Commit(document, driver.Navigated{
		Frame:  id,
		URL:    cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment),
		Failed: e.Frame.UnreachableURL != "",
	})
	if e.Type == proto.PageNavigationTypeBackForwardCacheRestore {
		p.Emit(driver.ContentLoaded{Frame: id})
	}
}

func (s *session) onNavigatedWithin(e *proto.PageNavigatedWithinDocument) {
	s.page.Commit("", driver.Navigated{Frame: driver.FrameID(e.FrameID), URL: e.URL, SameDocument: true})
}

func (s *session) onStoppedLoading(e *proto.PageFrameStoppedLoading) {
	p, id := s.page, driver.FrameID(e.FrameID)
	// A request reports its own end, and a better reason.
	if navigation, _ := p.Loading(id); navigation != "" && id == p.Main() {
		if _, requested := p.requests[navigation]; !requested {
			p.Abort(id, navigation, tab.ErrAbandoned)
		}
	}
}

func (s *session) onLifecycle(e *proto.PageLifecycleEvent) {
	id := driver.FrameID(e.FrameID)
	if f := s.page.frames[id]; e.Name == "DOMContentLoaded" && f != nil && f.document == string(e.LoaderID) {
		s.page.Emit(driver.ContentLoaded{Frame: id})
	}
}

// onDocumentOpened ends the wait for a document whose parser a script has taken over, and need never close.
func (s *session) onDocumentOpened(e *proto.PageDocumentOpened) {
	if e.Frame != nil {
		s.page.Emit(driver.ContentLoaded{Frame: driver.FrameID(e.Frame.ID)})
	}
}

func (s *session) onDialogOpened(e *proto.PageJavascriptDialogOpening) {
	s.page.dialog = s
	s.page.Emit(driver.DialogOpened{Type: string(e.Type), Message: e.Message})
}

func (s *session) onDialogClosed(e *proto.PageJavascriptDialogClosed) {
	p := s.page
	p.dialog = nil
	p.Emit(driver.DialogClosed{Accepted: e.Result})
	if !e.Result {
		p.dropUnstarted(p.Main())
	}
}
