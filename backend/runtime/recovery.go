package runtime

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/journal"
	"bobby/backend/wire"
)

// secondLookMs is how long workflow_recover waits for a late confirmation.
const secondLookMs = 2000

// workflowEntries returns the caller's submits and checkpoints in a workflow
// or, with none named, those that block a control.
func (c *command) workflowEntries(ref wire.WorkflowRef) ([]journal.Entry, error) {
	if ref == (wire.WorkflowRef{}) {
		return c.submits.Select(func(e journal.Entry) bool { return e.Unsettled() || e.Untold }), nil
	}
	c.workflowID = ref.WorkflowID
	pageID := pageIDOf(wire.Address{WorkflowHandle: ref.WorkflowHandle})
	live := slices.ContainsFunc(c.rt.sessionsOf(c.Principal.Name), func(s *session) bool {
		if c.workflowID == "" && s.page(pageID) != nil {
			c.workflowID = s.workflowID
		}
		return s.workflowID == c.workflowID
	})
	entries := c.submits.Select(func(e journal.Entry) bool {
		return e.WorkflowID == c.workflowID || (ref.WorkflowID == "" && e.PageID == pageID)
	})
	if len(entries) == 0 && !live {
		return nil, wire.Fail(wire.NotFound, "there is no such workflow, or the journal has nothing on it").
			WithRepair("call recovery_status with no arguments to list what is unsettled")
	}
	return slices.DeleteFunc(entries, func(e journal.Entry) bool { return !e.Boundary && !e.Checkpoint }), nil
}

func (c *command) recoveryStatus(input *wire.RecoveryStatus) (wire.Outcome, error) {
	entries, err := c.workflowEntries(input.WorkflowRef)
	if err != nil {
		return wire.Outcome{}, err
	}
	return completed(c.rt.submits.Recovery(entries)), nil
}

// recoverWorkflow settles what the caller has a verdict on, or what a second
// look can prove. It never acts on the page.
func (c *command) recoverWorkflow(ctx context.Context, input *wire.WorkflowRecover) (wire.Outcome, error) {
	if input.WorkflowRef == (wire.WorkflowRef{}) {
		return wire.Outcome{}, wire.Invalid("workflowId", "is required, or else workflowHandle").
			WithRepair("call recovery_status with no arguments to list what is unsettled")
	}
	entries, err := c.workflowEntries(input.WorkflowRef)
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
		if verdict == "" && entry.Unsettled() && c.provedSince(ctx, entry) {
			verdict = wire.TookEffect
		}
		var refusal *wire.Failure
		entries[i], refusal = c.submits.Settle(entry.ID, verdict)
		failure = cmp.Or(failure, refusal)
	}
	return wire.Outcome{Evidence: wire.EvidenceList{c.rt.submits.Recovery(entries)}, Error: failure}, nil
}

// provedSince reports whether a submit is known to have worked: it completed
// but its caller never heard, or its page now shows the state that it expected.
func (c *command) provedSince(ctx context.Context, entry journal.Entry) bool {
	if entry.Status == wire.StatusCompleted {
		return true
	}
	p := c.rt.pageOf(c.Principal.Name, entry.PageID)
	if p == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, asideTime+secondLookMs*time.Millisecond)
	defer cancel()
	if p.take(ctx) != nil {
		return false
	}
	defer p.release()
	proof := p.submits.Proof(entry.ID)
	if proof == nil {
		return false
	}
	return c.shows(ctx, p, wire.Wait{Condition: *proof, TimeoutMs: new(secondLookMs)})
}

// shows reports whether one of the caller's pages comes to meet a condition. It leaves no record.
func (c *command) shows(ctx context.Context, p *page, wait wire.Wait) bool {
	look := *c
	look.session, look.page = p.session, p
	return intent.Run(ctx, steps.Env{Page: p.Page, Host: host{&look}}, &wire.WaitForState{Wait: wait}).Failure == nil
}
