package runtime

import (
	"slices"
	"sync"
	"time"

	"bobby/backend/wire"
)

// eventLog is the latest events of every principal. It is never written to disk.
type eventLog struct {
	limits limits
	start  uint64 // cursors below this are from before a restart

	mu       sync.Mutex
	events   []loggedEvent // oldest first
	cursor   uint64
	evidence int
	// dropped is the cursor of each principal's newest event that is gone.
	dropped map[string]uint64
}

type loggedEvent struct {
	wire.Event
	// sites are those whose erasure takes the event along.
	sites []string
	// session is set while it is open. A purpose may quote a value that is typed
	// only later, so until then the event is scrubbed afresh when read.
	session scrubber
}

// scrubber is a session, which knows the values that were typed in it.
type scrubber interface {
	ScrubEvent(wire.Event) wire.Event
	Ended() bool
}

func (e loggedEvent) scrubbed() wire.Event {
	if e.session == nil {
		return e.Event
	}
	return e.session.ScrubEvent(e.Event)
}

func newEventLog(limits limits) *eventLog {
	start := startOfCount()
	return &eventLog{limits: limits, start: start, cursor: start, dropped: map[string]uint64{}}
}

func (l *eventLog) add(event loggedEvent) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if event.session != nil && event.session.Ended() {
		event.session = nil
	}
	l.cursor++
	event.Cursor, event.At = l.cursor, time.Now().UTC()
	l.events = append(l.events, event)
	l.evidence += len(event.Evidence)
	for len(l.events) > l.limits.events || l.evidence > l.limits.eventEvidence {
		l.noteDropped(l.events[0])
		l.events[0] = loggedEvent{}
		l.events = l.events[1:]
	}
}

func (l *eventLog) noteDropped(event loggedEvent) {
	l.evidence -= len(event.Evidence)
	l.dropped[event.Principal] = max(l.dropped[event.Principal], event.Cursor)
}

// drop removes events, which readers then see as a gap.
func (l *eventLog) drop(match func(loggedEvent) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = slices.DeleteFunc(l.events, func(event loggedEvent) bool {
		matched := match(event)
		if matched {
			l.noteDropped(event)
		}
		return matched
	})
}

// seal scrubs a session's events for the last time, and lets go of its values.
func (l *eventLog) seal(s scrubber) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, event := range l.events {
		if event.session == s {
			l.events[i].Event, l.events[i].session = event.scrubbed(), nil
		}
	}
}

// read returns a principal's first events after a cursor.
func (l *eventLog) read(principal string, after uint64, limit int) wire.Events {
	l.mu.Lock()
	foreign := after != 0 && (after < l.start || after > l.cursor)
	if foreign {
		after = l.start
	}
	page := wire.Events{Gap: foreign || after < l.dropped[principal], Cursor: max(after, l.dropped[principal])}
	var found []loggedEvent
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
func (l *eventLog) newest(after uint64, limit int) []wire.Event {
	l.mu.Lock()
	found := slices.Clone(l.events[max(0, len(l.events)-limit):])
	l.mu.Unlock()
	return scrubAll(slices.DeleteFunc(found, func(e loggedEvent) bool { return e.Cursor <= after }))
}

func scrubAll(logged []loggedEvent) []wire.Event {
	events := make([]wire.Event, len(logged))
	for i, event := range logged {
		events[i] = event.scrubbed()
	}
	return events
}
