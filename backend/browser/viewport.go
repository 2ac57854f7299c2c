package browser

import (
	"context"
)

// ApplyViewport gives the page the size in its Options, if they have one.
func (p *Page) ApplyViewport(ctx context.Context) error {
	size := p.options.Viewport
	if size == nil {
		return nil
	}
	return p.do(ctx, answerLimit, func(ctx context.Context) error { return p.driver.Resize(ctx, size.Width, size.Height) })
}
