// Package intent carries out the intents, one to a file. The primitives are in
// primitive, and the steps that both are made of are under steps.
//
// A command completes only when the page, read back, proves it, and an
// activation is dispatched at most once. Nothing here depends on the engine.
package intent

import (
	"context"
	"time"

	"bobby/backend/intent/primitive"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/expect"
	"bobby/backend/wire"
)

// Run carries out a page command. Its input is a pointer to a validated wire type.
func Run(ctx context.Context, env steps.Env, input any) steps.Report {
	c := &steps.Command{Env: env, Input: input, Began: time.Now()}
	work := workOf(c)
	if work == nil {
		return steps.Report{Failure: wire.Fail(wire.Internal, "%T is not a page command", input).WithRepair("report this as a bug")}
	}
	env.Page.ForgetBlocked()
	c.Report.Failure = wire.FailureOf(work(ctx))
	if c.Report.Failure == nil {
		c.Report.Failure = wire.FailureOf(c.AwaitDownloads(ctx))
	}
	c.ReportEffects(ctx, env.Page)
	return c.Report
}

// bind returns the handler's work if the input is of the handler's type, else nil.
func bind[In any](c *steps.Command, handler func(context.Context, *steps.Command, *In) error) func(context.Context) error {
	typed, ok := c.Input.(*In)
	if !ok {
		return nil
	}
	return func(ctx context.Context) error { return handler(ctx, c, typed) }
}

// workOf is nil for an input that is no page command.
func workOf(c *steps.Command) func(context.Context) error {
	for _, work := range []func(context.Context) error{
		bind(c, locate), bind(c, fill), bind(c, completeForm), bind(c, submitAndVerify),
		bind(c, waitForState), bind(c, follow), bind(c, dismissObstruction), bind(c, extract),
		bind(c, extractRows), bind(c, extractStructured), bind(c, detectChallenge), bind(c, solveChallenge),

		bind(c, primitive.Navigate), bind(c, expect.Wait), bind(c, primitive.AnswerDialog),
		bind(c, primitive.Click), bind(c, primitive.Hover), bind(c, primitive.Scroll), bind(c, primitive.Drag),
		bind(c, primitive.TypeText), bind(c, primitive.PressKey), bind(c, primitive.UploadFiles),
		bind(c, primitive.Observe), bind(c, primitive.AccessibilitySnapshot), bind(c, primitive.FormSnapshot),
		bind(c, primitive.Inspect), bind(c, primitive.Screenshot), bind(c, primitive.SavePDF),
		bind(c, primitive.ConsoleLog), bind(c, primitive.NetworkLog), bind(c, primitive.EvaluateJavaScript),
	} {
		if work != nil {
			return work
		}
	}
	return nil
}
