package runtime

import (
	"context"
	"encoding/json"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// runOnce runs a command that has an idempotency key, or replays the outcome
// that the key already has. A duplicate of a running command waits for it.
func (c *command) runOnce(ctx context.Context) (wire.Outcome, error) {
	body, err := json.Marshal(c.call.Input)
	if err != nil {
		return wire.Outcome{}, err
	}
	c.entry.Key = c.rt.journal.Digest("key", c.Principal.Name, c.call.IdempotencyKey)
	// The key goes into the body's digest, so a guess at the body needs the key too.
	c.entry.Body = c.rt.journal.Digest("body", c.call.IdempotencyKey, c.call.Tool.Name, pageIDOf(c.call.Address), string(body))

	if err := c.claimKey(ctx); err != nil {
		return wire.Outcome{}, err
	}
	defer c.rt.keys.release(c.entry.Key)
	if first, seen := c.rt.journal.ByKey(c.entry.Key); seen {
		return c.replay(first)
	}
	outcome, err := c.run(ctx)
	if c.journaled {
		c.rt.keys.keep(c.entry.ID, outcome)
	}
	return outcome, err
}

// claimKey waits for a duplicate that is running, but not past the deadline.
func (c *command) claimKey(ctx context.Context) error {
	if !c.deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, c.deadline)
		defer cancel()
	}
	return c.rt.keys.claim(ctx, c.entry)
}

func (c *command) replay(first journal.Entry) (wire.Outcome, error) {
	if first.Body != c.entry.Body || (c.call.SessionID != "" && c.call.SessionID != first.SessionID) {
		return wire.Outcome{}, errKeyConflict()
	}
	if first.InDoubt && first.Status == wire.StatusCompleted {
		c.submits = append(c.submits, first.ID)
	}
	outcome, kept := c.rt.keys.outcome(first.ID)
	if !kept {
		outcome = storedOutcome(first)
	}
	outcome.Replayed = true
	return outcome, nil
}

func errKeyConflict() error {
	return wire.Fail(wire.IdempotencyConflict, "this idempotency key was used for another command, session or page").
		WithRepair("repeat the first call exactly to get its outcome, or use a new key for a new command")
}

// storedOutcome is as much of an outcome as the journal keeps.
func storedOutcome(entry journal.Entry) wire.Outcome {
	outcome := wire.Outcome{CommandID: entry.CommandID, WorkflowID: entry.WorkflowID, SessionID: entry.SessionID}
	if entry.PageID != "" {
		outcome.PageID, outcome.WorkflowHandle = entry.PageID, handleOf(entry.PageID)
	}
	if entry.Settlement != "" {
		outcome.Evidence = wire.EvidenceList{wire.SubmitSettlement{Outcome: entry.Settlement}}
	}
	switch entry.Status {
	case wire.StatusCompleted:
	case "":
		outcome.Error = wire.Fail(wire.ReconciliationRequired, "bobby stopped while this command ran, and it may have taken effect").AsUnsettled()
	case wire.StatusNeedsReconciliation:
		outcome.Error = wire.Fail(entry.Code, "this command may have taken effect; its details are no longer kept").AsUnsettled()
	default:
		outcome.Error = wire.Fail(entry.Code, "this command did not complete; its details are no longer kept").
			WithRepair("look at the page, then call again with a new idempotency key")
	}
	outcome.Status = outcome.Error.Status()
	return outcome
}
