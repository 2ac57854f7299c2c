package chromium

import (
	"cmp"
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// aimTime bounds aiming at a page that keeps pointer events from being heard.
const aimTime = 2 * time.Second

const (
	// A raw update, which only a secure page gets, comes at once; a move waits for the next frame.
	listenFunction = `() => {
		const type = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";
		globalThis.pointerHeard = new Promise(resolve => addEventListener(type, resolve, {capture: true, once: true}));
	}`
	arrivedFunction = `async ({x, y}) => {
		const e = await Promise.race([pointerHeard, new Promise(resolve => setTimeout(resolve, 50))]);
		return !!e?.isTrusted && Math.hypot(e.clientX - x, e.clientY - y) < 2;
	}`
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

// aim repeats a move until it arrives where it should, and returns the last one sent.
// Chromium picks the process for a mouse event from what it last drew, which lags
// behind a scroll or a new frame, and a press sent meanwhile would land on something else.
func (p *page) aim(ctx context.Context, at driver.Spot, move proto.InputDispatchMouseEvent) (*rpc.Call, error) {
	w, err := p.worldOf(ctx, cmp.Or(at.Frame, p.Main()))
	if err != nil {
		return nil, err
	}
	for start := time.Now(); ; {
		if _, err := w.invoke(ctx, listenFunction, true); err != nil {
			return nil, err
		}
		moving := p.session.send(move)
		arrived, err := w.invoke(ctx, arrivedFunction, true, argument{Value: at.InFrame})
		if err != nil || arrived.String() == "true" || time.Since(start) > aimTime {
			return moving, err
		}
	}
}
