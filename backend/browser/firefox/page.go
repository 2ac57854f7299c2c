package firefox

import (
	"context"
	"maps"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// page is one tab, which BiDi calls a top-level browsing context.
type page struct {
	*tab.Tab
	browser *browser
	context *browserContext

	window            string
	opener            *page // until this popup shows a document of its own
	chooser           tab.Chooser[value]
	traversing        bool
	pressed, dragging bool      // the mouse
	touched           time.Time // when it last had input
}

func (c *browserContext) adopt(id driver.FrameID) *page {
	p := &page{browser: c.browser, context: c}
	p.Tab = tab.New(id, tab.Guard{Check: c.options.Guard, Blank: func(id driver.FrameID) {
		c.browser.send("browsingContext.navigate", object{"context": id, "url": driver.BlankURL})
	}})
	p.addFrame(id)
	return p
}

// onCreated takes on the frames and popups of bobby's pages.
func (b *browser) onCreated(e *frameEvent) {
	if e.Parent == "" {
		b.focus.activation = nil // a new window takes the focus
	}
	if b.frames[e.Context] != nil {
		return
	}
	if parent := b.frames[e.Parent]; parent != nil {
		parent.page.addFrame(e.Context)
		parent.page.Attach(e.Context, e.Parent)
	} else if opener := b.openerOf(e); opener != nil && e.Parent == "" {
		popup := opener.context.adopt(e.Context)
		popup.opener, popup.window = opener, e.ClientWindow
		if b.options.Headless {
			popup.resize()
		}
		opener.Emit(driver.PopupOpened{Page: popup})
	}
}

func (b *browser) openerOf(e *frameEvent) *page {
	if opener := b.frames[e.OriginalOpener]; opener != nil {
		return opener.page
	}
	// A middle click names no opener, but opens its tab in the opener's window.
	var opener *page
	for _, p := range b.pages() {
		if p.window == e.ClientWindow && time.Since(p.touched) < tab.PopupTime && (opener == nil || p.touched.After(opener.touched)) {
			opener = p
		}
	}
	return opener
}

func (p *page) closed(crashed bool) {
	p.Emit(driver.Closed{Crashed: crashed})
	maps.DeleteFunc(p.browser.frames, func(_ driver.FrameID, f *frame) bool { return f.page == p })
	maps.DeleteFunc(p.browser.requests, func(_ string, of *page) bool { return of == p })
}

func (p *page) discard() *rpc.Call {
	p.closed(false)
	return p.browser.send("browsingContext.close", object{"context": p.Main()})
}

func (p *page) Close(ctx context.Context) error {
	p.browser.mu.Lock()
	closing := p.discard()
	p.browser.mu.Unlock()
	return unlessGone(closing.Wait(ctx, nil))
}

// call runs a command on a frame.
func (p *page) call(ctx context.Context, id driver.FrameID, method string, params object, result any) error {
	params["context"] = id
	return p.result(ctx, p.browser.send(method, params), result)
}

func (p *page) wait(ctx context.Context, calls ...*rpc.Call) error {
	for _, call := range calls {
		if err := p.result(ctx, call, nil); err != nil {
			return err
		}
	}
	return nil
}

// result puts the ways that Firefox says "it is gone" in the driver's terms.
func (p *page) result(ctx context.Context, call *rpc.Call, result any) error {
	ctx, cancel := p.WhileOpen(ctx)
	defer cancel()
	err := call.Wait(ctx, result)
	switch {
	case err == nil:
		return nil
	case p.IsClosed():
		return driver.ErrClosed
	case rpc.Refused(err, staleReasons...):
		return driver.ErrStale
	default:
		return err
	}
}

var staleReasons = []string{
	"no such frame", "no such node", "no such handle", "no such element", "AbortError", "InactiveActor",
	"DiscardedBrowsingContext", "destroyed before query", "dead object",
	"parent process browsing contexts", // the page that stands in for a crashed tab
}

func (p *page) Activate(ctx context.Context) error {
	p.browser.mu.Lock()
	p.browser.focus.activation = nil // a person may have put another window in front
	p.browser.mu.Unlock()
	return p.focused(ctx, false, func() error { return nil })
}

func (p *page) AnswerDialog(ctx context.Context, accept bool, text string) error {
	return p.call(ctx, p.Main(), "browsingContext.handleUserPrompt", object{"accept": accept, "userText": text}, nil)
}

func (p *page) Screenshot(ctx context.Context, fullPage bool) ([]byte, error) {
	params := object{}
	if fullPage {
		params["origin"] = "document"
		params["clip"] = object{"type": "box", "x": 0, "y": 0, "width": tab.MaxShotSide, "height": tab.MaxShotSide}
	}
	var shot struct{ Data []byte }
	err := p.call(ctx, p.Main(), "browsingContext.captureScreenshot", params, &shot)
	return shot.Data, err
}
