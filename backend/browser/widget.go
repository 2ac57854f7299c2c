package browser

import (
	"context"
	"time"
)

// CatchChooser runs press, and returns the ref of the file input whose chooser that opens, or 0 after the limit.
func (f *Frame) CatchChooser(ctx context.Context, limit time.Duration, press func() error) (ref int, err error) {
	err = f.page.input(ctx, func(ctx context.Context) (err error) {
		ref, err = f.page.driver.CatchChooser(ctx, f.ID, limit, press)
		return err
	})
	return ref, err
}

// Content is the document that a frame element holds.
func (e Element) Content(ctx context.Context) (*Frame, error) {
	frames, err := e.Frame.page.Frames(ctx, nil)
	for _, frame := range frames {
		if frame.parent != nil && frame.parent.ID == e.Frame.ID && frame.owner == e.Ref {
			return frame, nil
		}
	}
	if err == nil {
		err = ErrStale
	}
	return nil, err
}
