package intent

import (
	"context"
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/submits"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// parsingGrace is how long a new document is left to parse, since a look at half of it lays it out twice.
const parsingGrace = 100 * time.Millisecond

// expectation is a condition that a click should bring about. What already held
// before the click proves nothing: the proof must rest on something after it.
type expectation struct {
	*condition
	tracer
	outset
	// opener is how things stood on the page that opened this one. If this one
	// closes, the opener takes its place, and popup is how things stood on it.
	opener, popup *outset

	// arrivedAt is the page on which the condition was proved: this one or a new tab.
	arrivedAt *browser.Page
}

// outset is how things stood on a page just before the click.
type outset struct {
	page *browser.Page

	before   browser.State
	requests uint64
	effects  browser.Effects
	// stale means that the condition has held without a break since before the click.
	stale      bool
	heldBefore bool
	roots      closedRoots
}

func (c *command) newExpectation(wait wire.Wait) (*expectation, error) {
	k, err := c.newCondition(wait)
	return &expectation{condition: k, outset: outset{page: c.Page, roots: closedRoots{page: c.Page}}}, err
}

// begin notes how things stand just before the click on k. One that submits is
// refused if the page has undone a fill since it was read back.
func (e *expectation) begin(ctx context.Context, k control, isSubmit bool) error {
	// A page that is already leaving would have its next document taken for the click's doing.
	if e.page.State().Navigating {
		return browser.ErrStale
	}
	var submit *submits.Control
	if isSubmit {
		submit = new(controlAt(e.page, k.Target))
	}
	e.began = time.Now()
	replies, err := browser.AskShown[prelude](ctx, e.page, "beforeClick", k.element.Args("submit", submit))
	if err != nil {
		return err
	}
	for _, reply := range replies {
		if undone := reply.Value.Undone; undone != nil {
			undone.FramePath = reply.Frame.Path
			return wire.Fail(wire.VerificationFailed, "%s has gone back to its old text since it was filled, so nothing was clicked", undone).
				WithRepair("fill it again or, if that is as it should be, submit again")
		}
	}
	if isSubmit {
		e.notePrelude(k, replies)
		e.watchOpener(ctx, submit)
	}
	e.outset, err = e.outsetOn(ctx, e.page)
	return err
}

func (e *expectation) outsetOn(ctx context.Context, page *browser.Page) (o outset, err error) {
	if e.Kind != wire.ConditionNetworkQuiet {
		o.heldBefore, err = e.holds(ctx, page, false)
	}
	o.page, o.roots, o.stale = page, closedRoots{page: page}, o.heldBefore || e.Kind == wire.ConditionDocument
	o.before, o.requests, o.effects = page.State(), page.RequestCount(), page.Effects()
	return o, err
}

// watchOpener gets ready for a popup that closes once it has been submitted. An opener that cannot be read proves nothing.
func (e *expectation) watchOpener(ctx context.Context, submit *submits.Control) {
	opener := e.page.Opener()
	if e.opener = nil; opener == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, swallowLimit)
	defer cancel()
	said, err := browser.Ask[prelude](ctx, opener.Main(), "beforeClick", browser.Args{"submit": submit})
	if err != nil {
		return
	}
	if o, err := e.outsetOn(ctx, opener); err == nil {
		e.opener, e.saidBefore = &o, append(e.saidBefore, said)
	}
}

// turnToOpener reports whether the page was a popup that has closed, and if so moves on to its opener.
func (e *expectation) turnToOpener(ctx context.Context) bool {
	if e.opener == nil {
		return false
	}
	// A call fails a moment before the page is known to have closed.
	select {
	case <-e.page.Done():
	case <-time.After(parsingGrace):
		return false
	case <-ctx.Done():
		return false
	}
	e.popup, e.outset, e.opener, e.arrivedAt = new(e.outset), *e.opener, nil, nil
	return true
}

// clicked starts the clocks.
func (e *expectation) clicked() {
	e.since = time.Now()
	e.trace.Clicked = e.millis(e.since)
	e.roots.next = e.since.Add(revealDelay)
}

