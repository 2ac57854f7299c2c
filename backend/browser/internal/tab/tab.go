// Package tab keeps the books that every driver needs for a page: its frames,
// its events, and how its navigations ended.
//
// Events reach the listener in order, and Closed is the last. A Tab is safe for
// concurrent use.
package tab

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"bobby/backend/browser/driver"
)

// maxBacklog bounds the events kept for a page that nobody listens to yet.
const maxBacklog = 4096

// Tab is the engine-neutral half of a driver.Page.
type Tab struct {
	Logins Logins
	// requested is the document that the main frame last asked for.
	requested atomic.Pointer[string]

	main  driver.FrameID
	guard Guard
	life  context.Context
	end   context.CancelCauseFunc

	delivery sync.Mutex
	listener func(driver.Event)
	backlog  []driver.Event

	mu      sync.Mutex
	frames  []driver.Frame
	fence   driver.Fence
	loading map[driver.FrameID]string // the navigation that each frame has under way
	watches map[*Watch]struct{}
	// posting and posted mean that the main frame's next, and its present, document answers a POST.
	posting, posted bool
}

// New returns a tab that shows about:blank.
func New(main driver.FrameID, guard Guard) *Tab {
	life, end := context.WithCancelCause(context.Background())
	return &Tab{
		main: main, guard: guard, life: life, end: end,
		frames:  []driver.Frame{{ID: main, URL: driver.BlankURL}},
		loading: map[driver.FrameID]string{},
		watches: map[*Watch]struct{}{},
	}
}

// Main is the main frame.
func (t *Tab) Main() driver.FrameID { return t.main }

// Listen implements driver.Page.
func (t *Tab) Listen(listener func(driver.Event)) {
	t.delivery.Lock()
	defer t.delivery.Unlock()
	t.listener = listener
	for _, event := range t.backlog {
		listener(event)
	}
	t.backlog = nil
}

// Emit delivers an event, unless the tab has closed.
func (t *Tab) Emit(event driver.Event) {
	t.delivery.Lock()
	defer t.delivery.Unlock()
	if t.IsClosed() {
		return
	}
	_, last := event.(driver.Closed)
	if t.listener != nil {
		t.listener(event)
	} else if last || len(t.backlog) < maxBacklog {
		t.backlog = append(t.backlog, event)
	}
	if last {
		t.end(driver.ErrClosed)
	}
}

// IsClosed reports whether Closed was emitted.
func (t *Tab) IsClosed() bool { return t.life.Err() != nil }

// WhileOpen returns a context that also ends when the tab closes, with the cause driver.ErrClosed.
func (t *Tab) WhileOpen(ctx context.Context) (context.Context, context.CancelFunc) {
	return Within(ctx, t.life)
}

// Within returns a context that also ends when life does, with life's cause.
func Within(ctx, life context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(life, func() { cancel(context.Cause(life)) })
	if life.Err() != nil {
		cancel(context.Cause(life))
	}
	return ctx, func() { stop(); cancel(nil) }
}

// Frames implements driver.Page.
func (t *Tab) Frames() []driver.Frame {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.frames)
}

// Frame returns an attached frame.
func (t *Tab) Frame(id driver.FrameID) (driver.Frame, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := t.index(id); i >= 0 {
		return t.frames[i], true
	}
	return driver.Frame{}, false
}

// Attach adds a frame under a known parent, unless it is there already.
func (t *Tab) Attach(id, parent driver.FrameID) {
	t.mu.Lock()
	fresh := t.index(id) < 0 && t.index(parent) >= 0
	if fresh {
		t.frames = append(t.frames, driver.Frame{ID: id, Parent: parent, URL: driver.BlankURL})
	}
	t.mu.Unlock()
	if fresh {
		t.Emit(driver.FramesChanged{})
	}
}

// Detach removes a frame and its descendants, and returns them.
func (t *Tab) Detach(id driver.FrameID) []driver.FrameID {
	return t.remove(func(frame driver.Frame) bool { return frame.ID == id && id != t.main })
}

// DetachChildren removes a frame's descendants, and returns them.
func (t *Tab) DetachChildren(id driver.FrameID) []driver.FrameID {
	return t.remove(func(frame driver.Frame) bool { return frame.Parent == id })
}

func (t *Tab) remove(isRoot func(driver.Frame) bool) []driver.FrameID {
	var removed []driver.FrameID
	t.mu.Lock()
	t.frames = slices.DeleteFunc(t.frames, func(frame driver.Frame) bool {
		gone := isRoot(frame) || slices.Contains(removed, frame.Parent)
		if gone {
			removed = append(removed, frame.ID)
		}
		return gone
	})
	t.mu.Unlock()
	for _, id := range removed {
		if navigation, loading := t.Loading(id); loading {
			t.Abort(id, navigation, ErrAbandoned)
		}
	}
	if len(removed) > 0 {
		t.Emit(driver.FramesChanged{})
	}
	return removed
}

func (t *Tab) index(id driver.FrameID) int {
	return slices.IndexFunc(t.frames, func(frame driver.Frame) bool { return frame.ID == id })
}
