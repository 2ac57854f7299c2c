package browser

import (
	"context"
	"time"

	"bobby/backend/browser/driver"
)

// catchUpLimit is how long a request that the page has begun may take to reach the fence.
const catchUpLimit = 5 * time.Second

// Fence keeps input from sending anything: it stops requests, swallows submits and dismisses dialogs.
type Fence struct {
	frame *Frame
	sends driver.Fence

	// These are under the page's lock. begun are the requests that the page has made since the fence went up.
	stopped bool
	begun   []driver.Outgoing
}

// Breach is what a page tried behind a fence.
type Breach struct {
	Tried bool
	// Restored means that its fields are again as they were when the fence went up.
	Restored bool
}

// Fence puts a fence up around the page, for input to the frame. Of the requests
// that sends picks, a beacon is dropped unremarked. Lower must follow.
func (f *Frame) Fence(ctx context.Context, sends driver.Fence) (*Fence, error) {
	p, fence := f.page, &Fence{frame: f, sends: sends}
	p.setFence(fence)
	err := p.driver.SetFence(ctx, func(request driver.Outgoing) bool {
		stops := sends(request)
		if stops && request.Type != "ping" {
			p.mu.Lock()
			defer p.mu.Unlock()
			fence.stopped = true
			p.wake()
		}
		return stops
	})
	if err == nil {
		err = Tell(ctx, f, "holdForm", nil)
	}
	if err != nil {
		fence.remove(ctx)
		return nil, explain(err)
	}
	return fence, nil
}

func (p *Page) setFence(fence *Fence) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fence = fence
}

// note is given every event of the page. The fence may be nil.
func (f *Fence) note(event driver.Event) {
	if e, ok := event.(driver.RequestStarted); ok && f != nil && e.Type != "ping" {
		f.begun = append(f.begun, driver.Outgoing{Frame: e.Frame, Method: e.Method, URL: e.URL, Type: e.Type})
	}
}

// dismisses reports whether a dialog is the fence's to answer, since accepting it later would let the page go on unfenced.
func (f *Fence) dismisses(dialogType string) bool {
	if f == nil || dialogType == "beforeunload" {
		return false
	}
	f.stopped = true
	return true
}

// Lower gives the page some time to act on its input, then takes the fence down.
// It does so even after ctx has ended, or hanging up would be a way past the fence.
func (f *Fence) Lower(ctx context.Context, grace time.Duration) Breach {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*answerLimit)
	defer cancel()
	stopped := f.watch(ctx, grace)
	// A document that has gone has nothing to restore.
	breach, _ := Ask[Breach](ctx, f.frame, "restoreForm", Args{"stopped": stopped})
	if breach.Tried = breach.Tried || stopped; breach.Tried {
		// The page answers the restoring as it did the input.
		time.Sleep(grace)
		f.watch(ctx, 0)
	}
	f.remove(ctx)
	f.frame.page.mu.Lock()
	defer f.frame.page.mu.Unlock()
	breach.Tried = breach.Tried || f.stopped // at the last moment
	return breach
}

// watch reports whether anything was stopped within the grace, or was on its way to the fence by then.
func (f *Fence) watch(ctx context.Context, grace time.Duration) bool {
	p := f.frame.page
	_, _ = p.awaitLocked(ctx, grace, func() bool { return f.stopped })
	if !p.State().Navigating {
		// The answer comes after the news of every request that the page has made.
		_ = Tell(ctx, f.frame, "afterFrame", nil)
	}
	_, _ = p.awaitLocked(ctx, catchUpLimit, func() bool { return !p.state.Navigating })
	p.mu.Lock()
	stopped, begun := f.stopped, f.begun
	f.stopped, f.begun = false, nil
	p.mu.Unlock()
	for _, request := range begun {
		if f.sends(request) {
			_, _ = p.awaitLocked(ctx, catchUpLimit, func() bool { return !p.traffic.awaits(request) })
			stopped = true
		}
	}
	return stopped
}

// awaits reports whether such a request has had neither an answer nor an error.
func (t *traffic) awaits(request driver.Outgoing) bool {
	for _, r := range t.requests {
		if r.Pending() && r.Method == request.Method && r.URL == request.URL {
			return true
		}
	}
	return false
}

// remove ignores failure, which means that the page or its document has gone.
func (f *Fence) remove(ctx context.Context) {
	page := f.frame.page
	_ = Tell(ctx, f.frame, "releaseForm", nil)
	_ = page.driver.SetFence(ctx, nil)
	page.setFence(nil)
}
