// Package limit bounds what agents may hold and how long their calls may take.
package limit

import (
	"context"
	"time"
)

// Limits are set above real use. docs/security.md states them.
type Limits struct {
	Sessions, SessionsPerAgent int
	PagesPerSession            int
	calls, CallsPerAgent       int

	SessionIdle time.Duration
	SweepEvery  time.Duration

	Events, EventEvidence int
	EventAge              time.Duration
	Artifacts             int
	ArtifactBytes         int64
	LogBytes              int64
	FileAge               time.Duration
	Replays, ReplayBytes  int
}

// Default are the limits of every runtime outside tests.
var Default = Limits{
	Sessions: 128, SessionsPerAgent: 64,
	PagesPerSession: 32,
	calls:           256, CallsPerAgent: 64,

	SessionIdle: 30 * time.Minute,
	SweepEvery:  time.Minute,

	Events: 2000, EventEvidence: 20_000,
	EventAge:      24 * time.Hour,
	Artifacts:     1000,
	ArtifactBytes: 256 << 20,
	LogBytes:      2 << 20,
	FileAge:       7 * 24 * time.Hour,
	Replays:       512, ReplayBytes: 2 << 20,
}

const (
	// BaseTime is what a command may take beyond the waits that it asks for.
	BaseTime = 35 * time.Second
	// TimePerField is added for each field of a form or an extraction.
	TimePerField = 500 * time.Millisecond
	// TimePerPage is added for each page of a list.
	TimePerPage = 10 * time.Second
	// TimePerRow is added for each of its rows.
	TimePerRow = 20 * time.Millisecond
	// MaxTime bounds any one command, whatever its envelope says.
	MaxTime = 30 * time.Minute
	// OpenTime bounds starting a browser and opening a page in it.
	OpenTime = 60 * time.Second
	// DrainTime is how long Close lets the calls in flight run.
	DrainTime = 20 * time.Second
	// SideTaskTime bounds work that a hung page must not hold up: a glance, a title, a close.
	SideTaskTime = 5 * time.Second
)

// Published are the limits that runtime_info reports.
func (l Limits) Published() map[string]int {
	return map[string]int{
		"sessions":           l.SessionsPerAgent,
		"pagesPerSession":    l.PagesPerSession,
		"callsInFlight":      l.CallsPerAgent,
		"sessionIdleSeconds": int(l.SessionIdle.Seconds()),
		"events":             l.Events,
	}
}

// OwnerWait ends before the minute after which many hosts give a call up.
const OwnerWait = 45 * time.Second

// Until returns a context that also ends with other.
func Until(ctx, other context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(other, cancel)
	return ctx, func() { stop(); cancel() }
}
