package firefox

import (
	"context"
	"time"

	"bobby/backend/browser/internal/rpc"
)

const (
	// quietTime is the pause after which a page's run of calls counts as over.
	quietTime = 100 * time.Millisecond
	// turnTime is the longest that a page waits for another's run to end.
	turnTime = 2 * time.Second
)

// focus is whose turn it is. Firefox focuses one window at a time, and in the
// others fires no focus, blur or change events, so pages take turns.
type focus struct {
	holder *page
	// activation gives the holder the focus; nil if another window took it since.
	activation *rpc.Call
	lastUse    time.Time
	inputs     int // the holder's, under way
}

// takeTurn waits for the page that has the focus to pause, and returns with mu held.
func (b *browser) takeTurn(ctx context.Context, p *page) error {
	for start := time.Now(); ; {
		b.mu.Lock()
		f := &b.focus
		if f.holder == nil || f.holder == p || f.holder.IsClosed() ||
			f.inputs == 0 && time.Since(f.lastUse) > quietTime || time.Since(start) > turnTime {
			return nil
		}
		b.mu.Unlock()
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(quietTime / 10):
		}
	}
}

// focused runs act once the page has the focus. Input keeps the turn while it
// runs; a script does not, since it may only be waiting.
func (p *page) focused(ctx context.Context, isInput bool, act func() error) error {
	b := p.browser
	if err := b.takeTurn(ctx, p); err != nil {
		return err
	}
	if b.focus.holder != p {
		b.focus = focus{holder: p}
	}
	if b.focus.activation == nil {
		b.focus.activation = b.send("browsingContext.activate", object{"context": p.Main()})
	}
	activation := b.focus.activation
	b.focus.lastUse = time.Now()
	if isInput {
		b.focus.inputs++
		p.touched = time.Now()
	}
	b.mu.Unlock()

	defer p.used(isInput)
	// Firefox never answers if another window takes the focus meanwhile.
	activating, cancel := context.WithTimeout(ctx, turnTime)
	defer cancel()
	if err := p.wait(activating, activation); err != nil {
		b.mu.Lock()
		b.focus.activation = nil
		b.mu.Unlock()
		if ctx.Err() != nil || activating.Err() == nil {
			return err
		}
	}
	return act()
}

func (p *page) used(isInput bool) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	if f := &p.browser.focus; f.holder == p {
		f.lastUse = time.Now()
		if isInput && f.inputs > 0 {
			f.inputs--
		}
	}
}
