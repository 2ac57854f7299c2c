package runtime

import (
	"context"
	"strings"

	"bobby/backend/redact"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Receipt is how a door says that its replies have left the process.
type Receipt = submits.Receipt

func (c *command) identity() submits.Identity {
	id := submits.Identity{Tool: c.call.Tool.Name, CommandID: c.id, WorkflowID: c.workflowID}
	if c.session != nil {
		id.SessionID = c.session.id
	}
	if c.page != nil {
		id.PageID = c.page.ID()
	}
	return id
}

// beforeActivation stands between every click or key press and its control.
func (c *command) beforeActivation(activation submits.Activation) error {
	if err := c.session.checkNotTaken(); err != nil {
		return err
	}
	if err := c.record.Claim(activation, activationOf(c.call.Input).Resubmit); err != nil {
		return err
	}
	if activation.Question != nil {
		if err := c.approve(*activation.Question, activation.Again); err != nil {
			return err
		}
	}
	if activation.Boundary {
		c.site = site.Key(activation.URL)
	}
	return c.record.Click(&c.page.submits, c.site, c.pagePattern(activation.URL), redact.Personal(c.session.forRecord(activation.Target.AccessibleName)))
}

// causeOf says why a submit is in doubt, with none of a page's words.
func (c *command) causeOf(failure *wire.Failure) string {
	cause := withoutPageWords(failure, wire.HistoryRow{})
	if _, reason, named := strings.Cut(cause, ", but "); named {
		cause = reason
	}
	return redact.Personal(c.session.forRecord(cause))
}

// journalStart records a command that may act without a submit's click. Replayable work needs no record.
func (c *command) journalStart() error {
	_, isRun := c.call.Input.(*wire.WorkflowRun)
	_, isRoutine := c.call.Input.(*wire.RoutineRun)
	if c.call.Class() != wire.Reconciliable && !isRun && !isRoutine {
		return nil
	}
	return c.record.Start()
}

// requireCheckpoint holds a boundary command to its autoCheckpoint:false.
func (c *command) requireCheckpoint() error {
	if auto := activationOf(c.call.Input).AutoCheckpoint; c.call.Class() != wire.Boundary || auto == nil || *auto {
		return nil
	}
	return c.record.RequireCheckpoint(&c.page.submits)
}

func (c *command) saveCheckpoint(input *wire.CheckpointSave) wire.Outcome {
	checkpoint, err := c.record.SaveCheckpoint(&c.page.submits, site.Key(c.page.URL()), input.BoundaryCommandID)
	if err != nil {
		return failed(err)
	}
	return completed(checkpoint)
}

// runOnce runs a command that has an idempotency key, or replays the outcome that the key already has.
func (c *command) runOnce(ctx context.Context) (wire.Outcome, error) {
	waiting := ctx
	if !c.deadline.IsZero() {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, c.deadline)
		defer cancel()
	}
	outcome, err := c.record.Once(waiting, c.call, pageIDOf(c.call.Address), func() (wire.Outcome, error) { return c.run(ctx) })
	if outcome.Replayed && outcome.PageID != "" {
		outcome.WorkflowHandle = handleOf(outcome.PageID)
	}
	return outcome, err
}
