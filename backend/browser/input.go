package browser

import (
	"context"

	"bobby/backend/browser/driver"
)

// input runs driver work that may change the page.
func (p *Page) input(ctx context.Context, work func(context.Context) error) error {
	p.Touch()
	return p.do(ctx, answerLimit, work)
}

// Pointer sends trusted mouse events.
func (p *Page) Pointer(ctx context.Context, steps ...driver.PointerStep) error {
	return p.input(ctx, func(ctx context.Context) error { return p.driver.Pointer(ctx, steps...) })
}

// Press sends trusted key presses to whatever has the focus in the frame.
func (f *Frame) Press(ctx context.Context, keys ...driver.Key) error {
	return f.page.input(ctx, func(ctx context.Context) error { return f.page.driver.Press(ctx, f.ID, keys...) })
}

// InsertText replaces the selection of the frame's focused field, and then presses the keys.
func (f *Frame) InsertText(ctx context.Context, text string, then ...driver.Key) error {
	return f.page.input(ctx, func(ctx context.Context) error { return f.page.driver.InsertText(ctx, f.ID, text, then...) })
}

// SetFiles sets the files of a file input.
func (e Element) SetFiles(ctx context.Context, paths []string) error {
	page := e.Frame.page
	return page.input(ctx, func(ctx context.Context) error { return page.driver.SetFiles(ctx, e.Frame.ID, e.Ref, paths) })
}

// Focused returns the element that key presses would reach, in whichever frame.
// Its Ref is 0 when nothing has the focus.
func (p *Page) Focused(ctx context.Context) (Element, error) {
	frames, err := p.Frames(ctx, nil)
	if err != nil {
		return Element{}, err
	}
	focused := Element{Frame: frames[0]}
	if focused.Ref, err = Ask[int](ctx, focused.Frame, "focused", nil); err != nil {
		return Element{}, err
	}
	for _, frame := range frames[1:] {
		if frame.parent == focused.Frame && frame.owner == focused.Ref {
			focused.Frame = frame
			if focused.Ref, err = Ask[int](ctx, frame, "focused", nil); err != nil {
				return Element{}, err
			}
		}
	}
	return focused, nil
}
