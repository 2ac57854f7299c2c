package intent

import (
	"cmp"
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// maxQuoteChars bounds each of the page's messages in a failure.
const maxQuoteChars = 300

func (c *command) submitAndVerify(ctx context.Context, in *wire.SubmitAndVerify) error {
	return c.crossBoundary(ctx, aimAt(in.Aim, resolve.WantSubmit), in.ExpectedState)
}

// crossBoundary clicks once. From then on the outcome is completed, provably
// rejected, or unsettled: no error of any kind passes for "not done".
func (c *command) crossBoundary(ctx context.Context, s seek, wait wire.Wait) error {
	e, err := c.newExpectation(wait)
	if err != nil {
		return err
	}
	e.readSent, e.readAnswers = map[string]verify.Sent{}, map[string]verify.Answer{}
	a := activation{boundary: true, before: func(k control) error { return e.begin(ctx, k, true) }}
	var stop func()
	err = c.supervised(ctx, func() error {
		// A page has one recording, and other commands may use it while this one waits for the owner.
		e.recording, stop = c.Page.Record(ctx)
		err := c.activate(ctx, s, &a)
		if !a.sent {
			stop()
		}
		return err
	})
	if !a.sent {
		return c.conclude(a.control, err)
	}
	defer stop()
	e.values = verify.Distinctive(a.values)
	e.trace.HasValues = len(e.values) > 0
	e.clicked()
	var verdict verify.Verdict
	if err == nil {
		verdict, err = e.awaitVerdict(ctx)
	}
	c.report.Trace, c.report.Expected = e.trace, e.expected()
	return c.conclude(a.control, c.reportVerdict(ctx, e, a.control, verdict, err))
}

// awaitVerdict looks and judges until there is one. A popup that closes is judged on its opener.
func (e *expectation) awaitVerdict(ctx context.Context) (verdict verify.Verdict, err error) {
	look := func(ctx context.Context) (bool, error) {
		began, holds, err := time.Now(), false, e.page.Effects().Blocked
		if err == nil && e.Kind != wire.ConditionNetworkQuiet {
			holds, err = e.proved(ctx)
		}
		if err == nil {
			err = e.observe(ctx, began, holds)
		}
		if err == nil {
			verdict = verify.Judge(e.trace, e.expected(), verify.DefaultDelays)
		}
		return verdict.Outcome != verify.Undecided, err
	}
	decided, err := e.await(ctx, e.page, look)
	if err != nil && e.turnToOpener(ctx) {
		decided, err = e.await(ctx, e.page, look)
	}
	if err == nil && !decided {
		verdict.Outcome = verify.Unmet
	}
	return verdict, err
}

// reportVerdict adds the evidence for how the submit ended, and returns its failure.
func (c *command) reportVerdict(ctx context.Context, e *expectation, clicked control, verdict verify.Verdict, err error) error {
	if e.page != c.Page {
		c.report.Destination = e.page
	}
	if err == nil && verdict.Outcome == verify.Completed {
		e.arrivedAt = cmp.Or(e.arrivedAt, e.page)
		c.arrive(e)
		if verdict.NoRequest {
			c.add(wire.Configuration{Name: "submitRequest", Value: "none: the click sent no request, so only the page changed"})
		}
		if e.Kind == wire.ConditionNetworkQuiet {
			c.add(wire.SubmitSettlement{Outcome: wire.Settled})
			c.addInspectionOf(ctx, e.page)
		}
		return nil
	}
	defer c.addInspectionOf(ctx, e.page)
	switch {
	case err != nil:
	case verdict.Outcome == verify.Failed:
		return c.rejection(e, verdict)
	case verdict.Outcome == verify.Unmet:
		err = e.unproved(ctx)
	default:
		err = wire.Fail(wire.VerificationFailed, "%s", c.explain(verdict))
	}
	cause := *wire.FailureOf(err)
	if verdict.NoRequest && verdict.Outcome == verify.Unmet && cause.Code == wire.WaitConditionTimedOut {
		cause.Message += ", and the click sent no request"
	}
	cause.Message = "clicked " + clicked.Target.String() + ", but " + cause.Message
	if e.Kind != wire.ConditionNetworkQuiet && !e.heldBefore && e.page == c.Page && verify.MayYetSucceed(e.trace, e.expected(), verify.DefaultDelays) {
		c.report.Proof = &e.Condition
	}
	if cause.Code == wire.DialogOpen {
		return cause.AsUnsettled().WithRepair("answer it with dialog, then settle the submit with workflow_recover; do not submit again")
	}
	return cause.AsUnsettled()
}

func (c *command) rejection(e *expectation, verdict verify.Verdict) error {
	issues := append([]wire.ValidationIssue{}, e.issues...)
	for i := range issues {
		issues[i].Validity.Message, _ = c.excerpt(issues[i].Validity.Message, maxMessageChars)
	}
	c.add(wire.SubmitSettlement{Outcome: wire.ValidationRejected}, wire.FormValidation{Issues: issues})
	failure := wire.Fail(wire.VerificationFailed, "the submit was rejected: %s", c.explain(verdict))
	if verdict.SignedOut {
		return failure.WithRepair("%s", errSignedOut.Repair)
	}
	return failure.WithRepair("correct the fields in formValidation, or what the page's text asks for, and only then submit again")
}

// explain puts a verdict's reason and the page's own words into one sentence.
func (c *command) explain(verdict verify.Verdict) string {
	var quotes []string
	for _, quote := range verdict.Quotes {
		quote, _ = c.excerpt(quote, maxQuoteChars)
		quotes = append(quotes, quote)
	}
	return verdict.Sentence(wire.Quote(quotes...))
}

// addInspectionOf shows what a page says, which may be the opener of the command's own.
func (c *command) addInspectionOf(ctx context.Context, page *browser.Page) {
	own := c.Page
	c.Page = page
	c.addInspection(ctx)
	c.Page = own
}