func (e *expectation) newDocument() bool { return e.page.State().Documents != e.before.Documents }

func (e *expectation) newTabs() []*browser.Page {
	return slices.DeleteFunc(e.page.Effects().Popups, func(popup *browser.Page) bool { return slices.Contains(e.effects.Popups, popup) })
}

// proved reports whether the condition holds by something that followed the click.
func (e *expectation) proved(ctx context.Context) (bool, error) {
	for _, page := range append(e.newTabs(), e.page) {
		if blocked := page.Effects().Blocked; blocked != nil {
			return false, blocked
		}
		var proved bool
		var err error
		if page == e.page {
			proved, err = e.provedHere(ctx)
		} else if page.URL() != driver.BlankURL && page.State().Loaded() && !e.negative() {
			// A tab that closes or asks something is simply not the destination.
			proved, _ = e.holds(ctx, page, false)
		}
		if proved || err != nil {
			e.arrivedAt = page
			return proved, err
		}
	}
	return false, nil
}

func (e *expectation) provedHere(ctx context.Context) (bool, error) {
	// In the old document, a closed root found only now could hold what was there all along.
	if e.readsElements() && e.newDocument() {
		if state := e.page.State(); state.Parsing && time.Since(state.Arrived) < parsingGrace {
			return false, nil
		}
		e.roots.revealWhenDue(ctx)
	}
	state := e.page.State()
	holds, err := e.holds(ctx, e.page, false)
	if err != nil || !holds {
		// Only a look at a whole document shows that the condition has lapsed.
		lapsed := err == nil && state.Loaded() && e.page.State().Loaded() && e.readsElements()
		e.stale = e.stale && !lapsed
		return false, err
	}
	switch {
	case e.Kind == wire.ConditionNetworkQuiet:
		return e.hadEffect(ctx)
	case !e.stale || state.Documents != e.before.Documents:
		return true, nil
	case e.readsElements():
		return e.wasWrittenAgain(ctx)
	default:
		return state.Navigations != e.before.Navigations && !state.Navigating, nil
	}
}

// wasWrittenAgain reports whether the page has said anew what it said before the click.
func (e *expectation) wasWrittenAgain(ctx context.Context) (bool, error) {
	fresh, err := e.holds(ctx, e.page, true)
	if !fresh || err != nil || e.wentElsewhere() || slices.ContainsFunc(e.tracedRequests(), func(r verify.Request) bool { return r.At >= 0 && r.IsCall() }) {
		return fresh, err
	}
	// An app that draws its whole view again repeats everything, whatever came of the click.
	replies, err := browser.AskShown[aftermath](ctx, e.page, "readAftermath", browser.Args{})
	return !slices.ContainsFunc(replies, func(reply browser.Reply[aftermath]) bool { return reply.Value.Redrawn }), err
}

// unproved says why the time ran out.
func (e *expectation) unproved(ctx context.Context) *wire.Failure {
	if e.stale && e.heldBefore {
		return wire.Fail(wire.VerificationFailed, "the expected state already held before the click, and nothing after it confirmed it").
			WithRepair("expect something that only success shows")
	}
	if e.Kind == wire.ConditionNetworkQuiet {
		if effect, err := e.hadEffect(ctx); err == nil && !effect {
			return e.noEffect(ctx)
		}
	}
	return e.unmet()
}

// errorPage is the failure for a destination that is the browser's or the server's error page.
func errorPage(page *browser.Page) error {
	switch state := page.State(); {
	case state.ErrorPage:
		return browser.ErrUnreachable
	case state.HTTPStatus >= http.StatusBadRequest:
		return wire.Fail(wire.NavigationFailed, "the server answered %d", state.HTTPStatus).WithRepair("read the page with inspect")
	default:
		return nil
	}
}

// arrive reports a proved expectation.
func (c *command) arrive(e *expectation) {
	c.add(wire.ConditionMet{Condition: e.Kind})
	if e.arrivedAt != c.Page {
		c.report.Destination = e.arrivedAt
	}
}
