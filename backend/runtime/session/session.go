// Package session keeps an agent's pages between calls, and the values that must
// not leave them. The owner may watch a session, stop it or take it over.
package session

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"bobby/backend/profile"
	"bobby/backend/redact"
	"bobby/backend/routine"
	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// Session is one principal's share of a browser.
type Session struct {
	rt         *Manager
	ID         string
	WorkflowID string // of the calls that name none
	Principal  string
	connection *Connection
	Policy     wire.ExecutionPolicy
	Viewport   *wire.Viewport
	created    time.Time
	Lease      *profile.Lease
	Memory     Memory

	// Trail is what it has done, for routine_save.
	Trail routine.Trail

	// Typed are all the values put into its pages; concealed, the sensitive ones.
	Typed, concealed redact.Values
	recorded         recordedTexts
	// took is whether it has had a script or a stored secret.
	took     atomic.Int32
	takeOver takeOver

	Life context.Context
	end  context.CancelCauseFunc

	mu          sync.Mutex
	pages       []*Page
	closedPages []string // their ids
	current     *Page    // used last
	running     []*wire.Call
	lastUsed    time.Time
	challenge   *wire.Attention
}

// NewSession opens a session. With a connection, it ends when that does.
func (rt *Manager) NewSession(ctx context.Context, principal string, connection *Connection, workflowID string, input wire.SessionCreate) (*Session, error) {
	if err := rt.CheckVisionPolicy(input.ExecutionPolicy); err != nil {
		return nil, err
	}
	if err := rt.reserveSession(principal); err != nil {
		return nil, err
	}
	s := &Session{
		rt: rt, ID: uuid.NewString(), WorkflowID: workflowID, Principal: principal,
		connection: connection, Policy: input.ExecutionPolicy, Viewport: input.Viewport, created: time.Now(), lastUsed: time.Now(),
	}
	ctx, cancel := context.WithTimeout(ctx, limit.OpenTime)
	defer cancel()
	var err error
	s.Lease, err = rt.Profiles().Open(ctx, profile.Request{Profile: input.Profile, Principal: s.Principal, Guard: rt.GuardURL, Access: access{s}})
	if err != nil {
		rt.sessions.unreserve(s.Principal)
		return nil, err
	}
	s.Life, s.end = context.WithCancelCause(rt.Life)
	s.openMemory()
	rt.sessions.add(s)
	rt.recordSessionEvent(s, wire.EventSessionOpened, "")
	rt.Background.Go(s.watchBrowser)
	if s.connection != nil && s.connection.closed.Load() {
		s.Close("its connection closed")
		return nil, context.Canceled
	}
	return s, nil
}

func (s *Session) downloadDir() string { return filepath.Join(s.rt.Home().DownloadsDir(), s.ID) }

// watchBrowser frees the session's place when its browser dies.
func (s *Session) watchBrowser() {
	select {
	case <-s.Lease.Done():
		s.Close("its browser ended")
	case <-s.Life.Done():
	}
}

// Close cancels the session's commands and closes its pages.
func (s *Session) Close(reason string) {
	if !s.rt.sessions.remove(s) {
		return
	}
	s.end(wire.Fail(wire.BrowserCommandFailed, "the session ended during the call: %s", reason).
		WithRepair("call workflow_start for a new one"))
	for _, p := range s.AllPages() {
		s.rt.Submits().WithdrawRequests(p.ID())
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit.SideTaskTime)
	defer cancel()
	s.rt.LogError("close a session's pages", s.Lease.Close(ctx))
	s.rt.Events.Seal(s)
	s.rt.recordSessionEvent(s, wire.EventSessionClosed, reason)
}

// Ended reports whether the session has closed.
func (s *Session) Ended() bool { return s.Life.Err() != nil }

// explainEnd says why a command was cut off, if that was the end of its session.
func (s *Session) explainEnd(failure *wire.Failure) *wire.Failure {
	ended, ok := errors.AsType[*wire.Failure](context.Cause(s.Life))
	switch {
	case !ok || failure == nil || failure.Code != wire.DeadlineExceeded:
		return failure
	case failure.Unsettled:
		return ended.AsUnsettled()
	default:
		return ended
	}
}

// Begin marks the session as working on a call, until done is called. The page may be nil.
func (s *Session) Begin(call *wire.Call, on *Page) (done func()) {
	s.mu.Lock()
	s.running = append(s.running, call)
	if on != nil {
		s.current = on
	}
	s.mu.Unlock()
	s.rt.Touch()
	return func() {
		s.mu.Lock()
		s.running = slices.DeleteFunc(s.running, func(other *wire.Call) bool { return other == call })
		s.lastUsed = time.Now()
		s.mu.Unlock()
		s.rt.Touch()
	}
}

// Idle reports whether nobody has a reason to keep the session.
func (s *Session) Idle() bool {
	if s.takeOver.isTaken() {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connection == nil && len(s.running) == 0 && time.Since(s.lastUsed) > s.rt.Limits.SessionIdle
}

// Describe is the session as session_list shows it.
func (s *Session) Describe() wire.Session {
	described := wire.Session{ID: s.ID, Profile: s.Lease.Profile, ExecutionPolicy: s.Policy, CreatedAt: s.created.UTC(), PageIDs: []string{}}
	for _, p := range s.AllPages() {
		described.PageIDs = append(described.PageIDs, p.ID())
	}
	return described
}
