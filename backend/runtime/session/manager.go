package session

import (
	"slices"
	"sync"
	"sync/atomic"

	"bobby/backend/runtime/services"
	"bobby/backend/wire"
)

// SessionsOf are a principal's sessions, oldest first.
func (rt *Manager) SessionsOf(principal string) []*Session {
	return slices.DeleteFunc(rt.sessions.all(), func(s *Session) bool { return s.Principal != principal })
}

// PageOf is one of a principal's pages, or nil.
func (rt *Manager) PageOf(principal, id string) *Page { return rt.sessions.page(principal, id) }

func (rt *Manager) recordSessionEvent(s *Session, kind wire.EventKind, reason string) {
	rt.Events.Add(services.LoggedEvent{Event: wire.Event{Kind: kind, Principal: s.Principal, SessionID: s.ID, Reason: reason}})
	rt.Touch()
}

// Busy reports whether stopping would cost someone something: a session, or a
// profile that the owner has open.
func (rt *Manager) Busy() bool { return rt.SessionCount() > 0 || rt.Profiles().Busy() }

// Manager holds a home's sessions, and is the owner's way to them.
type Manager struct {
	*services.Services
	sessions *sessionTable
	// windows counts the owner's open ones.
	windows atomic.Int32
	stopped stoppedIDs
}

// NewManager starts with no sessions.
func NewManager(shared *services.Services) *Manager {
	return &Manager{Services: shared, sessions: newSessionTable(shared.Limits)}
}

// Connection is a client whose sessions end when it does.
type Connection struct {
	rt     *Manager
	closed atomic.Bool
}

// Connect starts a Connection.
func (rt *Manager) Connect() *Connection { return &Connection{rt: rt} }

// Close ends the sessions that were opened over the connection.
func (c *Connection) Close() {
	c.closed.Store(true)
	c.rt.EndSessions("its connection closed", func(s *Session) bool { return s.connection == c })
}

// EndSessionsOf ends a principal's sessions, as when its token is revoked.
func (rt *Manager) EndSessionsOf(principal string) {
	rt.EndSessions("its agent lost access", func(s *Session) bool { return s.Principal == principal })
}

// SessionCount is how many sessions are open.
func (rt *Manager) SessionCount() int { return len(rt.sessions.all()) }

// EndSessions closes the sessions that match, and waits for them.
func (rt *Manager) EndSessions(reason string, match func(*Session) bool) {
	var closing sync.WaitGroup
	for _, s := range rt.sessions.all() {
		if match(s) {
			closing.Go(func() { s.Close(reason) })
		}
	}
	closing.Wait()
}

// VisionSessions counts the live sessions that opted in to vision.
func (rt *Manager) VisionSessions() int {
	return len(slices.DeleteFunc(rt.sessions.all(), func(s *Session) bool { return !s.Policy.VisionAssist }))
}
