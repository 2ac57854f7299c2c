package chromium

import (
	"context"
	"encoding/json"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

func (s *session) onChooserOpened(e *proto.PageFileChooserOpened) {
	if e.BackendNodeID != 0 {
		s.page.chooser.Opened(e.BackendNodeID)
	}
}

func (p *page) CatchChooser(ctx context.Context, id driver.FrameID, limit time.Duration, press func() error) (ref int, err error) {
	w, err := p.worldOf(ctx, id)
	if err != nil {
		return 0, err
	}
	// In a window, the chooser is otherwise a person's to use.
	if !p.browser.options.Headless {
		if err := w.session.call(ctx, proto.PageSetInterceptFileChooserDialog{Enabled: true}, nil); err != nil {
			return 0, err
		}
		defer w.session.send(proto.PageSetInterceptFileChooserDialog{})
	}
	input, opened, err := p.chooser.Catch(ctx, limit, press)
	if !opened {
		return 0, err
	}
	result, err := w.invokeOnNodes(ctx, tab.HoldFunction, input)
	if err == nil {
		err = json.Unmarshal(result.Value, &ref)
	}
	return ref, err
}
