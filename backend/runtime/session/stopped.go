package session

import (
	"slices"
	"sync"

	"bobby/backend/wire"
)

// mostStopped bounds the ids of sessions and pages that are remembered as stopped.
const mostStopped = 4096

var errStopped = wire.Fail(wire.PolicyDenied, "the owner stopped this session").
	WithRepair("do not start again unless the user asks you to; tell them how far you got")

// stoppedIDs are the sessions that the owner ended, and their pages, so that their agents hear why they are gone.
type stoppedIDs struct {
	mu  sync.Mutex
	ids []stoppedID
}

type stoppedID struct{ principal, id string }

// StopSession ends any agent's session for the owner, if it has not ended yet.
func (rt *Manager) StopSession(id string) {
	s := rt.sessions.byID(id)
	if s == nil {
		return
	}
	stopped := &rt.stopped
	stopped.mu.Lock()
	stopped.ids = append(stopped.ids, stoppedID{s.Principal, s.ID})
	for _, p := range s.AllPages() {
		stopped.ids = append(stopped.ids, stoppedID{s.Principal, p.ID()})
	}
	stopped.ids = slices.Delete(stopped.ids, 0, max(0, len(stopped.ids)-mostStopped))
	stopped.mu.Unlock()
	s.end(errStopped)
	s.Close("the owner ended it")
}

// UnlessStopped is the error for a session or page that is gone.
func (rt *Manager) UnlessStopped(principal string, gone error, ids ...string) error {
	stopped := &rt.stopped
	stopped.mu.Lock()
	defer stopped.mu.Unlock()
	if slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(stopped.ids, stoppedID{principal, id}) }) {
		return errStopped
	}
	return gone
}
