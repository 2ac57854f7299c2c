package submits

import (
	"errors"
	"time"

	"github.com/google/uuid"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// stage is how far a command's submit has come. What follows its verdict is in its entry.
type stage int

const (
	idle stage = iota
	claimed
	clicked
	judged
)

// Identity says which command a record is about.
type Identity struct{ Tool, CommandID, WorkflowID, SessionID, PageID string }

// Command is one tool's way through the ledger. It submits once at most.
type Command struct {
	call  *Call
	began time.Time
	// identity is asked at each write, since a command learns its page as it goes.
	identity func() Identity

	stage  stage
	flight *flight
	entry  journal.Entry
	// journaled means that the entry is in the journal.
	journaled bool
	// awaited is the request that it has to wait for, and approved the state of the one that it used.
	awaited  *request
	approved string
	// activated means that it was let through to a control, submit or not.
	activated bool
	cause     string
}

// NewCommand begins a command. End ends it.
func (c *Call) NewCommand(identity func() Identity) *Command {
	return &Command{call: c, began: time.Now(), identity: identity}
}

// Start makes sure that a crash cannot lead to a command with a key acting twice.
// A submit has no need of it, since Click does the same.
func (c *Command) Start() error {
	if c.entry.Key == "" {
		return nil
	}
	entry := c.described()
	entry.Acted = true
	return c.commit(entry)
}

// Click puts a claimed submit on disk. If it fails, nothing may be clicked. Site,
// pattern and label tell a person which submit it was. Any other activation is only noted.
func (c *Command) Click(page *Page, site, pattern, label string) error {
	c.activated = true
	if c.stage != claimed {
		return nil
	}
	entry := c.described()
	entry.At, entry.Control, entry.Site, entry.Label = time.Now().UTC(), c.flight.control, site, label
	entry.Page = pattern
	entry.Acted, entry.Boundary, entry.Pending = true, true, true
	if err := c.commit(entry); err != nil {
		c.land(false)
		return err
	}
	c.stage = clicked
	page.useCheckpoint()
	// Only a deliberate resubmit gets past a block. If it is left in doubt too, its own entry blocks.
	for _, earlier := range c.call.ledger.journal.Blocking() {
		if earlier.Control == entry.Control {
			c.call.ledger.update(earlier.ID, func(e *journal.Entry) { e.InDoubt, e.Untold = false, false })
		}
	}
	return nil
}

// Explain gives End the reason, for the owner, why the submit is in doubt. It must hold no typed value.
func (c *Command) Explain(cause string) { c.cause = cause }

// Clicked reports whether the command's submit may have reached the page.
func (c *Command) Clicked() bool { return c.stage >= clicked }

// Judge records the verdict on a clicked submit, before its page is given to
// another command. Seeing proof later, if there is one, would show that it worked.
func (c *Command) Judge(page *Page, status wire.Status, proof *wire.Condition) {
	if c.stage == clicked {
		page.keepProof(c.entry.ID, proof)
		c.judge(status)
	}
}

func (c *Command) judge(status wire.Status) {
	completed := status == wire.StatusCompleted
	if status == wire.StatusNeedsReconciliation {
		c.call.ledger.update(c.entry.ID, func(e *journal.Entry) { e.InDoubt = true })
	}
	// The block takes over from the claim with no gap between them.
	c.land(completed)
	c.stage = judged
}

// End records the outcome without a sync: were it lost, the command would read
// as one that may have acted, which errs on the safe side.
func (c *Command) End(outcome wire.Outcome) {
	switch c.stage {
	case claimed:
		c.land(false)
	case clicked:
		c.judge(outcome.Status)
	default:
	}
	c.call.activated = c.call.activated || c.activated
	succeeded := c.Clicked() && outcome.Status == wire.StatusCompleted
	ending := func(e *journal.Entry) {
		if e.Status = outcome.Status; outcome.Error != nil {
			e.Code = outcome.Error.Code
		}
		if outcome.Status == wire.StatusNeedsReconciliation && e.Boundary {
			e.Cause = c.cause
		}
		for _, settlement := range wire.EvidenceOf[wire.SubmitSettlement](outcome.Evidence) {
			e.Settlement = settlement.Outcome
		}
		// With no key to replay, a caller that never hears of a success will try again.
		e.Pending = succeeded && e.Key == ""
	}
	l := c.call.ledger
	switch {
	case c.journaled && c.onlyWaited(outcome.Error):
		l.update(c.entry.ID, func(e *journal.Entry) { e.Key, e.Body, e.Acted = "", "", false })
	case c.journaled:
		l.update(c.entry.ID, ending)
	case c.entry.Key != "" && !heldBack(outcome.Error) && !c.onlyWaited(outcome.Error):
		c.entry, c.journaled = c.described(), true
		ending(&c.entry)
		l.logError(l.journal.Put(c.entry))
	}
	if succeeded {
		c.call.news = append(c.call.news, c.entry.ID)
	}
}

// heldBack reports whether a submit was stopped for the caller to do something
// first. Its key stays free for the call that follows.
func heldBack(failure *wire.Failure) bool {
	return failure != nil && (failure.Code == wire.ReconciliationRequired || failure.Code == wire.CheckpointRequired)
}

// onlyWaited reports whether the call stopped for the owner before it activated
// anything. The same call is to come again, so its key must be free.
func (c *Command) onlyWaited(failure *wire.Failure) bool {
	return failure != nil && failure.Code == wire.AwaitingOwner && !c.call.activated
}

// described is the entry with what the journal knows of every command.
func (c *Command) described() journal.Entry {
	e, id := c.entry, c.identity()
	if e.ID == "" {
		e.ID, e.At = uuid.NewString(), time.Now().UTC()
	}
	e.Principal, e.Tool, e.CommandID, e.WorkflowID = c.call.principal, id.Tool, id.CommandID, id.WorkflowID
	e.SessionID, e.PageID = id.SessionID, id.PageID
	return e
}

// commit puts the entry on disk before the command acts.
func (c *Command) commit(entry journal.Entry) error {
	err := c.call.ledger.journal.Commit(entry)
	if err == nil {
		c.entry, c.journaled = entry, true
		return nil
	}
	c.call.ledger.logError(err)
	if errors.Is(err, journal.ErrFull) {
		return wire.Fail(wire.ResourceExhausted, "the journal holds %d submits of the last day, which is its limit; nothing was done", journal.MaxEntries).
			WithRepair("call again later")
	}
	return wire.Fail(wire.ResourceExhausted, "the journal cannot be written, so nothing was done: %v", err).
		WithRepair("ask the owner to free some disk space and run `bobby doctor`")
}
