package chromium

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// page is one tab. A frame from another site runs in a session of its own.
type page struct {
	*tab.Tab
	browser   *browser
	context   *browserContext
	target    proto.TargetTargetID
	session   *session
	preparing []*rpc.Call

	opener   *page // until this popup shows a document of its own
	frames   map[driver.FrameID]*frame
	requests map[string]request
	dialog   *session // the one that reported the open dialog
	held     heldButton

	keepsBodies bool
	chooser     tab.Chooser[proto.DOMBackendNodeID]
}

// frame is what a driver.Frame needs on this engine.
type frame struct {
	session  *session
	document string // the loader that brought it
	world    *world
}

func (c *browserContext) adopt(target proto.TargetTargetID, id proto.TargetSessionID) *page {
	p := &page{browser: c.browser, context: c, target: target, requests: map[string]request{}}
	p.Tab = tab.New(driver.FrameID(target), tab.Guard{Check: c.options.Guard, Blank: func(id driver.FrameID) {
		p.frames[id].session.send(proto.PageNavigate{URL: driver.BlankURL, FrameID: proto.PageFrameID(id)})
	}})
	p.session = p.newSession(id, p.Main())
	p.frames = map[driver.FrameID]*frame{p.Main(): {session: p.session}}
	c.browser.pages[target] = p
	// Without this, a tab in the background gets no animation frames and hangs on mouse moves.
	p.session.send(proto.EmulationSetFocusEmulationEnabled{Enabled: true})
	if c.browser.options.Headless {
		p.session.send(proto.EmulationSetDeviceMetricsOverride{Width: tab.Width, Height: tab.Height, DeviceScaleFactor: 1})
	}
	p.preparing = p.session.prepare()
	return p
}

// adoptTarget takes on one of the page's out-of-process frames or workers.
func (p *page) adoptTarget(e *attachedEvent) {
	if e.TargetInfo.Type != "iframe" {
		worker := p.newSession(e.SessionID, "")
		worker.send(watchNetwork)
		worker.send(proto.RuntimeRunIfWaitingForDebugger{})
		return
	}
	id := driver.FrameID(e.TargetInfo.TargetID)
	s := p.newSession(e.SessionID, id)
	s.attachFrame(id, e.TargetInfo.ParentFrameID)
	s.prepare()
}

// closed ends the page's sessions, and with them every call in flight.
func (p *page) closed(crashed bool) {
	p.Emit(driver.Closed{Crashed: crashed})
	b := p.browser
	delete(b.pages, p.target)
	for id, s := range b.sessions {
		if s.page == p {
			delete(b.sessions, id)
			b.conn.Release(string(id), driver.ErrClosed)
		}
	}
}

func (p *page) discard() *rpc.Call {
	p.closed(false)
	return p.browser.send("", proto.TargetCloseTarget{TargetID: p.target})
}

func (p *page) Close(ctx context.Context) error {
	p.browser.mu.Lock()
	closing := p.discard()
	p.browser.mu.Unlock()
	return unlessGone(closing.Wait(ctx, nil))
}

func (p *page) Activate(ctx context.Context) error {
	return p.session.call(ctx, proto.PageBringToFront{}, nil)
}

func (p *page) AnswerDialog(ctx context.Context, accept bool, text string) error {
	p.browser.mu.Lock()
	s := p.dialog
	p.browser.mu.Unlock()
	if s == nil {
		s = p.session
	}
	return s.call(ctx, proto.PageHandleJavaScriptDialog{Accept: accept, PromptText: text}, nil)
}

func (p *page) Screenshot(ctx context.Context, fullPage bool) ([]byte, error) {
	request := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatPng, OptimizeForSpeed: true}
	if fullPage {
		var metrics struct {
			Size proto.DOMRect `json:"cssContentSize"`
		}
		if err := p.session.call(ctx, proto.PageGetLayoutMetrics{}, &metrics); err != nil {
			return nil, err
		}
		request.CaptureBeyondViewport = true
		request.Clip = &proto.PageViewport{
			Width: min(metrics.Size.Width, tab.MaxShotSide), Height: min(metrics.Size.Height, tab.MaxShotSide), Scale: 1,
		}
	}
	var shot proto.PageCaptureScreenshotResult
	err := p.whenActive(ctx, request, &shot)
	return shot.Data, err
}
