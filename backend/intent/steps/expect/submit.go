package expect

import (
	"cmp"
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/activate"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/read"
	"bobby/backend/intent/steps/view"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// maxQuoteChars bounds each of the page's messages in a failure.
const maxQuoteChars = 300

// Submit clicks once. From then on the outcome is completed, provably
// rejected, or unsettled: no error of any kind passes for "not done".
func Submit(ctx context.Context, c *steps.Command, s control.Seek, wait wire.Wait) error {
	e, err := New(c, wait)
	if err != nil {
		return err
	}
	e.readSent, e.readAnswers = map[string]verify.Sent{}, map[string]verify.Answer{}
	a := activate.Activation{Boundary: true, Before: func(k control.Control) error { return e.Begin(ctx, k, true) }}
	var stop func()
	err = approval.Supervise(ctx, c, func() error {
		// A page has one recording, and other commands may use it while this one waits for the owner.
		e.recording, stop = c.Page.Record(ctx)
		err := activate.Once(ctx, c, s, &a)
		if !a.Sent {
			stop()
		}
		return err
	})
	if !a.Sent {
		return control.Conclude(c, a.Control, err)
	}
	defer stop()
	e.values = verify.Distinctive(a.Values)
	e.trace.HasValues = len(e.values) > 0
	e.Clicked()
	var verdict verify.Verdict
	if err == nil {
		verdict, err = e.awaitVerdict(ctx)
	}
	c.Report.Trace, c.Report.Expected = e.trace, e.expected()
	return control.Conclude(c, a.Control, reportVerdict(ctx, c, e, a.Control, verdict, err))
}

// awaitVerdict looks and judges until there is one. A popup that closes is judged on its opener.
func (e *Expectation) awaitVerdict(ctx context.Context) (verdict verify.Verdict, err error) {
	look := func(ctx context.Context) (bool, error) {
		began, holds, err := time.Now(), false, e.Page.Effects().Blocked
		if err == nil && e.Kind != wire.ConditionNetworkQuiet {
			holds, err = e.Proved(ctx)
		}
		if err == nil {
			err = e.observe(ctx, began, holds)
		}
		if err == nil {
			verdict = verify.Judge(e.trace, e.expected(), verify.DefaultDelays)
		}
		return verdict.Outcome != verify.Undecided, err
	}
	decided, err := e.Await(ctx, e.Page, look)
	if err != nil && e.turnToOpener(ctx) {
		decided, err = e.Await(ctx, e.Page, look)
	}
	if err == nil && !decided {
		verdict.Outcome = verify.Unmet
	}
	return verdict, err
}

// reportVerdict adds the evidence for how the submit ended, and returns its failure.
func reportVerdict(ctx context.Context, c *steps.Command, e *Expectation, clicked control.Control, verdict verify.Verdict, err error) error {
	if e.Page != c.Page {
		c.Report.Destination = e.Page
	}
	if err == nil && verdict.Outcome == verify.Completed {
		e.ArrivedAt = cmp.Or(e.ArrivedAt, e.Page)
		Arrive(c, e)
		if verdict.NoRequest {
			c.Add(wire.Configuration{Name: "submitRequest", Value: "none: the click sent no request, so only the page changed"})
		}
		if e.Kind == wire.ConditionNetworkQuiet {
			c.Add(wire.SubmitSettlement{Outcome: wire.Settled})
			addInspectionOf(ctx, c, e.Page)
		}
		return nil
	}
	defer addInspectionOf(ctx, c, e.Page)
	switch {
	case err != nil:
	case verdict.Outcome == verify.Failed:
		return rejection(c, e, verdict)
	case verdict.Outcome == verify.Unmet:
		err = e.Unproved(ctx)
	default:
		err = wire.Fail(wire.VerificationFailed, "%s", explain(c, verdict))
	}
	cause := *wire.FailureOf(err)
	if verdict.NoRequest && verdict.Outcome == verify.Unmet && cause.Code == wire.WaitConditionTimedOut {
		cause.Message += ", and the click sent no request"
	}
	cause.Message = "clicked " + clicked.Target.String() + ", but " + cause.Message
	if e.Kind != wire.ConditionNetworkQuiet && !e.HeldBefore && e.Page == c.Page && verify.MayYetSucceed(e.trace, e.expected(), verify.DefaultDelays) {
		c.Report.Proof = &e.Condition
	}
	if cause.Code == wire.DialogOpen {
		return cause.AsUnsettled().WithRepair("answer it with dialog, then settle the submit with workflow_recover; do not submit again")
	}
	return cause.AsUnsettled()
}

func rejection(c *steps.Command, e *Expectation, verdict verify.Verdict) error {
	issues := append([]wire.ValidationIssue{}, e.issues...)
	for i := range issues {
		issues[i].Validity.Message, _ = c.Excerpt(issues[i].Validity.Message, steps.MaxMessageChars)
	}
	c.Add(wire.SubmitSettlement{Outcome: wire.ValidationRejected}, wire.FormValidation{Issues: issues})
	failure := wire.Fail(wire.VerificationFailed, "the submit was rejected: %s", explain(c, verdict))
	if verdict.SignedOut {
		return failure.WithRepair("%s", view.ErrSignedOut.Repair)
	}
	return failure.WithRepair("correct the fields in formValidation, or what the page's text asks for, and only then submit again")
}

// explain puts a verdict's reason and the page's own words into one sentence.
func explain(c *steps.Command, verdict verify.Verdict) string {
	var quotes []string
	for _, quote := range verdict.Quotes {
		quote, _ = c.Excerpt(quote, maxQuoteChars)
		quotes = append(quotes, quote)
	}
	return verdict.Sentence(wire.Quote(quotes...))
}

// addInspectionOf shows what a page says, which may be the opener of the command's own.
func addInspectionOf(ctx context.Context, c *steps.Command, page *browser.Page) {
	own := c.Page
	c.Page = page
	addInspection(ctx, c)
	c.Page = own
}

// A submit's own inspection is kept short, and never holds its outcome up for long.
const (
	submitInspectChars = 1000
	submitInspectLimit = 2 * time.Second
)

// addInspection shows what the page says after a submit, if it can still be read.
func addInspection(ctx context.Context, c *steps.Command) {
	ctx, cancel := context.WithTimeout(ctx, submitInspectLimit)
	defer cancel()
	if c.Page.State().Navigating {
		return
	}
	if inspection, err := read.Text(ctx, c, wire.Pick{}, true); err == nil {
		inspection.Text, inspection.Truncated = c.Excerpt(inspection.Text, submitInspectChars)
		c.Add(inspection)
	}
}
