package runtime

import (
	"cmp"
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
	"bobby/backend/wire"
)

// session is one principal's share of a browser.
type session struct {
	rt         *manager
	id         string
	workflowID string // of the calls that name none
	principal  string
	connection *Connection
	policy     wire.ExecutionPolicy
	viewport   *wire.Viewport
	created    time.Time
	lease      *profile.Lease
	memory     sessionMemory

	// trail is what it has done, for routine_save.
	trail routine.Trail

	// typed are all the values put into its pages; concealed, the sensitive ones.
	typed, concealed redact.Values
	recorded         recordedTexts
	// took is whether it has had a script or a stored secret.
	took       atomic.Int32
	possession possession

	life context.Context
	end  context.CancelCauseFunc

	mu          sync.Mutex
	pages       []*page
	closedPages []string // their ids
	current     *page    // used last
	running     []*wire.Call
	lastUsed    time.Time
	challenge   *wire.Attention
}

// manager holds a home's sessions, and is the owner's way to them.
type manager struct {
	*services
	sessions *sessionTable
	// windows counts the owner's open ones.
	windows atomic.Int32
	stopped stoppedIDs
}

// newManager starts with no sessions.
func newManager(shared *services) *manager {
	return &manager{services: shared, sessions: newSessionTable(shared.limits)}
}

// Connection is a client whose sessions end when it does.
type Connection struct {
	rt     *manager
	closed atomic.Bool
}

// Connect starts a Connection.
func (rt *manager) Connect() *Connection { return &Connection{rt: rt} }

// Close ends the sessions that were opened over the connection.
func (c *Connection) Close() {
	c.closed.Store(true)
	c.rt.endSessions("its connection closed", func(s *session) bool { return s.connection == c })
}

// EndSessionsOf ends a principal's sessions, as when its token is revoked.
func (rt *manager) EndSessionsOf(principal string) {
	rt.endSessions("its agent lost access", func(s *session) bool { return s.principal == principal })
}

// SessionCount is how many sessions are open.
func (rt *manager) SessionCount() int { return len(rt.sessions.all()) }

// openSession opens a session and makes it the command's own.
func (c *command) openSession(ctx context.Context, input wire.SessionCreate) (err error) {
	c.workflowID = cmp.Or(c.workflowID, uuid.NewString())
	c.session, err = c.rt.newSession(ctx, c.Principal.Name, c.Connection, c.workflowID, input)
	return err
}

// newSession opens a session. With a connection, it ends when that does.
func (rt *manager) newSession(ctx context.Context, principal string, connection *Connection, workflowID string, input wire.SessionCreate) (*session, error) {
	if err := rt.checkVisionPolicy(input.ExecutionPolicy); err != nil {
		return nil, err
	}
	if err := rt.reserveSession(principal); err != nil {
		return nil, err
	}
	s := &session{
		rt: rt, id: uuid.NewString(), workflowID: workflowID, principal: principal,
		connection: connection, policy: input.ExecutionPolicy, viewport: input.Viewport, created: time.Now(), lastUsed: time.Now(),
	}
	ctx, cancel := context.WithTimeout(ctx, openTime)
	defer cancel()
	var err error
	s.lease, err = rt.pool.Open(ctx, profile.Request{Profile: input.Profile, Principal: s.principal, Guard: rt.guardURL, Access: access{s}})
	if err != nil {
		rt.sessions.unreserve(s.principal)
		return nil, err
	}
	s.life, s.end = context.WithCancelCause(rt.life)
	s.openMemory()
	rt.sessions.add(s)
	rt.recordSessionEvent(s, wire.EventSessionOpened, "")
	rt.background.Go(s.watchBrowser)
	if s.connection != nil && s.connection.closed.Load() {
		s.close("its connection closed")
		return nil, context.Canceled
	}
	return s, nil
}

func (s *session) downloadDir() string { return filepath.Join(s.rt.Home().DownloadsDir(), s.id) }

// watchBrowser frees the session's place when its browser dies.
func (s *session) watchBrowser() {
	select {
	case <-s.lease.Done():
		s.close("its browser ended")
	case <-s.life.Done():
	}
}

func (rt *manager) endSessions(reason string, match func(*session) bool) {
	var closing sync.WaitGroup
	for _, s := range rt.sessions.all() {
		if match(s) {
			closing.Go(func() { s.close(reason) })
		}
	}
	closing.Wait()
}

// close cancels the session's commands and closes its pages.
func (s *session) close(reason string) {
	if !s.rt.sessions.remove(s) {
		return
	}
	s.end(wire.Fail(wire.BrowserCommandFailed, "the session ended during the call: %s", reason).
		WithRepair("call workflow_start for a new one"))
	for _, p := range s.allPages() {
		s.rt.submits.WithdrawRequests(p.ID())
	}
	ctx, cancel := context.WithTimeout(context.Background(), asideTime)
	defer cancel()
	s.rt.logError("close a session's pages", s.lease.Close(ctx))
	s.rt.events.seal(s)
	s.rt.recordSessionEvent(s, wire.EventSessionClosed, reason)
}

// Ended reports whether the session has closed.
func (s *session) Ended() bool { return s.life.Err() != nil }

// explainEnd says why a command was cut off, if that was the end of its session.
func (s *session) explainEnd(failure *wire.Failure) *wire.Failure {
	ended, ok := errors.AsType[*wire.Failure](context.Cause(s.life))
	switch {
	case !ok || failure == nil || failure.Code != wire.DeadlineExceeded:
		return failure
	case failure.Unsettled:
		return ended.AsUnsettled()
	default:
		return ended
	}
}

// use marks the command's session as working for it, until done is called.
func (c *command) use() (done func()) { return c.session.begin(&c.call, c.page) }

// begin marks the session as working on a call, until done is called. The page may be nil.
func (s *session) begin(call *wire.Call, on *page) (done func()) {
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

// idle reports whether nobody has a reason to keep the session.
func (s *session) idle() bool {
	if s.possession.isTaken() {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connection == nil && len(s.running) == 0 && time.Since(s.lastUsed) > s.rt.limits.sessionIdle
}

func (s *session) describe() wire.Session {
	described := wire.Session{ID: s.id, Profile: s.lease.Profile, ExecutionPolicy: s.policy, CreatedAt: s.created.UTC(), PageIDs: []string{}}
	for _, p := range s.allPages() {
		described.PageIDs = append(described.PageIDs, p.ID())
	}
	return described
}
