package runtime

import (
	"cmp"
	"context"
	"time"

	"bobby/backend/redact"
	"bobby/backend/site"
	"bobby/backend/wire"
)

const defaultEventLimit = 100

func (c *command) recordEvent(outcome wire.Outcome, started time.Time) {
	event := wire.Event{
		Kind: wire.EventCommand, Principal: c.Principal.Name, SessionID: c.session.id, PageID: c.page.ID(),
		WorkflowID: c.workflowID, CommandID: c.id, Tool: c.call.Tool.Name, Purpose: purposeOf(c.call.Input),
		Site: c.site, DurationMs: time.Since(started).Milliseconds(),
		Status: outcome.Error.Status(), Error: outcome.Error, Evidence: recordable(outcome.Evidence),
	}
	// After a navigation the command belongs to the site that it reached.
	reached := site.Key(c.page.URL())
	if navigate, ok := c.call.Input.(*wire.Navigate); ok {
		event.Site = cmp.Or(site.Key(navigate.URL), reached)
	}
	c.chosen = chosenControls(outcome.Evidence)
	event = c.session.ScrubEvent(event)
	event.Purpose = redact.Personal(event.Purpose)
	c.rt.events.add(loggedEvent{Event: event, session: c.session, sites: []string{event.Site, c.site, reached}})
	c.rt.Touch()
}

func (rt *manager) recordSessionEvent(s *session, kind wire.EventKind, reason string) {
	rt.events.add(loggedEvent{Event: wire.Event{Kind: kind, Principal: s.principal, SessionID: s.id, Reason: reason}})
	rt.Touch()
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

// ScrubEvent hides every value typed in the session so far.
func (s *session) ScrubEvent(event wire.Event) wire.Event {
	event.Purpose = s.forRecord(event.Purpose)
	event.Error = redact.Deep(event.Error, s.forRecord)
	event.Evidence = redact.Deep(event.Evidence, s.forRecord)
	return event
}

func (c *command) readEvents(ctx context.Context, input *wire.EventsRead) wire.Outcome {
	var events wire.Events
	c.rt.waitUntil(ctx, input.WaitMs, func(uint64) bool {
		events = c.rt.events.read(c.Principal.Name, input.After, cmp.Or(input.Limit, defaultEventLimit))
		return events.Gap || len(events.Events) > 0
	})
	return completed(events)
}
