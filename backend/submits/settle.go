package submits

import (
	"bobby/backend/journal"
	"bobby/backend/wire"
)

// Unsettled returns every principal's submits that may have taken effect, oldest first.
func (l *Ledger) Unsettled() []journal.Entry { return l.journal.Unsettled() }

// Unanswered returns those, and the older ones that no longer block their control.
func (l *Ledger) Unanswered() []journal.Entry { return l.journal.Unanswered() }

// SettleAsOwner gives the owner's verdict on a submit that is unsettled. One that
// took effect goes on blocking its control until its agent has been told.
func (l *Ledger) SettleAsOwner(entryID string, verdict wire.Verdict) {
	l.settle(entryID, verdict, verdict == wire.TookEffect)
}

// settle gives a submit in doubt its first verdict, and returns the entry as it then stands.
func (l *Ledger) settle(entryID string, verdict wire.Verdict, untold bool) (entry journal.Entry) {
	settled := false
	l.update(entryID, func(e *journal.Entry) {
		if settled = e.Unanswered() && verdict != ""; settled {
			e.Verdict, e.Untold = verdict, untold && e.Unsettled()
		}
		entry = *e
	})
	if settled && l.options.Settled != nil {
		l.options.Settled(entry)
	}
	return entry
}

// Select returns the caller's entries that match, oldest first.
func (c *Call) Select(match func(journal.Entry) bool) []journal.Entry {
	return c.ledger.journal.Select(func(e journal.Entry) bool { return e.Principal == c.principal && match(e) })
}

// Settle gives the agent's verdict, if it has one, on a submit of its own, and
// returns the entry as it then stands. A verdict that was given first stands.
func (c *Call) Settle(entryID string, verdict wire.Verdict) (entry journal.Entry, failure *wire.Failure) {
	entry = c.ledger.settle(entryID, verdict, false)
	if entry.Untold {
		c.tell(entryID)
	}
	switch {
	case entry.Unsettled():
		failure = wire.Fail(wire.ReconciliationRequired, "nothing yet shows whether the submit took effect").AsUnsettled().
			WithRepair("find out on the site, then call workflow_recover with verdict %s or %s", wire.TookEffect, wire.NoEffect)
	case entry.Untold && verdict == wire.NoEffect:
		failure = errOwnerConfirmed()
	}
	return entry, failure
}

// Recovery is what an agent is shown of some entries.
func (l *Ledger) Recovery(entries []journal.Entry) wire.Recovery {
	recovery := wire.Recovery{Unsettled: []wire.Submit{}, Warning: l.Warning()}
	for _, entry := range entries {
		recovery.Checkpoint = checkpointOf(entry)
		submit := wire.Submit{
			CommandID: entry.CommandID, WorkflowID: entry.WorkflowID, Tool: entry.Tool, Site: entry.Site,
			Control: entry.Label, At: entry.At, Status: storedOutcome(entry).Status, Verdict: entry.Verdict,
		}
		switch {
		case entry.Unsettled():
			submit.Status = wire.StatusNeedsReconciliation
			recovery.Unsettled = append(recovery.Unsettled, submit)
		case entry.Boundary && (entry.Status != "" || entry.Verdict != "" || !entry.Pending):
			recovery.Settled = append(recovery.Settled, submit)
		}
	}
	return recovery
}
