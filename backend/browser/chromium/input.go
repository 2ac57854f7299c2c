package chromium

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
)

// heldButton is the mouse button that is down, if any.
type heldButton proto.InputMouseButton

func (h heldButton) mask() int {
	return map[heldButton]int{"left": 1, "right": 2, "middle": 4}[h]
}

// Pointer sends a click's steps together: a lone move waits for the next
// animation frame, but the press behind it does not.
func (p *page) Pointer(ctx context.Context, steps ...driver.PointerStep) error {
	var sent []*rpc.Call
	for _, step := range steps {
		event, dragging := p.mouseEvent(step)
		if !dragging && (step.Action != driver.Move || !p.spansProcesses()) {
			sent = append(sent, p.session.send(event))
			continue
		}
		if err := p.waitAll(ctx, sent); err != nil {
			return err
		}
		if dragging {
			// Chromium decides move by move whether a drag has begun.
			if err := p.session.call(ctx, event, nil); err != nil {
				return err
			}
			continue
		}
		moving, err := p.aim(ctx, step.At, event)
		if err != nil {
			return err
		}
		sent = append(sent, moving)
	}
	return p.waitAll(ctx, sent)
}

func (p *page) mouseEvent(step driver.PointerStep) (event proto.InputDispatchMouseEvent, dragging bool) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	event = proto.InputDispatchMouseEvent{
		X: step.At.InPage.X, Y: step.At.InPage.Y,
		Button: proto.InputMouseButton(cmp.Or(step.Button, "left")), ClickCount: max(step.Count, 1),
	}
	switch step.Action {
	case driver.Down:
		event.Type, p.held = proto.InputDispatchMouseEventTypeMousePressed, heldButton(event.Button)
	case driver.Up:
		event.Type, p.held = proto.InputDispatchMouseEventTypeMouseReleased, ""
	case driver.Move:
		event.Type, event.ClickCount = proto.InputDispatchMouseEventTypeMouseMoved, 0
		event.Button, dragging = proto.InputMouseButton(cmp.Or(p.held, "none")), p.held != ""
	case driver.Wheel:
		event.Type, event.ClickCount = proto.InputDispatchMouseEventTypeMouseWheel, 0
		event.Button, event.DeltaX, event.DeltaY = proto.InputMouseButtonNone, step.Delta.X, step.Delta.Y
	}
	event.Buttons = new(p.held.mask())
	if p.held != "" {
		event.Force = 0.5
	}
	return event, dragging
}

// Press sends keys to the page, which routes them to the frame that has the focus.
func (p *page) Press(ctx context.Context, _ driver.FrameID, keys ...driver.Key) error {
	strokes := make([][]proto.InputDispatchKeyEvent, len(keys))
	for i, key := range keys {
		var err error
		if strokes[i], err = keyEvents(key); err != nil {
			return err
		}
	}
	// One key at a time: a page may move the focus, or redraw, between two.
	for _, stroke := range strokes {
		var sent []*rpc.Call
		for _, event := range stroke {
			sent = append(sent, p.session.send(event))
		}
		if err := p.waitAll(ctx, sent); err != nil {
			return err
		}
	}
	return nil
}

// InsertText goes to the frame's own process, so it cannot overtake a change of focus.
func (p *page) InsertText(ctx context.Context, id driver.FrameID, text string, then ...driver.Key) error {
	f, err := p.frame(id)
	if err != nil {
		return err
	}
	inserting := f.session.send(proto.InputInsertText{Text: text})
	// In the page's own process, keys queue up behind the text.
	if f.session == p.session {
		return cmp.Or(p.Press(ctx, id, then...), f.session.wait(ctx, inserting, nil))
	}
	if err := f.session.wait(ctx, inserting, nil); err != nil {
		return err
	}
	return p.Press(ctx, id, then...)
}

func (p *page) waitAll(ctx context.Context, calls []*rpc.Call) error {
	for _, call := range calls {
		if err := p.session.wait(ctx, call, nil); err != nil {
			return err
		}
	}
	return nil
}
