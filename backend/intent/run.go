package intent

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// command is one run of an intent or primitive, and gathers its report.
type command struct {
	Env
	input  any
	began  time.Time
	report Report
	// swallowed means that the page never had this command's latest click.
	swallowed bool
	// supervision is of the step that is under way, where there is an Approver.
	supervision *supervision
}

// Run carries out a page command. Its input is a pointer to a validated wire type.
func Run(ctx context.Context, env Env, input any) Report {
	c := &command{Env: env, input: input, began: time.Now()}
	work := c.work()
	if work == nil {
		return Report{Failure: wire.Fail(wire.Internal, "%T is not a page command", input).WithRepair("report this as a bug")}
	}
	env.Page.ForgetBlocked()
	c.report.Failure = wire.FailureOf(work(ctx))
	if c.report.Failure == nil {
		c.report.Failure = wire.FailureOf(c.awaitDownloads(ctx))
	}
	c.reportEffects(ctx, env.Page)
	return c.report
}

// bind returns the handler's work if the input is of the handler's type, else nil.
func bind[In any](input any, handler func(context.Context, *In) error) func(context.Context) error {
	typed, ok := input.(*In)
	if !ok {
		return nil
	}
	return func(ctx context.Context) error { return handler(ctx, typed) }
}

func (c *command) work() func(context.Context) error {
	in := c.input
	for _, work := range []func(context.Context) error{
		bind(in, c.locate), bind(in, c.fill), bind(in, c.completeForm), bind(in, c.submitAndVerify),
		bind(in, c.waitForState), bind(in, c.follow), bind(in, c.dismissObstruction), bind(in, c.extract),
		bind(in, c.extractRows), bind(in, c.extractStructured), bind(in, c.detectChallenge), bind(in, c.solveChallenge),

		bind(in, c.navigate), bind(in, c.waitFor), bind(in, c.answerDialog),
		bind(in, c.click), bind(in, c.hover), bind(in, c.scroll), bind(in, c.drag),
		bind(in, c.typeText), bind(in, c.pressKey), bind(in, c.uploadFiles),
		bind(in, c.observe), bind(in, c.accessibilitySnapshot), bind(in, c.formSnapshot),
		bind(in, c.inspect), bind(in, c.screenshot), bind(in, c.savePDF),
		bind(in, c.consoleLog), bind(in, c.networkLog), bind(in, c.evaluateJavaScript),
	} {
		if work != nil {
			return work
		}
	}
	return nil
}

// add puts evidence into the report.
func (c *command) add(evidence ...wire.Evidence) {
	c.report.Evidence = append(c.report.Evidence, evidence...)
}

// reportEffects adds the dialogs, popups and downloads that the page raised.
func (c *command) reportEffects(ctx context.Context, page *browser.Page) {
	effects := page.TakeEffects(ctx)
	for _, dialog := range effects.Dialogs {
		dialog.Message, _ = c.excerpt(dialog.Message, maxMessageChars)
		c.add(dialog)
	}
	for _, download := range effects.Downloads {
		c.add(download.Report(c.Host.MayDownload()))
	}
	for _, popup := range effects.Popups {
		c.add(wire.Popup{PageID: popup.ID(), URL: popup.URL()})
		c.reportEffects(ctx, popup)
	}
}

const maxMessageChars = 1024

// excerpt is the start of page text. Secrets go first, so that a cut can't split one.
func (c *command) excerpt(text string, chars int) (excerpt string, cut bool) {
	text = c.Host.Scrub(text)
	for offset := range text {
		if chars--; chars < 0 {
			return text[:offset], true
		}
	}
	return text, false
}

// valueOr is an optional field's value, or its default.
func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// milliseconds is an optional timeoutMs, or its default.
func milliseconds(ms *int, fallback time.Duration) time.Duration {
	return time.Duration(valueOr(ms, int(fallback.Milliseconds()))) * time.Millisecond
}
