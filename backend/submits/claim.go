package submits

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"bobby/backend/site"
	"bobby/backend/wire"
)

// mostLanded bounds the completed submits that are kept for the calls that overlapped them.
const mostLanded = 1024

// Control is the same for every way of reaching one control.
type Control struct {
	URL    string
	Target wire.Target
}

// Activation is a click or a key press that is about to reach a control.
type Activation struct {
	Control
	// Aliases are the other buttons that Enter may press, and the names and
	// addresses under which the control was submitted before.
	Aliases []Control
	// Values are what the control's form holds. Only a digest is kept, in memory.
	Values []string
	// Boundary means that it is a submit.
	Boundary bool
	// Again means that the page never had this command's earlier click.
	Again bool
	// Question is set if it needs the owner's approval.
	Question *Question
}

// flight is a submit from its claim to its verdict and, if it completed, a while after.
type flight struct {
	call                    *Call
	control, values, pageID string
	landed                  time.Time
}

// Claim refuses an activation that could repeat an earlier submit, unless the
// caller means to resubmit. A submit then holds its control and values until its verdict.
func (c *Command) Claim(a Activation, resubmit bool) error {
	if c.Clicked() && !a.Again {
		return wire.Fail(wire.Internal, "a second click was stopped").AsUnsettled()
	}
	c.land(false)
	l := c.call.ledger
	var controls []string
	for _, control := range append([]Control{a.Control}, a.Aliases...) {
		target, _ := json.Marshal(control.Target) // a target always encodes
		controls = append(controls, l.Digest("control"+c.call.Scope, c.call.principal, site.Page(control.URL), string(target)))
	}
	wanted := &flight{call: c.call, control: controls[0], values: l.Digest(a.Values...), pageID: c.identity().PageID}

	l.mu.Lock()
	defer l.mu.Unlock()
	if !resubmit {
		if err := cmp.Or(c.blockedByEntry(controls), c.blockedByFlight(controls, wanted)); err != nil {
			return err
		}
		if damage, damaged := l.Damage(); a.Boundary && damaged && damage.Lost {
			return wire.Fail(wire.ReconciliationRequired, "the journal was damaged, so an earlier submit of this control cannot be ruled out").
				WithRepair("check on the site that it was not submitted before, then pass resubmit:true")
		}
	}
	if a.Boundary {
		c.stage, c.flight, l.flights = claimed, wanted, append(l.flights, wanted)
	}
	return nil
}

func (c *Command) blockedByEntry(controls []string) error {
	for _, earlier := range c.call.ledger.journal.Blocking() {
		switch {
		case !slices.Contains(controls, earlier.Control):
		case earlier.Untold:
			c.call.tell(earlier.ID)
			return errOwnerConfirmed()
		default:
			return wire.Fail(wire.ReconciliationRequired, "an earlier submit of this control may have taken effect, so it was not activated again").
				WithRepair("find out what became of it and call workflow_recover with workflowId %q, or pass resubmit:true to act anyway", earlier.WorkflowID)
		}
	}
	return nil
}

func errOwnerConfirmed() *wire.Failure {
	return wire.Fail(wire.ReconciliationRequired, "the owner has checked, and the earlier submit of this control took effect; nothing was clicked").
		WithRepair("treat it as done, and submit again only if a second one is meant")
}

func (c *Command) blockedByFlight(controls []string, wanted *flight) error {
	for _, other := range c.call.ledger.flights {
		if other.call == c.call || !slices.Contains(controls, other.control) {
			continue
		}
		sameValues := other.values == wanted.values
		switch {
		case other.landed.IsZero() && sameValues:
			return wire.Fail(wire.ReconciliationRequired, "another call is submitting this control with the same values").
				WithRepair("wait for that call's outcome, and pass resubmit:true only if a second submit is meant")
		// The form may have been emptied since, so on its own page the values do not count.
		case other.landed.After(c.began) && sameValues, other.landed.After(c.call.arrived) && other.pageID == wanted.pageID:
			return wire.Fail(wire.ReconciliationRequired, "another call was submitting this control when this one came, and it completed").
				WithRepair("look at the page, and pass resubmit:true only if a second submit is meant")
		}
	}
	return nil
}

// land gives up the command's claim, if it has one.
func (c *Command) land(completed bool) {
	if c.flight == nil {
		return
	}
	l := c.call.ledger
	l.mu.Lock()
	defer l.mu.Unlock()
	leaving := c.flight
	if completed {
		c.flight.landed, leaving = time.Now(), nil
		if len(l.flights) > mostLanded {
			leaving = l.flights[slices.IndexFunc(l.flights, func(f *flight) bool { return !f.landed.IsZero() })]
		}
	}
	l.flights = slices.DeleteFunc(l.flights, func(f *flight) bool { return f == leaving })
	c.stage, c.flight = idle, nil
}
