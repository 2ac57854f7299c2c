package runtime

import (
	"encoding/json"
	"strings"
	"time"

	"bobby/backend/intent"
	"bobby/backend/journal"
	"bobby/backend/redact"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// submit is a page's latest boundary command.
type submit struct {
	entryID, control string
	ended            time.Time
	completed        bool
	// proof is a state that would show the submit to have worked. It may quote a
	// typed value, so it stays in memory, and it lapses once the page is disturbed.
	proof *wire.Condition
}

// beforeActivation stands between every click or key press and its control.
func (c *command) beforeActivation(activation intent.Activation) error {
	control := c.controlDigest(activation)
	if !activationOf(c.call.Input).Resubmit {
		if err := c.refuseBlindRetry(control, activation.Boundary); err != nil {
			return err
		}
	}
	if !activation.Boundary {
		return nil
	}
	if c.entry.Boundary {
		return wire.Fail(wire.Internal, "a second click was stopped").AsUnsettled()
	}
	c.site = site.Key(activation.URL)
	c.describeEntry()
	entry := c.entry
	entry.At, entry.Control, entry.Site = time.Now().UTC(), control, c.site
	entry.Label = redact.Personal(c.session.forRecord(activation.Control.AccessibleName))
	entry.Acted, entry.Boundary, entry.Pending = true, true, true
	if err := c.commit(entry); err != nil {
		return err
	}
	c.page.setCheckpoint(nil)
	c.supersede(control)
	return nil
}

// controlDigest is the same for one principal's every way to a control at a URL.
func (c *command) controlDigest(activation intent.Activation) string {
	// A link to "#" must not make it another page; a route such as "#/pay" does.
	address, fragment, _ := strings.Cut(activation.URL, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		address = activation.URL
	}
	target, _ := json.Marshal(activation.Control) // a target always encodes
	return c.rt.journal.Digest("control", c.Principal.Name, strings.TrimSuffix(address, "?"), string(target))
}

func (c *command) refuseBlindRetry(control string, boundary bool) error {
	for _, earlier := range c.rt.journal.Unsettled() {
		if earlier.Control == control {
			return wire.Fail(wire.ReconciliationRequired, "an earlier submit of this control may have taken effect, so it was not activated again").
				WithRepair("find out what became of it and call workflow_recover with workflowId %q, or pass resubmit:true to act anyway", earlier.WorkflowID)
		}
	}
	if last := c.page.lastSubmit(); last.completed && last.control == control && last.ended.After(c.arrived) && last.entryID != c.lastOwnSubmit() {
		return wire.Fail(wire.ReconciliationRequired, "another call was submitting this control when this one came, and it completed").
			WithRepair("look at the page, and pass resubmit:true only if a second submit is meant")
	}
	if damage, damaged := c.rt.journal.Damage(); boundary && damaged && damage.Lost {
		return wire.Fail(wire.ReconciliationRequired, "the journal was damaged, so an earlier submit of this control cannot be ruled out").
			WithRepair("check on the site that it was not submitted before, then pass resubmit:true")
	}
	return nil
}

// lastOwnSubmit is the entry of an earlier step of the same workflow_run.
func (c *command) lastOwnSubmit() string {
	if len(c.submits) == 0 {
		return ""
	}
	return c.submits[len(c.submits)-1]
}

// supersede lifts the blocks that a deliberate resubmit has gone past. If the
// new submit is left in doubt too, its own entry blocks the control.
func (c *command) supersede(control string) {
	for _, earlier := range c.rt.journal.Unsettled() {
		if earlier.Control == control {
			c.rt.updateEntry(earlier.ID, func(e *journal.Entry) { e.InDoubt = false })
		}
	}
}

// noteSubmit remembers on the page how a boundary command ended. A call queued
// behind this one must find it in doubt, so that is not left to journalEnd.
func (c *command) noteSubmit(report intent.Report) {
	if !c.entry.Boundary {
		return
	}
	c.page.setLastSubmit(submit{
		entryID: c.entry.ID, control: c.entry.Control, ended: time.Now(), completed: report.Failure == nil, proof: report.Proof,
	})
	if report.Failure.Status() == wire.StatusNeedsReconciliation {
		c.rt.updateEntry(c.entry.ID, func(e *journal.Entry) { e.InDoubt = true })
	}
}

// requireCheckpoint refuses a boundary command that asked for no automatic
// checkpoint and has none that names it.
func (c *command) requireCheckpoint() error {
	auto := activationOf(c.call.Input).AutoCheckpoint
	if c.call.Class() != wire.Boundary || auto == nil || *auto {
		return nil
	}
	saved := c.page.checkpoint()
	if saved != nil && saved.WorkflowID == c.workflowID && (saved.BoundaryCommandID == "" || saved.BoundaryCommandID == c.id) {
		return nil
	}
	return wire.Fail(wire.CheckpointRequired, "autoCheckpoint is false, and this workflow has no unused checkpoint for this command on this page").
		WithRepair("call checkpoint_save first, or leave autoCheckpoint out")
}

func (c *command) saveCheckpoint(input *wire.CheckpointSave) wire.Outcome {
	c.describeEntry()
	entry := c.entry
	entry.Checkpoint, entry.Admits, entry.Site = true, input.BoundaryCommandID, site.Key(c.page.URL())
	if err := c.commit(entry); err != nil {
		return failed(err)
	}
	checkpoint := checkpointOf(entry)
	c.page.setCheckpoint(checkpoint)
	return completed(*checkpoint)
}

// checkpointOf reads an entry that was saved by hand, or written for a submit.
func checkpointOf(entry journal.Entry) *wire.Checkpoint {
	checkpoint := &wire.Checkpoint{ID: entry.ID, WorkflowID: entry.WorkflowID, BoundaryCommandID: entry.Admits, Site: entry.Site, SavedAt: entry.At}
	if entry.Boundary {
		checkpoint.BoundaryCommandID = entry.CommandID
	}
	return checkpoint
}
