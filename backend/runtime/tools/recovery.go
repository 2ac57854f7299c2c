package tools

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bobby/backend/journal"
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/session"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// secondLookMs is how long workflow_recover waits for a late confirmation.
const secondLookMs = 2000

// workflowEntries returns the caller's submits and checkpoints in a workflow
// or, with none named, those that block a control.
func workflowEntries(c *command.Command, ref wire.WorkflowRef) ([]journal.Entry, error) {
	if ref == (wire.WorkflowRef{}) {
		return c.Submits.Select(func(e journal.Entry) bool { return e.Unsettled() || e.Untold }), nil
	}
	c.WorkflowID = ref.WorkflowID
	pageID := session.PageIDOf(wire.Address{WorkflowHandle: ref.WorkflowHandle})
	live := slices.ContainsFunc(c.Runtime.SessionsOf(c.Principal.Name), func(s *session.Session) bool {
		if c.WorkflowID == "" && s.PageByID(pageID) != nil {
			c.WorkflowID = s.WorkflowID
		}
		return s.WorkflowID == c.WorkflowID
	})
	entries := c.Submits.Select(func(e journal.Entry) bool {
		return e.WorkflowID == c.WorkflowID || (ref.WorkflowID == "" && e.PageID == pageID)
	})
	if len(entries) == 0 && !live {
		return nil, wire.Fail(wire.NotFound, "there is no such workflow, or the journal has nothing on it").
			WithRepair("call recovery_status with no arguments to list what is unsettled")
	}
	return slices.DeleteFunc(entries, func(e journal.Entry) bool { return !e.Boundary && !e.Checkpoint }), nil
}

func recoveryStatus(c *command.Command, input *wire.RecoveryStatus) (wire.Outcome, error) {
	entries, err := workflowEntries(c, input.WorkflowRef)
	if err != nil {
		return wire.Outcome{}, err
	}
	return command.Completed(c.Runtime.Submits().Recovery(entries)), nil
}

// recoverWorkflow settles what the caller has a verdict on, or what a second
// look can prove. It never acts on the page.
func recoverWorkflow(ctx context.Context, c *command.Command, input *wire.WorkflowRecover) (wire.Outcome, error) {
	if input.WorkflowRef == (wire.WorkflowRef{}) {
		return wire.Outcome{}, wire.Invalid("workflowId", "is required, or else workflowHandle").
			WithRepair("call recovery_status with no arguments to list what is unsettled")
	}
	entries, err := workflowEntries(c, input.WorkflowRef)
	if err != nil {
		return wire.Outcome{}, err
	}
	chosen := func(e journal.Entry) bool { return input.CommandID == "" || e.CommandID == input.CommandID }
	if input.CommandID != "" && !slices.ContainsFunc(entries, chosen) {
		return wire.Outcome{}, wire.Fail(wire.NotFound, "the workflow has no submit with that commandId").
			WithRepair("call recovery_status to list its submits")
	}
	var failure *wire.Failure
	for i, entry := range entries {
		if !entry.Unsettled() && !entry.Untold || !chosen(entry) {
			continue
		}
		verdict := input.Verdict
		if verdict == "" && entry.Unsettled() && provedSince(ctx, c, entry) {
			verdict = wire.TookEffect
		}
		var refusal *wire.Failure
		entries[i], refusal = c.Submits.Settle(entry.ID, verdict)
		failure = cmp.Or(failure, refusal)
	}
	return wire.Outcome{Evidence: wire.EvidenceList{c.Runtime.Submits().Recovery(entries)}, Error: failure}, nil
}

// provedSince reports whether a submit is known to have worked: it completed
// but its caller never heard, or its page now shows the state that it expected.
func provedSince(ctx context.Context, c *command.Command, entry journal.Entry) bool {
	if entry.Status == wire.StatusCompleted {
		return true
	}
	p := c.Runtime.PageOf(c.Principal.Name, entry.PageID)
	if p == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, limit.SideTaskTime+secondLookMs*time.Millisecond)
	defer cancel()
	if p.Take(ctx) != nil {
		return false
	}
	defer p.Release()
	proof := p.Submits.Proof(entry.ID)
	if proof == nil {
		return false
	}
	return c.Shows(ctx, p, wire.Wait{Condition: *proof, TimeoutMs: new(secondLookMs)})
}

func saveCheckpoint(c *command.Command, input *wire.CheckpointSave) wire.Outcome {
	checkpoint, err := c.Record.SaveCheckpoint(&c.Page.Submits, site.Key(c.Page.URL()), input.BoundaryCommandID)
	if err != nil {
		return command.Failed(err)
	}
	return command.Completed(checkpoint)
}
