package firefox

import (
	"context"
	"encoding/json"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

type chooserEvent struct {
	Context driver.FrameID
	Element value
}

func (b *browser) onChooserOpened(e *chooserEvent) {
	if f := b.frames[e.Context]; f != nil && e.Element.SharedID != "" {
		f.page.chooser.Opened(e.Element.reference())
	}
}

// CatchChooser can't keep a window from showing the chooser as well: Firefox settles that for a whole session.
func (p *page) CatchChooser(ctx context.Context, id driver.FrameID, limit time.Duration, press func() error) (ref int, err error) {
	input, opened, err := p.chooser.Catch(ctx, limit, press)
	if !opened {
		return 0, err
	}
	result, err := p.invoke(ctx, id, tab.HoldFunction, input)
	if err == nil {
		err = json.Unmarshal(result.Value, &ref)
	}
	return ref, err
}
