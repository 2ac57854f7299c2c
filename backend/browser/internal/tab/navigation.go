package tab

import (
	"context"
	"net/http"
	"slices"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Begin notes a frame's navigation by the engine's id for it, which is empty
// while the engine has given none. It replaces one already under way.
func (t *Tab) Begin(frame driver.FrameID, navigation string) {
	t.mu.Lock()
	_, already := t.loading[frame]
	attached := t.index(frame) >= 0
	if attached {
		t.loading[frame] = navigation
	}
	for w := range t.watches {
		w.sawBegin = w.sawBegin || frame == t.main
	}
	t.mu.Unlock()
	if attached && !already {
		t.Emit(driver.NavigationStarted{Frame: frame})
	}
}

// Request emits a request's start.
func (t *Tab) Request(event driver.RequestStarted) {
	if event.Frame == t.main && event.Type == "document" {
		t.mu.Lock()
		t.posting = event.Method == http.MethodPost
		t.mu.Unlock()
	}
	t.Emit(event)
}

// CheckReload refuses a reload that would submit a form again: a driven browser does not ask first.
func (t *Tab) CheckReload() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.posted {
		return nil
	}
	return wire.Fail(wire.InvalidRequest, "this page is the answer to a form, and reloading it would submit the form again").
		WithRepair("read the page as it is, or navigate to an address")
}

// Loading returns the navigation that a frame has under way.
func (t *Tab) Loading(frame driver.FrameID) (navigation string, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	navigation, ok = t.loading[frame]
	return navigation, ok
}

// Commit notes a frame's new URL.
func (t *Tab) Commit(navigation string, event driver.Navigated) {
	if t.turnsAway(navigation, event) {
		return
	}
	t.mu.Lock()
	i := t.index(event.Frame)
	if i >= 0 {
		t.frames[i].URL = event.URL
	}
	if !event.SameDocument {
		delete(t.loading, event.Frame)
		if event.Frame == t.main {
			t.posted, t.posting = t.posting, false
		}
	}
	t.mu.Unlock()
	if i < 0 {
		return
	}
	t.Emit(event)
	var err error
	if event.Failed && event.Frame == t.main {
		err = LoadFailure("the browser shows its error page")
	}
	t.report(navigation, err)
}

// Abort notes that a navigation will bring no document, and why.
func (t *Tab) Abort(frame driver.FrameID, navigation string, reason error) {
	t.mu.Lock()
	current, loading := t.loading[frame]
	loading = loading && current == navigation
	if loading {
		delete(t.loading, frame)
	}
	t.mu.Unlock()
	if loading {
		t.Emit(driver.NavigationAborted{Frame: frame})
	}
	if frame == t.main {
		t.report(navigation, reason)
	}
}

type ending struct {
	navigation string
	err        error
	// settled means that the main frame had nothing further under way.
	settled bool
	// fresh means that a navigation had begun since the watch did.
	fresh bool
}

// Watch collects how navigations end, from before a command starts one.
type Watch struct {
	tab     *Tab
	changed chan struct{}

	// Guarded by the tab's mu.
	sawBegin bool
	endings  []ending
	refusal  error
}

// Watch starts collecting; Stop ends it.
func (t *Tab) Watch() *Watch {
	w := &Watch{tab: t, changed: make(chan struct{}, 1)}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watches[w] = struct{}{}
	return w
}

// Stop releases the watch.
func (w *Watch) Stop() {
	w.tab.mu.Lock()
	defer w.tab.mu.Unlock()
	delete(w.tab.watches, w)
}

// Await returns nil once the navigation has committed, or why it did not. With
// no id, it is the first navigation to end and leave the main frame at rest.
func (w *Watch) Await(ctx context.Context, navigation string) error {
	ctx, cancel := w.tab.WhileOpen(ctx)
	defer cancel()
	for {
		if end, ok := w.find(navigation); ok {
			return end.err
		}
		select {
		case <-w.changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Refusal returns the guard's error, if it stopped the main frame since the watch began.
func (w *Watch) Refusal() error {
	w.tab.mu.Lock()
	defer w.tab.mu.Unlock()
	return w.refusal
}

func (w *Watch) find(navigation string) (ending, bool) {
	w.tab.mu.Lock()
	defer w.tab.mu.Unlock()
	i := slices.IndexFunc(w.endings, func(end ending) bool {
		if navigation == "" {
			return end.settled
		}
		return end.navigation == navigation
	})
	if i < 0 {
		// Firefox may commit a navigation under another id than the one that it answered with.
		i = slices.IndexFunc(w.endings, func(end ending) bool { return end.fresh && end.settled && end.err == nil })
	}
	if i < 0 {
		return ending{}, false
	}
	return w.endings[i], true
}

func (t *Tab) report(navigation string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, loading := t.loading[t.main]
	for w := range t.watches {
		w.endings = append(w.endings, ending{navigation: navigation, err: err, settled: !loading, fresh: w.sawBegin})
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}
