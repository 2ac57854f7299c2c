package intent

import (
	"context"
	"time"

	"bobby/backend/browser"
)

// tourPace is how long each part of the page gets to appear once it is in view.
const tourPace = 200 * time.Millisecond

// tour scrolls, as a person would, to the parts of a page that appear only in view.
// It is a courtesy: if the page will not answer, the search says so.
type tour struct {
	page        *browser.Page
	next        time.Time
	moved, over bool
}

func newTour(page *browser.Page) *tour { return &tour{page: page, next: time.Now().Add(tourPace)} }

func (t *tour) advance(ctx context.Context) {
	if t.over || time.Now().Before(t.next) {
		return
	}
	moved, _ := browser.Ask[bool](ctx, t.page.Main(), "visitDormant", browser.Args{"first": !t.moved})
	t.next, t.moved, t.over = time.Now().Add(tourPace), t.moved || moved, !moved
}

// turnBack puts the page's scroll position back.
func (t *tour) turnBack(ctx context.Context) {
	if t.moved {
		_ = browser.Tell(ctx, t.page.Main(), "endTour", nil)
	}
}
