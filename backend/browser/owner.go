package browser

import (
	"context"
	"errors"
	"time"

	"bobby/backend/wire"
)

// frameLimit bounds one picture for the owner, so that a page which is loading does not freeze the view.
const frameLimit = 5 * time.Second

// PrepareForOwner drops what an agent left lying in wait: an answer armed for
// the next dialog, and the guards on its own input.
func (p *Page) PrepareForOwner(ctx context.Context) {
	p.Disarm()
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_, _ = AskShown[any](ctx, p, "endClick", nil) // a page that does not answer has its guards time out
}

// Disarm drops the answer that was armed for the next dialog.
func (p *Page) Disarm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dialog.armed = nil
}

// OwnerView is the page with nothing masked. It is for the owner's eyes, and for no agent's.
func (p *Page) OwnerView(ctx context.Context) (wire.OwnerView, error) {
	view := wire.OwnerView{URL: p.URL()}
	err := p.do(ctx, frameLimit, func(ctx context.Context) (err error) {
		view.PNG, err = p.driver.Screenshot(ctx, false)
		return err
	})
	if errors.Is(err, errHung) {
		_ = p.Activate(ctx) // a tab behind another is not drawn
	} else if err == nil {
		view.Scale, err = Ask[float64](ctx, p.Main(), "pixelScale", nil)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dialog.failure() != nil {
		return wire.OwnerView{URL: view.URL, Dialog: new(*p.dialog.open)}, nil
	}
	return view, err
}

// ForgetOwner drops the page's record of what happened while the owner had it, and the files that they downloaded.
func (p *Page) ForgetOwner(ctx context.Context) {
	p.TakeEffects(ctx)
	p.AwaitDownloads(ctx, time.Time{}, frameLimit)
	for _, download := range p.TakeDownloads() {
		download.Report(false)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.console, p.traffic.requests, p.effects.Downloads = nil, nil, nil
}
