package firefox

import "context"

func (p *page) Resize(ctx context.Context, width, height int) error {
	return p.call(ctx, p.Main(), "browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}}, nil)
}

func (p *page) PDF(ctx context.Context) ([]byte, error) {
	var printed struct{ Data []byte }
	err := p.call(ctx, p.Main(), "browsingContext.print", object{"background": true}, &printed)
	return printed.Data, err
}
