package command

import (
	"cmp"
	"strings"
	"time"

	"bobby/backend/runtime/inputs"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// maxRowControls bounds the row of a very long form.
const maxRowControls = 64

// recordInHistory adds a command's row. An error means that it was refused before it ran.
func (c *Command) recordInHistory(started time.Time, outcome wire.Outcome, err error) {
	failure := cmp.Or(wire.FailureOf(err), outcome.Error)
	if len(outcome.Steps) > 0 || (failure == nil && inputs.OnlyAsksBobby(c.Call.Input)) {
		return // steps have rows of their own
	}
	// A command may be refused or replayed before its page is looked up.
	found := *c
	if found.Session == nil && found.Call.Tool.OnPage {
		_ = found.FindPage() // with no page, the row names none
	}
	row := wire.HistoryRow{
		Agent: c.Principal.Name, Tool: c.Call.Tool.Name, Site: found.siteForHistory(), Status: failure.Status(),
		DurationMs: time.Since(started).Milliseconds(), Refused: err != nil, Replayed: outcome.Replayed, Controls: c.chosen,
	}
	if found.Session != nil {
		// Only a session knows the values that a purpose may quote.
		row.SessionID, row.Profile, row.Purpose = found.Session.ID, found.Session.Lease.Profile, inputs.PurposeOf(c.Call.Input)
	}
	if failure != nil {
		row.Code, row.Message = failure.Code, withoutPageWords(failure, row)
	}
	if failure != nil && failure.Unsettled && c.Record.Clicked() {
		row.CommandID = c.id
	}
	found.scrubRow(&row)
	c.Runtime.AddToHistory(row)
	if found.Session != nil {
		found.Session.RescrubHistory(row, inputs.EnteredBy(c.Call.Input))
	}
}

// siteForHistory is where a command went or tried to go, or else where it was.
func (c *Command) siteForHistory() string {
	var address string
	switch input := c.Call.Input.(type) {
	case *wire.WorkflowStart:
		address = input.URL
	case *wire.PageOpen:
		address = input.URL
	case *wire.Navigate:
		address = input.URL
	}
	if key := cmp.Or(site.Key(address), c.Site); key != "" || c.Page == nil {
		return key
	}
	return site.Key(c.Page.URL())
}

// chosenControls are the controls that a command resolved.
func chosenControls(evidence wire.EvidenceList) (controls []wire.HistoryControl) {
	for _, resolution := range wire.EvidenceOf[wire.Resolution](evidence) {
		if target := resolution.Target; target != nil && len(controls) < maxRowControls {
			name := cmp.Or(target.AccessibleName, target.Label, target.Text, target.TestID, target.CSS)
			controls = append(controls, wire.HistoryControl{Role: target.Role, Name: strings.TrimSpace(name), ResolutionPath: resolution.ResolutionPath})
		}
	}
	return controls
}
