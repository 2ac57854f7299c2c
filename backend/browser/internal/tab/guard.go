package tab

import (
	"strings"

	"bobby/backend/browser/driver"
)

// Guard keeps a tab off the documents that its context forbids.
type Guard struct {
	Check func(url string) error // nil permits all
	// Blank starts taking a frame to about:blank.
	Blank func(driver.FrameID)
}

// Permits reports whether a frame may request a document. If not, its navigation is over.
func (t *Tab) Permits(frame driver.FrameID, url string) bool {
	if frame == t.main {
		t.requested.Store(&url)
	}
	err := t.check(frame, url)
	if navigation, loading := t.Loading(frame); err != nil && loading {
		t.Abort(frame, navigation, err)
	}
	return err == nil
}

// turnsAway catches a forbidden document that came with no request to stop: one
// that was fetched ahead, cached, or made by a service worker. The frame counts
// as navigating until it is blank.
func (t *Tab) turnsAway(navigation string, event driver.Navigated) bool {
	if event.SameDocument || event.Failed || !strings.HasPrefix(event.URL, "http") {
		return false
	}
	err := t.check(event.Frame, event.URL)
	if err == nil {
		return false
	}
	t.Begin(event.Frame, "")
	t.guard.Blank(event.Frame)
	if event.Frame == t.main {
		t.report(navigation, err)
	}
	return true
}

func (t *Tab) check(frame driver.FrameID, url string) error {
	if t.guard.Check == nil {
		return nil
	}
	err := t.guard.Check(url)
	if err != nil {
		t.block(frame, err)
	}
	return err
}

// Refuse says why a request is being stopped, if it is for the main frame's next document.
func (t *Tab) Refuse(url string, err error) {
	address, _, _ := strings.Cut(url, "#")
	if requested := t.requested.Load(); requested != nil && *requested == address {
		t.block(t.main, err)
	}
}

func (t *Tab) block(frame driver.FrameID, err error) {
	t.mu.Lock()
	for w := range t.watches {
		if frame == t.main {
			w.refusal = err
		}
	}
	t.mu.Unlock()
	t.Emit(driver.Blocked{Frame: frame, Err: err})
}
