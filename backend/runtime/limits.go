package runtime

import "time"

// limits are set above real use. docs/security.md states them.
type limits struct {
	sessions, sessionsPerAgent int
	pagesPerSession            int
	calls, callsPerAgent       int

	sessionIdle time.Duration
	sweepEvery  time.Duration

	events, eventEvidence int
	eventAge              time.Duration
	artifacts             int
	artifactBytes         int64
	logBytes              int64
	fileAge               time.Duration
	replays, replayBytes  int
}

var defaultLimits = limits{
	sessions: 128, sessionsPerAgent: 64,
	pagesPerSession: 32,
	calls:           256, callsPerAgent: 64,

	sessionIdle: 30 * time.Minute,
	sweepEvery:  time.Minute,

	events: 2000, eventEvidence: 20_000,
	eventAge:      24 * time.Hour,
	artifacts:     1000,
	artifactBytes: 256 << 20,
	logBytes:      2 << 20,
	fileAge:       7 * 24 * time.Hour,
	replays:       512, replayBytes: 2 << 20,
}

const (
	// baseTime is what a command may take beyond the waits that it asks for.
	baseTime = 35 * time.Second
	// timePerField is added for each field of a form or an extraction.
	timePerField = 500 * time.Millisecond
	// timePerPage and timePerRow are added for a list.
	timePerPage, timePerRow = 10 * time.Second, 20 * time.Millisecond
	// maxTime bounds any one command, whatever its envelope says.
	maxTime = 30 * time.Minute
	// openTime bounds starting a browser and opening a page in it.
	openTime = 60 * time.Second
	// drainTime is how long Close lets the calls in flight run.
	drainTime = 20 * time.Second
	// asideTime bounds work that a hung page must not hold up: a glance, a title, a close.
	asideTime = 5 * time.Second
)

// published are the limits that runtime_info reports.
func (l limits) published() map[string]int {
	return map[string]int{
		"sessions":           l.sessionsPerAgent,
		"pagesPerSession":    l.pagesPerSession,
		"callsInFlight":      l.callsPerAgent,
		"sessionIdleSeconds": int(l.sessionIdle.Seconds()),
		"events":             l.events,
	}
}
