package intent

import (
	"context"
	"time"

	"bobby/backend/verify"
	"bobby/backend/wire"
)

// hadEffect reports whether a request, a navigation or a change of the page followed
// the click. Polls and clocks go on without it, so what keeps recurring is no effect.
func (e *expectation) hadEffect(ctx context.Context) (bool, error) {
	if e.wentElsewhere() {
		return true, nil
	}
	err := e.observe(ctx, time.Now(), false)
	return err == nil && verify.HadEffect(e.trace, e.expected(), verify.DefaultDelays), err
}

// settled reports whether the page has finished what the click set off.
func (e *expectation) settled(ctx context.Context) (bool, error) {
	err := e.observe(ctx, time.Now(), false)
	return err == nil && verify.Settled(e.trace, e.expected(), verify.DefaultDelays), err
}

// noEffect is the failure of a click that did nothing.
func (e *expectation) noEffect(context.Context) *wire.Failure {
	return wire.Fail(wire.VerificationFailed, "the click sent no request, and was followed by no navigation or change of the page beyond what it does by itself").
		WithRepair("check that this is the right control")
}

// expected is the condition as verify sees it.
func (e *expectation) expected() verify.Expectation {
	expected := verify.Expectation{Kind: verify.State, Timeout: verify.Millis(e.timeout.Milliseconds())}
	switch {
	case e.Kind == wire.ConditionNetworkQuiet:
		expected.Kind, expected.MaxInFlight = verify.Quiet, e.MaxInFlight
		expected.Idle = verify.Millis(milliseconds(e.IdleMs, defaultIdle).Milliseconds())
	case e.heldBefore, e.negative():
	case e.readsElements():
		expected.Kind = verify.Content
	case e.Kind == wire.ConditionURL:
		expected.Kind = verify.Address
	}
	return expected
}

func (e *expectation) wentElsewhere() bool {
	return e.page.State().Navigations != e.before.Navigations || len(e.newTabs()) > 0 || len(e.page.Effects().Downloads) > len(e.effects.Downloads)
}
