package runtime

import (
	"bobby/backend/intent"
	"bobby/backend/wire"
)

// memories, sessionMemory and pageMemory are what the runtime, a session and a page remember.
type (
	memories      struct{}
	sessionMemory struct{}
	pageMemory    struct{}
)

func (rt *Runtime) openMemory() {}

func (rt *Runtime) closeMemory() error { return nil }

// openMemory runs once the session has its lease, whose Memory names its store.
func (s *session) openMemory() {}

// noteTyped is given every input before it runs.
func (m *sessionMemory) noteTyped(any) {}

// askMemory serves what memory can answer without touching the page.
func (c *command) askMemory() (outcome wire.Outcome, answered bool) {
	switch c.call.Input.(type) {
	case *wire.ContextAsk, *wire.ContextNeighbors:
		return wire.Outcome{Answer: wire.Answer{Hit: new(false), NextStep: "a11y_snapshot"}}, true
	default:
		return wire.Outcome{}, false
	}
}

// remember learns from a report before its outcome leaves.
func (c *command) remember(_ intent.Report, outcome *wire.Outcome) {
	if _, observes := c.call.Input.(*wire.Observe); observes {
		outcome.Source = wire.SourceLive
	}
}
