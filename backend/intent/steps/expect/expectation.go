package expect

import (
	"context"
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/submits"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// parsingGrace is how long a new document is left to parse, since a look at half of it lays it out twice.
const parsingGrace = 100 * time.Millisecond

// Expectation is a condition that a click should bring about. What already held
// before the click proves nothing: the proof must rest on something after it.
type Expectation struct {
	*condition
	tracer
	startingState
	// opener is how things stood on the page that opened this one. If this one
	// closes, the opener takes its place, and popup is how things stood on it.
	opener, popup *startingState
	viewNoted     bool

	// ArrivedAt is the page on which the condition was proved: this one or a new tab.
	ArrivedAt *browser.Page
}

// startingState is how things stood on a page just before the click.
type startingState struct {
	Page *browser.Page

	Before   browser.State
	requests uint64
	effects  browser.Effects
	// stale means that the condition has held without a break since before the click.
	stale      bool
	HeldBefore bool
	roots      loading.ClosedRoots
}

// New prepares the expectation of a click that is yet to come.
func New(c *steps.Command, wait wire.Wait) (*Expectation, error) {
	k, err := newCondition(c, wait)
	return &Expectation{condition: k, startingState: startingState{Page: c.Page, roots: loading.ClosedRoots{Page: c.Page}}}, err
}

// Begin notes how things stand just before the click on k. One that submits is
// refused if the page has undone a fill since it was read back.
func (e *Expectation) Begin(ctx context.Context, k control.Control, isSubmit bool) error {
	// A page that is already leaving would have its next document taken for the click's doing.
	if e.Page.State().Navigating {
		return browser.ErrStale
	}
	var submit *submits.Control
	if isSubmit {
		submit = new(control.At(e.Page, k.Target))
	}
	e.began = time.Now()
	replies, err := browser.AskShown[shownBefore](ctx, e.Page, "beforeClick", k.Element.Args("submit", submit))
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
		e.noteShownBefore(k, replies)
		e.watchOpener(ctx, submit)
	}
	e.startingState, err = e.startingStateOf(ctx, e.Page)
	return err
}

func (e *Expectation) startingStateOf(ctx context.Context, page *browser.Page) (o startingState, err error) {
	if e.Kind != wire.ConditionNetworkQuiet {
		o.HeldBefore, err = e.holds(ctx, page, false)
	}
	o.Page, o.roots, o.stale = page, loading.ClosedRoots{Page: page}, o.HeldBefore || e.Kind == wire.ConditionDocument
	o.Before, o.requests, o.effects = page.State(), page.RequestCount(), page.Effects()
	return o, err
}

// watchOpener gets ready for a popup that closes once it has been submitted. An opener that cannot be read proves nothing.
func (e *Expectation) watchOpener(ctx context.Context, submit *submits.Control) {
	opener := e.Page.Opener()
	if e.opener = nil; opener == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, click.SwallowLimit)
	defer cancel()
	said, err := browser.Ask[shownBefore](ctx, opener.Main(), "beforeClick", browser.Args{"submit": submit})
	if err != nil {
		return
	}
	if o, err := e.startingStateOf(ctx, opener); err == nil {
		e.opener, e.saidBefore = &o, append(e.saidBefore, said)
	}
}

// turnToOpener reports whether the page was a popup that has closed, and if so moves on to its opener.
func (e *Expectation) turnToOpener(ctx context.Context) bool {
	if e.opener == nil {
		return false
	}
	// A call fails a moment before the page is known to have closed.
	select {
	case <-e.Page.Done():
	case <-time.After(parsingGrace):
		return false
	case <-ctx.Done():
		return false
	}
	e.popup, e.startingState, e.opener, e.ArrivedAt = new(e.startingState), *e.opener, nil, nil
	return true
}

// Clicked starts the clocks.
func (e *Expectation) Clicked() {
	e.since = time.Now()
	e.trace.Clicked = e.millis(e.since)
	e.roots.Next = e.since.Add(loading.RevealDelay)
}

// NewDocument reports whether the page has loaded another document since the click.
func (e *Expectation) NewDocument() bool { return e.Page.State().Documents != e.Before.Documents }

