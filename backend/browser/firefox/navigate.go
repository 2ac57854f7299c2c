package firefox

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

func (p *page) Navigate(ctx context.Context, url string) error {
	err := p.load(ctx, "browsingContext.navigate", object{"url": url, "wait": "none"})
	if tab.IsBadCertificate(err) {
		if address, accepted := p.acceptCertificate(ctx); accepted {
			return p.load(ctx, "browsingContext.navigate", object{"url": address, "wait": "none"})
		}
	}
	return err
}

const reload = "browsingContext.reload"

// Reload tries twice, since Firefox may take the end of a load that it cut short for the end of the reload.
func (p *page) Reload(ctx context.Context) (err error) {
	for range 2 {
		if err = p.CheckReload(); err != nil {
			return err
		}
		if err = p.load(ctx, reload, object{"wait": "none"}); !errors.Is(err, tab.ErrAbandoned) {
			break
		}
	}
	return err
}

func (p *page) load(ctx context.Context, method string, params object) error {
	watch := p.Watch()
	defer watch.Stop()
	var started struct{ Navigation string }
	err := p.call(ctx, p.Main(), method, params, &started)
	if refusal, refused := errors.AsType[*rpc.Error](err); refused {
		return cmp.Or(watch.Refusal(), loadFailure(refusal))
	}
	if err != nil {
		return err
	}
	if method == reload {
		// Straight after a step through the history, Firefox may answer with an id that no event bears.
		started.Navigation = ""
	}
	return watch.Await(ctx, started.Navigation)
}

func loadFailure(refusal *rpc.Error) error {
	switch {
	case rpc.Refused(refusal, "no such history entry"):
		return driver.ErrNoHistory
	case rpc.Refused(refusal, "invalid argument"):
		return tab.LoadFailure("the address is not a valid URL")
	case rpc.Refused(refusal, abortedError):
		return tab.ErrAbandoned
	default:
		return tab.LoadFailure(strings.TrimPrefix(refusal.Text, "unknown error: Error: "))
	}
}

func (p *page) Traverse(ctx context.Context, delta int) error {
	p.setTraversing(true)
	defer p.setTraversing(false)
	return p.load(ctx, "browsingContext.traverseHistory", object{"delta": delta})
}

func (p *page) setTraversing(traversing bool) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	p.traversing = traversing
}
