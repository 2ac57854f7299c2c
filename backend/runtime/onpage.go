package runtime

import (
	"context"
	"slices"
	"time"

	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/view"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// runOnPage runs a command that needs its page to itself.
func (c *command) runOnPage(ctx context.Context) (wire.Outcome, error) {
	ctx, cancel := c.bound(ctx)
	defer cancel()
	defer c.releasePage()
	if err := c.takePage(ctx); err != nil {
		return wire.Outcome{}, err
	}
	if err := c.requireCheckpoint(); err != nil {
		return wire.Outcome{}, err
	}

	started := time.Now()
	c.site = site.Key(c.page.URL())
	c.session.noteTyped(c.call.Input)
	outcome := failed(c.journalStart())
	if outcome.Error == nil {
		outcome = c.act(ctx)
	}
	outcome = c.scrub(outcome)
	c.recordEvent(outcome, started)
	if form, ok := c.call.Input.(*wire.CompleteForm); ok && form.EvidenceDetail == wire.DetailCompact && outcome.Error == nil {
		outcome.Evidence = intent.Compact(outcome.Evidence)
	}
	return outcome, nil
}

// bound ends the command with its session, at its deadline, or when the owner takes over.
func (c *command) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	allowed := timeFor(c.call.Input) + c.visionTime() + c.approvalTime()
	if !c.deadline.IsZero() {
		allowed = time.Until(c.deadline)
	}
	ctx, release := until(ctx, c.session.life)
	ctx, cancel := context.WithTimeout(ctx, min(allowed, maxTime))
	ctx, done := c.session.whileAgentHasIt(ctx, &c.call)
	return ctx, func() { done(); cancel(); release() }
}

func (c *command) act(ctx context.Context) wire.Outcome {
	if err := c.rt.checkShown(c.page); err != nil && !leavesPage(c.call.Input) {
		return failed(err)
	}
	if err := c.checkUsable(); err != nil {
		return failed(err)
	}
	switch c.call.Input.(type) {
	case *wire.PageActivate:
		return failed(c.page.Activate(ctx))
	case *wire.EvaluateJavaScript:
		if err := c.refuseScriptIfGuarded(); err != nil {
			return failed(err)
		}
		if err := c.session.admitScript(); err != nil {
			return failed(err)
		}
	}
	if outcome, answered := c.askMemory(); answered {
		return outcome
	}
	return c.runIntent(ctx, c.call.Input)
}

// leavesPage reports whether an input may be needed to get away from a page.
func leavesPage(input any) bool {
	switch input.(type) {
	case *wire.Navigate, *wire.AnswerDialog:
		return true
	default:
		return false
	}
}

// runIntent drives the page, then tells memory and the caller what came of it.
func (c *command) runIntent(ctx context.Context, input any) wire.Outcome {
	if _, answersDialog := input.(*wire.AnswerDialog); c.call.Class() != wire.Replayable && !answersDialog {
		c.page.submits.Disturb()
	}
	entry := c.beginTrailEntry(ctx, input)
	report := intent.Run(ctx, steps.Env{Page: c.page.Page, Host: host{c}, Vision: c.intentVision(), Recall: c.controls, Remembered: c.recallControl, Approver: c.approver()}, input)
	entry.end(report)
	c.record.Judge(&c.page.submits, report.Failure.Status(), report.Proof)

	outcome := wire.Outcome{Evidence: withHandles(report.Evidence), Error: c.session.explain(ctx, report.Failure)}
	c.remember(report, &outcome)
	landed := c.page
	if report.Destination != nil {
		if destination := c.session.page(report.Destination.ID()); destination != nil {
			landed = destination
			landed.address(&outcome)
		}
	}
	if slices.ContainsFunc(outcome.Evidence, showsPage) {
		landed.markShown()
	} else if !c.step {
		outcome.Evidence = append(outcome.Evidence, c.glance(ctx, landed)...)
	}
	return outcome
}

func showsPage(evidence wire.Evidence) bool {
	switch evidence.(type) {
	case wire.Glance, wire.Snapshot, wire.Forms:
		return true
	default:
		return false
	}
}

// glance is a first look at a page that the caller has not been shown yet.
// A page that cannot be looked at costs the command nothing.
func (c *command) glance(ctx context.Context, p *page) wire.EvidenceList {
	if !c.Principal.Can(wire.CapPageRead) || !p.newToCaller() || c.rt.checkShown(p) != nil || p.session.checkNotTaken() != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, asideTime)
	defer cancel()
	glance, err := view.Glance(ctx, p.Page)
	// Behind a dialog, the glance is owed to the call that answers it.
	if !wire.HasCode(err, wire.DialogOpen) {
		p.markShown()
	}
	if err != nil {
		return nil
	}
	glance.Routines = c.rt.routines.StartingAt(c.Principal.Name, p.URL())
	return wire.EvidenceList{glance}
}

// withHandles gives each popup the handle that reaches it.
func withHandles(evidence wire.EvidenceList) wire.EvidenceList {
	for i, item := range evidence {
		if popup, ok := item.(wire.Popup); ok {
			popup.WorkflowHandle = handleOf(popup.PageID)
			evidence[i] = popup
		}
	}
	return evidence
}