// NewTabs are the tabs that the page has opened since the click.
func (e *Expectation) NewTabs() []*browser.Page {
	return slices.DeleteFunc(e.Page.Effects().Popups, func(popup *browser.Page) bool { return slices.Contains(e.effects.Popups, popup) })
}

// Proved reports whether the condition holds by something that followed the click.
func (e *Expectation) Proved(ctx context.Context) (bool, error) {
	for _, page := range append(e.NewTabs(), e.Page) {
		if blocked := page.Effects().Blocked; blocked != nil {
			return false, blocked
		}
		var proved bool
		var err error
		if page == e.Page {
			proved, err = e.provedHere(ctx)
		} else if page.URL() != driver.BlankURL && page.State().Loaded() && !e.Negative() {
			// A tab that closes or asks something is simply not the destination.
			proved, _ = e.holds(ctx, page, false)
		}
		if proved || err != nil {
			e.ArrivedAt = page
			return proved, err
		}
	}
	return false, nil
}

func (e *Expectation) provedHere(ctx context.Context) (bool, error) {
	// In the old document, a closed root found only now could hold what was there all along.
	if e.ReadsElements() && e.NewDocument() {
		if state := e.Page.State(); state.Parsing && time.Since(state.Arrived) < parsingGrace {
			return false, nil
		}
		e.roots.RevealWhenDue(ctx)
	}
	state := e.Page.State()
	holds, err := e.holds(ctx, e.Page, false)
	if err != nil || !holds {
		// Only a look at a whole document shows that the condition has lapsed.
		lapsed := err == nil && state.Loaded() && e.Page.State().Loaded() && e.ReadsElements()
		e.stale = e.stale && !lapsed
		return false, err
	}
	switch {
	case e.Kind == wire.ConditionNetworkQuiet:
		return e.HadEffect(ctx)
	case !e.stale || state.Documents != e.Before.Documents:
		return true, nil
	case e.ReadsElements():
		return e.wasWrittenAgain(ctx)
	default:
		return state.Navigations != e.Before.Navigations && !state.Navigating, nil
	}
}

// wasWrittenAgain reports whether the page has said anew what it said before the click.
func (e *Expectation) wasWrittenAgain(ctx context.Context) (bool, error) {
	fresh, err := e.holds(ctx, e.Page, true)
	if !fresh || err != nil || e.wentElsewhere() || slices.ContainsFunc(e.tracedRequests(), func(r verify.Request) bool { return r.At >= 0 && r.IsCall() }) {
		return fresh, err
	}
	// An app that draws its whole view again repeats everything, whatever came of the click.
	replies, err := browser.AskShown[aftermath](ctx, e.Page, "readAftermath", browser.Args{})
	return !slices.ContainsFunc(replies, func(reply browser.Reply[aftermath]) bool { return reply.Value.Redrawn }), err
}

// Unproved says why the time ran out.
func (e *Expectation) Unproved(ctx context.Context) *wire.Failure {
	if e.stale && e.HeldBefore {
		return wire.Fail(wire.VerificationFailed, "the expected state already held before the click, and nothing after it confirmed it").
			WithRepair("expect something that only success shows")
	}
	if e.Kind == wire.ConditionNetworkQuiet {
		if effect, err := e.HadEffect(ctx); err == nil && !effect {
			return e.NoEffect(ctx)
		}
	}
	return e.unmet()
}

// ErrorPage is the failure for a destination that is the browser's or the server's error page.
func ErrorPage(page *browser.Page) error {
	switch state := page.State(); {
	case state.ErrorPage:
		return browser.ErrUnreachable
	case state.HTTPStatus >= http.StatusBadRequest:
		return wire.Fail(wire.NavigationFailed, "the server answered %d", state.HTTPStatus).WithRepair("read the page with inspect")
	default:
		return nil
	}
}

// Arrive reports a proved expectation.
func Arrive(c *steps.Command, e *Expectation) {
	c.Add(wire.ConditionMet{Condition: e.Kind})
	if e.ArrivedAt != c.Page {
		c.Report.Destination = e.ArrivedAt
	}
}
