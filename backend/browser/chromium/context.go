package chromium

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// browserContext is one session's pages.
type browserContext struct {
	browser *browser
	options driver.ContextOptions
	id      proto.BrowserBrowserContextID // empty for the profile's own
	closed  bool
}

func (b *browser) NewContext(ctx context.Context, options driver.ContextOptions) (driver.Context, error) {
	c := &browserContext{browser: b, options: options}
	if options.Isolated {
		var created proto.TargetCreateBrowserContextResult
		if err := b.send("", proto.TargetCreateBrowserContext{DisposeOnDetach: true}).Wait(ctx, &created); err != nil {
			return nil, err
		}
		c.id = created.BrowserContextID
	}
	// A grid may refuse this, which costs only the downloads.
	if err := b.send("", b.downloadBehavior(c.id)).Wait(ctx, nil); err != nil && !rpc.Refused(err, "") {
		return nil, err
	}
	return c, nil
}

func (c *browserContext) NewPage(ctx context.Context) (driver.Page, error) {
	b := c.browser
	var p *page
	abandoned := false
	b.mu.Lock()
	b.creating++
	b.mu.Unlock()
	err := b.sendThen("", c.blankTarget(), func(result json.RawMessage) {
		rpc.On(result, func(created *proto.TargetCreateTargetResult) { p = c.claim(created.TargetID, abandoned) })
		b.creating--
		b.releaseUnclaimed()
	}).Wait(ctx, nil)
	if err == nil && p == nil {
		err = driver.ErrClosed
	}
	if err == nil {
		err = rpc.WaitAll(ctx, p.preparing...)
	}
	if err == nil {
		return p, nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	abandoned = true
	if p != nil {
		p.discard()
	}
	return nil, err
}

// createTarget adds to rod's request what Chromium has learnt since.
type createTarget struct {
	proto.TargetCreateTarget
	WindowState string `json:"windowState,omitempty"`
}

func (c *browserContext) blankTarget() createTarget {
	request := createTarget{TargetCreateTarget: proto.TargetCreateTarget{URL: driver.BlankURL, BrowserContextID: c.id}}
	if b := c.browser; b.options.Headless && b.process != nil {
		// A tab behind another gets its frames late, and only a full-screen window draws no toolbar for nobody.
		request.NewWindow, request.WindowState = true, "fullscreen"
	}
	return request
}

// claim takes a tab that NewPage made, or closes it if nobody wants it any more.
func (c *browserContext) claim(target proto.TargetTargetID, abandoned bool) *page {
	b := c.browser
	id, attached := b.unclaimed[target]
	if !attached || abandoned || c.closed {
		b.send("", proto.TargetCloseTarget{TargetID: target})
		return nil
	}
	delete(b.unclaimed, target)
	return c.adopt(target, id)
}

// holds reports whether a target may share this context's cookies.
func (c *browserContext) holds(target *proto.TargetTargetInfo) bool {
	return !c.closed && (c.id == "" || c.id == target.BrowserContextID)
}

func (c *browserContext) Close(ctx context.Context) error {
	b := c.browser
	var closing []*rpc.Call
	b.mu.Lock()
	if c.id != "" && !c.closed {
		closing = append(closing, b.send("", proto.TargetDisposeBrowserContext{BrowserContextID: c.id}))
	}
	c.closed = true
	for _, p := range b.pages {
		switch {
		case p.context != c:
		case c.id == "":
			closing = append(closing, p.discard())
		default:
			p.closed(false)
		}
	}
	b.mu.Unlock()
	return unlessGone(rpc.WaitAll(ctx, closing...))
}

// unlessGone forgives closing what is gone already.
func unlessGone(err error) error {
	if errors.Is(err, driver.ErrClosed) || rpc.Refused(err, "No target with given id") {
		return nil
	}
	return err
}
