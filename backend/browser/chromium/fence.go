package chromium

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// SetFence pauses every request only while there is a fence, since each pause costs a round trip.
func (p *page) SetFence(ctx context.Context, fence driver.Fence) error {
	p.KeepFence(fence)
	pause := pauseDocuments
	if fence != nil {
		pause.Patterns = []*proto.FetchRequestPattern{{URLPattern: "*"}, pauseAnswers}
	}
	var calls []*rpc.Call
	p.browser.mu.Lock()
	for _, s := range p.browser.sessions {
		if s.page == p && s.root != "" {
			calls = append(calls, s.send(pause))
		}
	}
	p.browser.mu.Unlock()
	return p.waitAll(ctx, calls)
}

func (s *session) onRequestPaused(e *pausedEvent) {
	var opener *tab.Tab
	if s.page.opener != nil {
		opener = s.page.opener.Tab
	}
	id := proto.FetchRequestID(e.RequestID)
	if s.page.Admits(driver.Outgoing{Frame: e.FrameID, Method: e.Request.Method, URL: e.Request.URL, Type: requestKind(e.ResourceType)}, opener) {
		s.send(proto.FetchContinueRequest{RequestID: id})
	} else {
		s.send(proto.FetchFailRequest{RequestID: id, ErrorReason: proto.NetworkErrorReasonAborted})
	}
}
