package chromium

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

const abortedError = "net::ERR_ABORTED"

func (p *page) Navigate(ctx context.Context, url string) error {
	watch := p.Watch()
	defer watch.Stop()
	var started struct {
		LoaderID   string `json:"loaderId"`
		ErrorText  string `json:"errorText"`
		IsDownload bool   `json:"isDownload"`
	}
	err := p.session.call(ctx, proto.PageNavigate{URL: url}, &started)
	switch {
	case rpc.Refused(err, "invalid URL"):
		return tab.LoadFailure("the address is not a valid URL")
	case err != nil:
		return err
	case started.IsDownload:
		return driver.ErrDownload
	case started.ErrorText == abortedError:
		p.Abort(p.Main(), started.LoaderID, tab.ErrAbandoned)
		return cmp.Or(watch.Refusal(), tab.ErrAbandoned)
	}
	err = watch.Await(ctx, started.LoaderID)
	if started.ErrorText != "" && ctx.Err() == nil && !errors.Is(err, driver.ErrClosed) {
		return tab.LoadFailure(started.ErrorText)
	}
	return err
}

func (p *page) Reload(ctx context.Context) error {
	p.catchUp(ctx)
	main, err := p.frame(p.Main())
	if err = cmp.Or(err, p.CheckReload()); err != nil {
		return err
	}
	// Naming the document keeps Chromium from reloading any other.
	return p.revisit(ctx, proto.PageReload{LoaderID: proto.NetworkLoaderID(main.document)})
}

// catchUp waits for Chromium's history to hold the document that the page has
// reported: until it does, it passes no command on. A hung page is not waited for.
func (p *page) catchUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_ = p.session.call(ctx, proto.RuntimeEvaluate{Expression: "0"}, nil)
}

func (p *page) Traverse(ctx context.Context, delta int) error {
	p.catchUp(ctx)
	var history proto.PageGetNavigationHistoryResult
	if err := p.whenActive(ctx, proto.PageGetNavigationHistory{}, &history); err != nil {
		return err
	}
	index := history.CurrentIndex + delta
	if index < 0 || index >= len(history.Entries) {
		return driver.ErrNoHistory
	}
	return p.revisit(ctx, proto.PageNavigateToHistoryEntry{EntryID: history.Entries[index].ID})
}

func (p *page) revisit(ctx context.Context, request proto.Request) error {
	watch := p.Watch()
	defer watch.Stop()
	if err := p.whenActive(ctx, request, nil); err != nil {
		return err
	}
	return watch.Await(ctx, "")
}

// whenActive repeats a request that Chromium turns down, without acting on it,
// for a moment after a page reports its new document.
func (p *page) whenActive(ctx context.Context, request proto.Request, result any) error {
	for {
		if err := p.session.call(ctx, request, result); !errors.Is(err, driver.ErrStale) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}
