package submits

import (
	"context"
	"encoding/json"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// Once runs a call that has an idempotency key, or replays the outcome that the
// key already has. A duplicate of a running command waits for it, until ctx ends.
func (c *Command) Once(ctx context.Context, call wire.Call, pageID string, run func() (wire.Outcome, error)) (wire.Outcome, error) {
	body, err := json.Marshal(call.Input)
	if err != nil {
		return wire.Outcome{}, err
	}
	l := c.call.ledger
	c.entry.Key = l.Digest("key", c.call.principal, call.IdempotencyKey)
	// The key goes into the body's digest, so a guess at the body needs the key too.
	c.entry.Body = l.Digest("body", call.IdempotencyKey, call.Tool.Name, pageID, string(body))

	if err := l.keys.claim(ctx, c.entry); err != nil {
		return wire.Outcome{}, err
	}
	defer l.keys.release(c.entry.Key)
	if first, seen := l.journal.ByKey(c.entry.Key); seen {
		if first.Body != c.entry.Body || (call.SessionID != "" && call.SessionID != first.SessionID) {
			return wire.Outcome{}, errKeyConflict()
		}
		return c.replay(first), nil
	}
	outcome, err := run()
	if c.journaled {
		l.keys.keep(c.entry.ID, outcome)
	}
	return outcome, err
}

func (c *Command) replay(first journal.Entry) wire.Outcome {
	if first.InDoubt && first.Status == wire.StatusCompleted {
		c.call.tell(first.ID)
	}
	outcome, kept := c.call.ledger.keys.outcome(first.ID)
	if !kept {
		outcome = storedOutcome(first)
	}
	outcome.Replayed = true
	return outcome
}

func errKeyConflict() error {
	return wire.Fail(wire.IdempotencyConflict, "this idempotency key was used for another command, session or page").
		WithRepair("repeat the first call exactly to get its outcome, or use a new key for a new command")
}

// storedOutcome is as much of an outcome as the journal keeps.
func storedOutcome(entry journal.Entry) wire.Outcome {
	outcome := wire.Outcome{CommandID: entry.CommandID, WorkflowID: entry.WorkflowID, SessionID: entry.SessionID, PageID: entry.PageID}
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
