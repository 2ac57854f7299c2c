package runtime

import (
	"context"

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
	if err := c.record.Claim(activation, activationOf(c.call.Input).Resubmit); err != nil || !activation.Boundary {
		return err
	}
	c.site = site.Key(activation.URL)
	return c.record.Click(&c.page.submits, c.site, redact.Personal(c.session.forRecord(activation.Target.AccessibleName)))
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
