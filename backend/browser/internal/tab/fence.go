package tab

import "bobby/backend/browser/driver"

// KeepFence replaces the tab's fence; nil takes it down.
func (t *Tab) KeepFence(fence driver.Fence) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.fence = fence
}

// Admits reports whether a request may go out, past the fence of the tab and of
// its opener, if it has one, and past the guard.
func (t *Tab) Admits(request driver.Outgoing, opener *Tab) bool {
	fromPopup := request
	fromPopup.Frame = ""
	if !t.stops(request) && (opener == nil || !opener.stops(fromPopup)) {
		return request.Type != "document" || t.Permits(request.Frame, request.URL)
	}
	if navigation, loading := t.Loading(request.Frame); loading && request.Type == "document" {
		t.Abort(request.Frame, navigation, ErrAbandoned)
	}
	return false
}

func (t *Tab) stops(request driver.Outgoing) bool {
	t.mu.Lock()
	fence := t.fence
	t.mu.Unlock()
	return fence != nil && fence(request)
}
