package firefox

import (
	"context"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

// SetFence has nothing to tell Firefox, which pauses every request already.
func (p *page) SetFence(_ context.Context, fence driver.Fence) error {
	p.KeepFence(fence)
	return nil
}

func (p *page) admits(e *networkEvent) bool {
	var opener *tab.Tab
	if p.opener != nil {
		opener = p.opener.Tab
	}
	return p.Admits(driver.Outgoing{Frame: e.Context, Method: e.Request.Method, URL: e.Request.URL, Type: e.kind()}, opener)
}
