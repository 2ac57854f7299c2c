package services

import (
	"slices"
	"sync"
	"time"

	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// EventLog is the latest events of every principal. It is never written to disk.
type EventLog struct {
	limits limit.Limits
	start  uint64 // cursors below this are from before a restart

	mu       sync.Mutex
	events   []LoggedEvent // oldest first
	Cursor   uint64
	evidence int
	// dropped is the cursor of each principal's newest event that is gone.
	dropped map[string]uint64
}

// LoggedEvent is an event, with what is needed to scrub or forget it.
type LoggedEvent struct {
	wire.Event
	// Sites are those whose erasure takes the event along.
	Sites []string
	// Session is set while it is open. A purpose may quote a value that is typed
	// only later, so until then the event is scrubbed afresh when read.
	Session scrubber
}

// scrubber is a session, which knows the values that were typed in it.
type scrubber interface {
	ScrubEvent(wire.Event) wire.Event
	Ended() bool
}

func (e LoggedEvent) scrubbed() wire.Event {
	if e.Session == nil {
		return e.Event
	}
	return e.Session.ScrubEvent(e.Event)
}

// NewEventLog starts with no events.
func NewEventLog(limits limit.Limits) *EventLog {
	start := startOfCount()
	return &EventLog{limits: limits, start: start, Cursor: start, dropped: map[string]uint64{}}
}

// Add numbers and keeps an event, and drops the oldest that are past the limits.
func (l *EventLog) Add(event LoggedEvent) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if event.Session != nil && event.Session.Ended() {
		event.Session = nil
	}
	l.Cursor++
	event.Cursor, event.At = l.Cursor, time.Now().UTC()
	l.events = append(l.events, event)
	l.evidence += len(event.Evidence)
	for len(l.events) > l.limits.Events || l.evidence > l.limits.EventEvidence {
		l.noteDropped(l.events[0])
		l.events[0] = LoggedEvent{}
		l.events = l.events[1:]
	}
}

func (l *EventLog) noteDropped(event LoggedEvent) {
	l.evidence -= len(event.Evidence)
	l.dropped[event.Principal] = max(l.dropped[event.Principal], event.Cursor)
}

// drop removes events, which readers then see as a gap.
func (l *EventLog) drop(match func(LoggedEvent) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = slices.DeleteFunc(l.events, func(event LoggedEvent) bool {
		matched := match(event)
		if matched {
			l.noteDropped(event)
		}
		return matched
	})
}

// Seal scrubs a session's events for the last time, and lets go of its values.
func (l *EventLog) Seal(s scrubber) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, event := range l.events {
		if event.Session == s {
			l.events[i].Event, l.events[i].Session = event.scrubbed(), nil
		}
	}
}

// Read returns a principal's first events after a cursor.
func (l *EventLog) Read(principal string, after uint64, limit int) wire.Events {
	l.mu.Lock()
	foreign := after != 0 && (after < l.start || after > l.Cursor)
	if foreign {
		after = l.start
	}
	page := wire.Events{Gap: foreign || after < l.dropped[principal], Cursor: max(after, l.dropped[principal])}
	var found []LoggedEvent
	for _, event := range l.events {
		if event.Cursor > after && event.Principal == principal && len(found) < limit {
			found = append(found, event)
		}
	}
	l.mu.Unlock()
	if len(found) == limit {
		page.Cursor = found[limit-1].Cursor
	} else if len(found) > 0 {
		page.Cursor = max(page.Cursor, found[len(found)-1].Cursor)
	}
	page.Events = scrubAll(found)
	return page
}

// newest returns every principal's last events after a cursor.
func (l *EventLog) newest(after uint64, limit int) []wire.Event {
	l.mu.Lock()
	found := slices.Clone(l.events[max(0, len(l.events)-limit):])
	l.mu.Unlock()
	return scrubAll(slices.DeleteFunc(found, func(e LoggedEvent) bool { return e.Cursor <= after }))
}

func scrubAll(logged []LoggedEvent) []wire.Event {
	events := make([]wire.Event, len(logged))
	for i, event := range logged {
		events[i] = event.scrubbed()
	}
	return events
}

// NewestEvents returns every agent's latest events past a cursor, oldest first.
func (rt *Services) NewestEvents(after uint64, limit int) []wire.Event {
	return rt.Events.newest(after, limit)
}
