package firefox

import (
	"context"
	"encoding/json"
	"errors"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// profileContext is the user context of the profile's own cookies.
const profileContext = "default"

// browserContext is one session's pages.
type browserContext struct {
	browser *browser
	options driver.ContextOptions
	id      string
	closed  bool
}

func (b *browser) NewContext(ctx context.Context, options driver.ContextOptions) (driver.Context, error) {
	created := struct{ UserContext string }{profileContext}
	method := "session.status" // only to learn that Firefox still answers
	if options.Isolated {
		method = "browser.createUserContext"
	}
	if err := b.send(method, nil).Wait(ctx, &created); err != nil {
		return nil, err
	}
	return &browserContext{browser: b, options: options, id: created.UserContext}, nil
}

// NewPage opens a window, since Firefox slows down a tab that is behind another.
func (c *browserContext) NewPage(ctx context.Context) (driver.Page, error) {
	b := c.browser
	var p *page
	abandoned := false
	if err := b.takeTurn(ctx, nil); err != nil {
		return nil, err
	}
	b.mu.Unlock()
	err := b.sendThen("browsingContext.create", object{"type": "window", "userContext": c.id}, func(result json.RawMessage) {
		rpc.On(result, func(created *frameEvent) {
			b.focus.activation = nil
			if p = c.adopt(created.Context); abandoned || c.closed {
				p.discard()
			}
		})
	}).Wait(ctx, nil)
	if err == nil {
		err = p.prepare(ctx)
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

func (p *page) prepare(ctx context.Context) error {
	b := p.browser
	calls := []*rpc.Call{b.describe(p.Main(), func(info *frameEvent) { p.window = info.ClientWindow })}
	if b.options.Headless {
		calls = append(calls, p.resize())
	}
	return p.wait(ctx, calls...)
}

func (p *page) resize() *rpc.Call {
	return p.browser.send("browsingContext.setViewport",
		object{"context": p.Main(), "viewport": object{"width": tab.Width, "height": tab.Height}})
}

// describe asks about a frame. If it is gone, then gets an empty description.
func (b *browser) describe(id driver.FrameID, then func(*frameEvent)) *rpc.Call {
	return b.sendThen("browsingContext.getTree", object{"root": id, "maxDepth": 0}, func(result json.RawMessage) {
		var tree struct{ Contexts []frameEvent }
		if json.Unmarshal(result, &tree) != nil || len(tree.Contexts) == 0 {
			tree.Contexts = []frameEvent{{}}
		}
		then(&tree.Contexts[0])
	})
}

func (c *browserContext) Close(ctx context.Context) error {
	b := c.browser
	var closing []*rpc.Call
	b.mu.Lock()
	for _, p := range b.pages() {
		if p.context == c {
			closing = append(closing, p.discard())
		}
	}
	isolated := c.id != profileContext && !c.closed
	c.closed = true
	b.mu.Unlock()
	var errs []error
	for _, call := range closing {
		errs = append(errs, unlessGone(call.Wait(ctx, nil)))
	}
	if isolated {
		errs = append(errs, unlessGone(b.send("browser.removeUserContext", object{"userContext": c.id}).Wait(ctx, nil)))
	}
	return errors.Join(errs...)
}

// unlessGone forgives closing what is gone already.
func unlessGone(err error) error {
	if errors.Is(err, driver.ErrClosed) || rpc.Refused(err, "no such frame") {
		return nil
	}
	return err
}
