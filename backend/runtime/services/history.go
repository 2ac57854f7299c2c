package services

import (
	"slices"
	"time"

	"bobby/backend/auth"
	"bobby/backend/history"
	"bobby/backend/journal"
	"bobby/backend/wire"
)

// History is what the home's agents have done.
func (rt *Services) History() *history.Store { return rt.history }

func (rt *Services) openHistory() (err error) {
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
func (rt *Services) recordInterrupted(entry journal.Entry) {
	unconfirmed := wire.HistoryFilter{SessionID: entry.SessionID, Outcome: wire.HistoryOutcome(wire.StatusNeedsReconciliation)}
	last, err := rt.history.Read(wire.HistoryQuery{HistoryFilter: unconfirmed, Limit: 100})
	if err != nil || slices.ContainsFunc(last.Rows, func(row wire.HistoryRow) bool { return isRowOf(entry, row) }) {
		return
	}
	rt.AddToHistory(wire.HistoryRow{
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
func (rt *Services) settleInHistory(entry journal.Entry) {
	rt.LogError("record a verdict in the history", rt.history.Amend(entry.SessionID, entry.At, func(row *wire.HistoryRow) {
		if isRowOf(entry, *row) {
			row.Verdict = entry.Verdict
		}
	}))
	rt.Touch()
}

// AddToHistory writes a row. A failure goes to the log.
func (rt *Services) AddToHistory(row wire.HistoryRow) {
	rt.LogError("write the history", rt.history.Add(row))
	rt.Touch()
}

// RecordRefusal adds to the history a call that was turned away before it became
// a command. Its message is left out: with no input read, its values are not known.
func (rt *Services) RecordRefusal(principal auth.Principal, tool string, err error) {
	failure := wire.FailureOf(err)
	if wire.ToolNamed(tool) == nil {
		tool = "unknown_tool"
	}
	rt.AddToHistory(wire.HistoryRow{Agent: principal.Name, Tool: tool, Status: failure.Status(), Code: failure.Code, Refused: true})
}
