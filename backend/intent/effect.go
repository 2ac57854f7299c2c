package intent

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

const (
	// A request this soon after the click is taken for its doing.
	promptSpan = 50 * time.Millisecond
	// standingTime outlasts the tick of a clock, and an app's pause between "Saving" and its request.
	standingTime = 1200 * time.Millisecond
)

// hadEffect reports whether a request, a navigation or a change of the page followed
// the click. Polls and clocks go on without it, so what keeps recurring is no effect.
func (e *expectation) hadEffect(ctx context.Context) (bool, error) {
	standing := min(standingTime, e.timeout/3)
	all := e.page.Requests(0)
	if e.wentElsewhere() || slices.ContainsFunc(e.traffic(), func(r browser.Request) bool {
		if r.Started.Sub(e.since) < promptSpan {
			return r.Main || seriesLength(r, all) <= 2
		}
		return r.Main || time.Since(r.Started) > standing && seriesLength(r, all) == 1
	}) {
		return true, nil
	}
	after, err := e.aftermath(ctx)
	return after.ChangeStoodMs > float64(standing.Milliseconds()), err
}

// settled reports whether the page has finished what the click set off.
func (e *expectation) settled(context.Context) (bool, error) {
	const still = 300 * time.Millisecond
	return e.page.State().Loaded() && e.page.QuietFor(wire.Condition{IgnoreLongLived: true}, e.since) >= still, nil
}

// noEffect is the failure of a click that did nothing.
func (e *expectation) noEffect(context.Context) *wire.Failure {
	return wire.Fail(wire.VerificationFailed, "the click sent no request, and was followed by no navigation or change of the page beyond what it does by itself").
		WithRepair("check that this is the right control")
}

// seriesLength counts the times that the request's address was asked for, shortly before and after it.
func seriesLength(r browser.Request, all []browser.Request) int {
	const leastPeriod = 150 * time.Millisecond // anything quicker is one burst
	var series []time.Time
	for _, other := range all {
		near := other.Started.Sub(r.Started).Abs() < 2*standingTime
		if near && other.Method == r.Method && withoutQuery(other.URL) == withoutQuery(r.URL) &&
			(len(series) == 0 || other.Started.Sub(series[len(series)-1]) > leastPeriod) {
			series = append(series, other.Started)
		}
	}
	return len(series)
}

func (e *expectation) wentElsewhere() bool {
	return e.page.State().Navigations != e.before.Navigations || len(e.newTabs()) > 0 || len(e.page.Effects().Downloads) > len(e.effects.Downloads)
}

// traffic is the requests after the click that could carry a submission or its answer.
func (e *expectation) traffic() []browser.Request {
	ignoring := e.Condition
	ignoring.IgnoreLongLived = false // a slow submission is still the submission
	return slices.DeleteFunc(e.page.Requests(e.requests), func(r browser.Request) bool {
		return r.Type != "document" && r.Type != "fetch" && r.Type != "xhr" || r.IgnoredBy(ignoring)
	})
}

// aftermath is what the page did after the click, in all its frames.
type aftermath struct {
	// ChangeStoodMs is how long the longest-standing change has stood.
	ChangeStoodMs float64
	// Redrawn means that the part of the page with the control was drawn anew.
	Redrawn bool
	Issues  []wire.ValidationIssue
	// FreshIssues means that at least one issue was raised after the click.
	FreshIssues bool
}

func (e *expectation) aftermath(ctx context.Context) (aftermath, error) {
	replies, err := browser.AskShown[aftermath](ctx, e.page, "readAftermath", nil)
	var all aftermath
	for _, reply := range replies {
		all.ChangeStoodMs = max(all.ChangeStoodMs, reply.Value.ChangeStoodMs)
		all.Redrawn = all.Redrawn || reply.Value.Redrawn
		all.FreshIssues = all.FreshIssues || reply.Value.FreshIssues
		for _, issue := range reply.Value.Issues {
			issue.Target.FramePath = reply.Frame.Path
			all.Issues = append(all.Issues, issue)
		}
	}
	return all, err
}
