package runtime

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"bobby/backend/auth"
	"bobby/backend/history"
	"bobby/backend/journal"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// maxRowControls bounds the row of a very long form.
const maxRowControls = 64

// History is what the home's agents have done.
func (rt *services) History() *history.Store { return rt.history }

func (rt *services) openHistory() (err error) {
	if rt.history, err = history.Open(rt.Home().HistoryDir(), func() int { return rt.Config().Owner.HistoryDays }); err != nil {
		return err
	}
	for _, entry := range rt.submits.Unsettled() {
		if entry.Status == "" && entry.Site != "" {
			rt.recordInterrupted(entry)
		}
	}
	return nil
}

// recordInterrupted adds the row of a submit whose command a crash kept from ending.
func (rt *services) recordInterrupted(entry journal.Entry) {
	unconfirmed := wire.HistoryFilter{SessionID: entry.SessionID, Outcome: wire.HistoryOutcome(wire.StatusNeedsReconciliation)}
	last, err := rt.history.Read(wire.HistoryQuery{HistoryFilter: unconfirmed, Limit: 100})
	if err != nil || slices.ContainsFunc(last.Rows, func(row wire.HistoryRow) bool { return isRowOf(entry, row) }) {
		return
	}
	rt.addToHistory(wire.HistoryRow{
		Time: entry.At, Agent: entry.Principal, Tool: entry.Tool, Site: entry.Site, SessionID: entry.SessionID, CommandID: entry.CommandID,
		Status: wire.StatusNeedsReconciliation, Message: "bobby stopped before it knew how the submit ended",
		Controls: []wire.HistoryControl{{Name: entry.Label, ResolutionPath: wire.PathDeterministic}},
	})
}

// isRowOf also asks whether the click came during the command, since a caller may reuse a commandId.
func isRowOf(entry journal.Entry, row wire.HistoryRow) bool {
	const rounding = 5 * time.Millisecond
	began := row.Time.Add(-time.Duration(row.DurationMs) * time.Millisecond)
	return row.CommandID != "" && row.CommandID == entry.CommandID && entry.At.After(began.Add(-rounding)) && entry.At.Before(row.Time.Add(rounding))
}

// settleInHistory puts the verdict on an unconfirmed submit into its row.
func (rt *services) settleInHistory(entry journal.Entry) {
	rt.logError("record a verdict in the history", rt.history.Amend(entry.SessionID, entry.At, func(row *wire.HistoryRow) {
		if isRowOf(entry, *row) {
			row.Verdict = entry.Verdict
		}
	}))
	rt.Touch()
}

func (rt *services) addToHistory(row wire.HistoryRow) {
	rt.logError("write the history", rt.history.Add(row))
	rt.Touch()
}

// RecordRefusal adds to the history a call that was turned away before it became
// a command. Its message is left out: with no input read, its values are not known.
func (rt *services) RecordRefusal(principal auth.Principal, tool string, err error) {
	failure := wire.FailureOf(err)
	if wire.ToolNamed(tool) == nil {
		tool = "unknown_tool"
	}
	rt.addToHistory(wire.HistoryRow{Agent: principal.Name, Tool: tool, Status: failure.Status(), Code: failure.Code, Refused: true})
}

// recordInHistory adds a command's row. An error means that it was refused before it ran.
func (c *command) recordInHistory(started time.Time, outcome wire.Outcome, err error) {
	failure := cmp.Or(wire.FailureOf(err), outcome.Error)
	if len(outcome.Steps) > 0 || (failure == nil && onlyAsksBobby(c.call.Input)) {
		return // steps have rows of their own
	}
	// A command may be refused or replayed before its page is looked up.
	found := *c
	if found.session == nil && found.call.Tool.OnPage {
		_ = found.findPage() // with no page, the row names none
	}
	row := wire.HistoryRow{
		Agent: c.Principal.Name, Tool: c.call.Tool.Name, Site: found.siteForHistory(), Status: failure.Status(),
		DurationMs: time.Since(started).Milliseconds(), Refused: err != nil, Replayed: outcome.Replayed, Controls: c.chosen,
	}
	if found.session != nil {
		// Only a session knows the values that a purpose may quote.
		row.SessionID, row.Profile, row.Purpose = found.session.id, found.session.lease.Profile, purposeOf(c.call.Input)
	}
	if failure != nil {
		row.Code, row.Message = failure.Code, withoutPageWords(failure, row)
	}
	if failure != nil && failure.Unsettled && c.record.Clicked() {
		row.CommandID = c.id
	}
	found.scrubRow(&row)
	c.rt.addToHistory(row)
	if found.session != nil {
		found.session.rescrubHistory(row, enteredBy(c.call.Input))
	}
}

// onlyAsksBobby is true of the calls that touch no browser, and that agents poll.
func onlyAsksBobby(input any) bool {
	switch input.(type) {
	case *wire.EventsRead, *wire.RuntimeInfoRead, *wire.SessionList, *wire.PageList, *wire.RecoveryStatus:
		return true
	default:
		return false
	}
}

// siteForHistory is where a command went or tried to go, or else where it was.
func (c *command) siteForHistory() string {
	var address string
	switch input := c.call.Input.(type) {
	case *wire.WorkflowStart:
		address = input.URL
	case *wire.PageOpen:
		address = input.URL
	case *wire.Navigate:
		address = input.URL
	}
	if key := cmp.Or(site.Key(address), c.site); key != "" || c.page == nil {
		return key
	}
	return site.Key(c.page.URL())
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
