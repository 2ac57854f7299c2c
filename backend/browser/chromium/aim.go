package chromium

import (
	"cmp"
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
)

// aimTime bounds aiming at a page that keeps pointer events from being heard.
const aimTime = 2 * time.Second

const (
	listenFunction = `() => {
		globalThis.pointerAt = null;
		addEventListener("pointermove", e => { if (e.isTrusted) globalThis.pointerAt = e }, {capture: true, once: true});
	}`
	arrivedFunction = `({x, y}) => !!pointerAt && Math.hypot(pointerAt.clientX - x, pointerAt.clientY - y) < 2`
)

// spansProcesses reports whether the page has a frame from another site.
func (p *page) spansProcesses() bool {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	for _, f := range p.frames {
		if f.session != p.session {
			return true
		}
	}
	return false
}

// aim repeats a move until it arrives where it should. Chromium picks the process
// for a mouse event from what it last drew, which lags behind a scroll or a new
// frame, and a press sent meanwhile would land on something else.
func (p *page) aim(ctx context.Context, at driver.Spot, move proto.InputDispatchMouseEvent) error {
	w, err := p.worldOf(ctx, cmp.Or(at.Frame, p.Main()))
	if err != nil {
		return err
	}
	for start := time.Now(); time.Since(start) < aimTime; {
		if _, err := w.invoke(ctx, listenFunction, true); err != nil {
			return err
		}
		if err := p.session.call(ctx, move, nil); err != nil {
			return err
		}
		if arrived, err := w.invoke(ctx, arrivedFunction, true, argument{Value: at.InFrame}); err != nil || arrived.String() == "true" {
			return err
		}
	}
	return nil
}
