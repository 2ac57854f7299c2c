package command

import (
	"context"
	"strings"

	"bobby/backend/journal"
	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/session"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Receipt is how a door says that its replies have left the process.
type Receipt = submits.Receipt

func (c *Command) identity() submits.Identity {
	id := submits.Identity{Tool: c.Call.Tool.Name, CommandID: c.id, WorkflowID: c.WorkflowID}
	if c.Session != nil {
		id.SessionID = c.Session.ID
	}
	if c.Page != nil {
		id.PageID = c.Page.ID()
	}
	return id
}

// beforeActivation stands between every click or key press and its control.
func (c *Command) beforeActivation(activation submits.Activation) error {
	if err := c.Session.CheckNotTaken(); err != nil {
		return err
	}
	if err := c.Record.Claim(activation, inputs.ActivationOf(c.Call.Input).Resubmit); err != nil {
		return err
	}
	if activation.Question != nil {
		if err := c.approve(*activation.Question, activation.Again); err != nil {
			return err
		}
	}
	if activation.Boundary {
		c.Site = site.Key(activation.URL)
	}
	return c.Record.Click(&c.Page.Submits, c.Site, c.PagePattern(activation.URL), redact.Personal(c.Session.ForRecord(activation.Target.AccessibleName)))
}

// causeOf says why a submit is in doubt, with none of a page's words.
func (c *Command) causeOf(failure *wire.Failure) string {
	cause := withoutPageWords(failure, wire.HistoryRow{})
	if _, reason, named := strings.Cut(cause, ", but "); named {
		cause = reason
	}
	return redact.Personal(c.Session.ForRecord(cause))
}

// JournalStart records a command that may act without a submit's click. Replayable work needs no record.
func (c *Command) JournalStart() error {
	_, isRun := c.Call.Input.(*wire.WorkflowRun)
	_, isRoutine := c.Call.Input.(*wire.RoutineRun)
	if c.Call.Class() != wire.Reconciliable && !isRun && !isRoutine {
		return nil
	}
	return c.Record.Start()
}

// requireCheckpoint holds a boundary command to its autoCheckpoint:false.
func (c *Command) requireCheckpoint() error {
	if auto := inputs.ActivationOf(c.Call.Input).AutoCheckpoint; c.Call.Class() != wire.Boundary || auto == nil || *auto {
		return nil
	}
	return c.Record.RequireCheckpoint(&c.Page.Submits)
}

// runOnce runs a command that has an idempotency key, or replays the outcome that the key already has.
func (c *Command) runOnce(ctx context.Context) (wire.Outcome, error) {
	waiting := ctx
	if !c.deadline.IsZero() {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, c.deadline)
		defer cancel()
	}
	outcome, err := c.Record.Once(waiting, c.Call, session.PageIDOf(c.Call.Address), func() (wire.Outcome, error) { return c.run(ctx) })
	if outcome.Replayed && outcome.PageID != "" {
		outcome.WorkflowHandle = session.HandleOf(outcome.PageID)
	}
	return outcome, err
}

// VerdictOn is how a submit of the session was settled, if it was.
func (c *Command) VerdictOn(commandID string) wire.Verdict {
	entries := c.Submits.Select(func(e journal.Entry) bool { return e.CommandID == commandID && e.SessionID == c.Session.ID })
	if len(entries) == 0 {
		return ""
	}
	return entries[len(entries)-1].Verdict
}
