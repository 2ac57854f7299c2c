package runtime

import (
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// describeEntry fills in what the journal knows of every command.
func (c *command) describeEntry() {
	e := &c.entry
	if e.ID == "" {
		e.ID, e.At = uuid.NewString(), time.Now().UTC()
	}
	e.Principal, e.Tool, e.CommandID, e.WorkflowID = c.Principal.Name, c.call.Tool.Name, c.id, c.workflowID
	if c.session != nil {
		e.SessionID = c.session.id
	}
	if c.page != nil {
		e.PageID = c.page.ID()
	}
}

// commit puts the entry on disk before the command acts.
func (c *command) commit(entry journal.Entry) error {
	err := c.rt.journal.Commit(entry)
	if err == nil {
		c.entry, c.journaled = entry, true
		return nil
	}
	c.rt.logError("write the journal", err)
	if errors.Is(err, journal.ErrFull) {
		return wire.Fail(wire.ResourceExhausted, "the journal holds %d submits of the last day, which is its limit; nothing was done", journal.MaxEntries).
			WithRepair("call again later")
	}
	return wire.Fail(wire.ResourceExhausted, "the journal cannot be written, so nothing was done: %v", err).
		WithRepair("ask the owner to free some disk space and run `bobby doctor`")
}

// journalStart makes sure that a crash cannot lead to a keyed command running
// twice. A submit waits for its click, and replayable work needs no record.
func (c *command) journalStart() error {
	_, isRun := c.call.Input.(*wire.WorkflowRun)
	if c.entry.Key == "" || (c.call.Class() != wire.Reconciliable && !isRun) {
		return nil
	}
	c.describeEntry()
	entry := c.entry
	entry.Acted = true
	return c.commit(entry)
}

// journalEnd records the outcome without a sync: were it lost, the command
// would read as one that may have acted, which errs on the safe side.
func (c *command) journalEnd(outcome wire.Outcome) {
	if !c.journaled && (c.entry.Key == "" || heldBack(outcome.Error)) {
		return
	}
	c.describeEntry()
	e := &c.entry
	if e.Status = outcome.Status; outcome.Error != nil {
		e.Code = outcome.Error.Code
	}
	for _, settlement := range wire.EvidenceOf[wire.SubmitSettlement](outcome.Evidence) {
		e.Settlement = settlement.Outcome
	}
	e.InDoubt = e.Boundary && e.Status == wire.StatusNeedsReconciliation
	// With no key to replay, a caller that never hears of a success will try again.
	e.Pending = e.Boundary && e.Status == wire.StatusCompleted && e.Key == ""
	if e.Boundary && e.Status == wire.StatusCompleted {
		c.submits = append(c.submits, e.ID)
	}
	c.journaled = true
	c.rt.logError("write the journal", c.rt.journal.Put(*e))
}

// heldBack reports whether a submit was stopped for the caller to do something
// first. Its key stays free for the call that follows.
func heldBack(failure *wire.Failure) bool {
	return failure != nil && (failure.Code == wire.ReconciliationRequired || failure.Code == wire.CheckpointRequired)
}

// updateEntry changes an entry for this process, and on disk if it can.
func (rt *Runtime) updateEntry(id string, change func(*journal.Entry)) {
	rt.logError("write the journal", rt.journal.Update(id, change))
	rt.Touch()
}

// JournalWarning says what is wrong with the journal, if anything.
func (rt *Runtime) JournalWarning() string {
	damage, damaged := rt.journal.Damage()
	if !damaged {
		return ""
	}
	warning := fmt.Sprintf("the journal was found damaged at %s, and a copy is in %s", damage.At.Format(time.RFC3339), rt.journal.DamagedCopy())
	if damage.Lost {
		return warning + "; the record of a submit may be lost, so for a day submits need resubmit:true, unless the owner accepts the loss with `bobby recovery settle journal`"
	}
	return warning + "; no record of a submit was lost"
}
