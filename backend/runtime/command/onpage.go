package command

import (
	"context"
	"slices"
	"time"

	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/view"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/session"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// RunOnPage runs a command that needs its page to itself.
func (c *Command) RunOnPage(ctx context.Context) (wire.Outcome, error) {
	ctx, cancel := c.Bound(ctx)
	defer cancel()
	defer c.releasePage()
	if err := c.takePage(ctx); err != nil {
		return wire.Outcome{}, err
	}
	if err := c.requireCheckpoint(); err != nil {
		return wire.Outcome{}, err
	}

	started := time.Now()
	c.Site = site.Key(c.Page.URL())
	c.Session.NoteTyped(c.Call.Input)
	outcome := Failed(c.JournalStart())
	if outcome.Error == nil {
		outcome = c.act(ctx)
	}
	outcome = c.Scrub(outcome)
	c.RecordEvent(outcome, started)
	if form, ok := c.Call.Input.(*wire.CompleteForm); ok && form.EvidenceDetail == wire.DetailCompact && outcome.Error == nil {
		outcome.Evidence = intent.Compact(outcome.Evidence)
	}
	return outcome, nil
}

// Bound ends the command with its session, at its deadline, or when the owner takes over.
func (c *Command) Bound(ctx context.Context) (context.Context, context.CancelFunc) {
	allowed := inputs.TimeFor(c.Call.Input) + c.visionTime() + c.approvalTime()
	if !c.deadline.IsZero() {
		allowed = time.Until(c.deadline)
	}
	ctx, release := limit.Until(ctx, c.Session.Life)
	ctx, cancel := context.WithTimeout(ctx, min(allowed, limit.MaxTime))
	ctx, done := c.Session.WhileAgentHasIt(ctx, &c.Call)
	return ctx, func() { done(); cancel(); release() }
}

func (c *Command) act(ctx context.Context) wire.Outcome {
	if err := c.Runtime.CheckShown(c.Page); err != nil && !inputs.LeavesPage(c.Call.Input) {
		return Failed(err)
	}
	if err := c.checkUsable(); err != nil {
		return Failed(err)
	}
	switch c.Call.Input.(type) {
	case *wire.PageActivate:
		return Failed(c.Page.Activate(ctx))
	case *wire.EvaluateJavaScript:
		if err := c.refuseScriptIfGuarded(); err != nil {
			return Failed(err)
		}
		if err := c.Session.AdmitScript(); err != nil {
			return Failed(err)
		}
	}
	if outcome, answered := c.askMemory(); answered {
		return outcome
	}
	return c.RunIntent(ctx, c.Call.Input)
}

// RunIntent drives the page, then tells memory and the caller what came of it.
func (c *Command) RunIntent(ctx context.Context, input any) wire.Outcome {
	if _, answersDialog := input.(*wire.AnswerDialog); c.Call.Class() != wire.Replayable && !answersDialog {
		c.Page.Submits.Disturb()
	}
	entry := c.beginTrailEntry(ctx, input)
	report := intent.Run(ctx, steps.Env{Page: c.Page.Page, Host: host{c}, Vision: c.intentVision(), Recall: c.Controls, Remembered: c.recallControl, Approver: c.approver()}, input)
	entry.end(report)
	c.Record.Judge(&c.Page.Submits, report.Failure.Status(), report.Proof)

	outcome := wire.Outcome{Evidence: withHandles(report.Evidence), Error: c.Session.Explain(ctx, report.Failure)}
	c.remember(report, &outcome)
	landed := c.Page
	if report.Destination != nil {
		if destination := c.Session.PageByID(report.Destination.ID()); destination != nil {
			landed = destination
			landed.AddressIn(&outcome)
		}
	}
	if slices.ContainsFunc(outcome.Evidence, showsPage) {
		landed.MarkShown()
	} else if !c.IsStep {
		outcome.Evidence = append(outcome.Evidence, c.Glance(ctx, landed)...)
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

// Glance is a first look at a page that the caller has not been shown yet.
// A page that cannot be looked at costs the command nothing.
func (c *Command) Glance(ctx context.Context, p *session.Page) wire.EvidenceList {
	if !c.Principal.Can(wire.CapPageRead) || !p.NewToCaller() || c.Runtime.CheckShown(p) != nil || p.Session.CheckNotTaken() != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, limit.SideTaskTime)
	defer cancel()
	glance, err := view.Glance(ctx, p.Page)
	// Behind a dialog, the glance is owed to the call that answers it.
	if !wire.HasCode(err, wire.DialogOpen) {
		p.MarkShown()
	}
	if err != nil {
		return nil
	}
	glance.Routines = c.Runtime.Routines().StartingAt(c.Principal.Name, p.URL())
	return wire.EvidenceList{glance}
}

// withHandles gives each popup the handle that reaches it.
func withHandles(evidence wire.EvidenceList) wire.EvidenceList {
	for i, item := range evidence {
		if popup, ok := item.(wire.Popup); ok {
			popup.WorkflowHandle = session.HandleOf(popup.PageID)
			evidence[i] = popup
		}
	}
	return evidence
}

// checkUsable keeps input and scripts off the browser's own error pages, where they could pass a certificate warning.
func (c *Command) checkUsable() error {
	_, raises := c.Call.Input.(*wire.PageActivate)
	if c.Page.State().ErrorPage && c.Call.Class() != wire.Replayable && !raises && !inputs.LeavesPage(c.Call.Input) {
		return wire.Fail(wire.PolicyDenied, "the page is the browser's own error or warning, which takes no input").
			WithRepair("navigate again, or elsewhere; only the owner can accept a certificate, in [browser] trust_certificates")
	}
	return nil
}

// Shows reports whether one of the caller's pages comes to meet a condition. It leaves no record.
func (c *Command) Shows(ctx context.Context, p *session.Page, wait wire.Wait) bool {
	look := *c
	look.Session, look.Page = p.Session, p
	return intent.Run(ctx, steps.Env{Page: p.Page, Host: host{&look}}, &wire.WaitForState{Wait: wait}).Failure == nil
}
