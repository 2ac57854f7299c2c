package expect

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/view"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// NoteView comes before a click on k, so that the controls which come or go can count as its effect.
func (e *Expectation) NoteView(ctx context.Context, k control.Control) error {
	_, err := browser.AskShown[any](ctx, e.Page, "noteView", k.Element.Args("expectsAddress", e.Kind == wire.ConditionURL))
	e.viewNoted = err == nil
	return err
}

// HadEffect reports whether a request, a navigation or a change of the page followed
// the click. Polls and clocks go on without it, so what keeps recurring is no effect.
func (e *Expectation) HadEffect(ctx context.Context) (bool, error) {
	if e.wentElsewhere() {
		return true, nil
	}
	if err := e.observe(ctx, time.Now(), false); err != nil {
		return false, err
	}
	return verify.HadEffect(e.trace, e.expected(), verify.DefaultDelays) || e.viewNoted && view.ChangesIn(ctx, e.Page).Acted, nil
}

// Settled reports whether the page has finished what the click set off.
func (e *Expectation) Settled(ctx context.Context) (bool, error) {
	err := e.observe(ctx, time.Now(), false)
	return err == nil && verify.Settled(e.trace, e.expected(), verify.DefaultDelays), err
}

// NoEffect is the failure of a click that did nothing.
func (e *Expectation) NoEffect(context.Context) *wire.Failure {
	return wire.Fail(wire.VerificationFailed, "the click sent no request, and was followed by no navigation or change of the page beyond what it does by itself").
		WithRepair("check that this is the right control")
}

// expected is the condition as verify sees it.
func (e *Expectation) expected() verify.Expectation {
	expected := verify.Expectation{Kind: verify.State, Timeout: verify.Millis(e.Timeout.Milliseconds())}
	switch {
	case e.Kind == wire.ConditionNetworkQuiet:
		expected.Kind, expected.MaxInFlight = verify.Quiet, e.MaxInFlight
		expected.Idle = verify.Millis(steps.Milliseconds(e.IdleMs, defaultIdle).Milliseconds())
	case e.HeldBefore, e.Negative():
	case e.ReadsElements():
		expected.Kind = verify.Content
	case e.Kind == wire.ConditionURL:
		expected.Kind = verify.Address
	}
	return expected
}

func (e *Expectation) wentElsewhere() bool {
	return e.Page.State().Navigations != e.Before.Navigations || len(e.NewTabs()) > 0 || len(e.Page.Effects().Downloads) > len(e.effects.Downloads)
}
