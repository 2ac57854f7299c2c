package command

import (
	"cmp"
	"time"

	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/services"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// RecordEvent adds the command to the events that agents and the window read.
func (c *Command) RecordEvent(outcome wire.Outcome, started time.Time) {
	event := wire.Event{
		Kind: wire.EventCommand, Principal: c.Principal.Name, SessionID: c.Session.ID, PageID: c.Page.ID(),
		WorkflowID: c.WorkflowID, CommandID: c.id, Tool: c.Call.Tool.Name, Purpose: inputs.PurposeOf(c.Call.Input),
		Site: c.Site, DurationMs: time.Since(started).Milliseconds(),
		Status: outcome.Error.Status(), Error: outcome.Error, Evidence: recordable(outcome.Evidence),
	}
	// After a navigation the command belongs to the site that it reached.
	reached := site.Key(c.Page.URL())
	if navigate, ok := c.Call.Input.(*wire.Navigate); ok {
		event.Site = cmp.Or(site.Key(navigate.URL), reached)
	}
	c.chosen = chosenControls(outcome.Evidence)
	event = c.Session.ScrubEvent(event)
	event.Purpose = redact.Personal(event.Purpose)
	c.Runtime.Events.Add(services.LoggedEvent{Event: event, Session: c.Session, Sites: []string{event.Site, c.Site, reached}})
	c.Runtime.Touch()
}

// recordable keeps the evidence of what bobby did, and none of what the page said.
func recordable(evidence wire.EvidenceList) wire.EvidenceList {
	var kept wire.EvidenceList
	for _, item := range evidence {
		switch typed := item.(type) {
		case wire.Configuration, wire.Postcondition, wire.FilledFields, wire.RevealedControls,
			wire.SubmitSettlement, wire.FormValidation, wire.ConditionMet, wire.ChallengeDetection, wire.ChallengeSolved:
			kept = append(kept, item)
		case wire.Resolution:
			kept = append(kept, withoutReasons(typed))
		case wire.Dialog:
			kept = append(kept, wire.Dialog{Type: typed.Type, State: typed.State})
		case wire.Popup:
			kept = append(kept, wire.Popup{PageID: typed.PageID, WorkflowHandle: typed.WorkflowHandle})
		case wire.Download:
			kept = append(kept, wire.Download{Filename: typed.Filename, State: typed.State, Bytes: typed.Bytes})
		case wire.Picture:
			kept = append(kept, wire.Picture{ArtifactID: typed.ArtifactID, Width: typed.Width, Height: typed.Height})
		}
	}
	return kept
}

// withoutReasons drops what quotes the page, or a purpose word by word.
func withoutReasons(resolution wire.Resolution) wire.Resolution {
	misses := resolution.Candidates
	resolution.Candidates = nil
	for _, miss := range misses {
		resolution.Candidates = append(resolution.Candidates, wire.NearMiss{Target: miss.Target, Confidence: miss.Confidence})
	}
	return resolution
}
