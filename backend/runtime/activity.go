package runtime

import (
	"context"
	"time"

	"github.com/google/uuid"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// Revision waits, up to waitMs, for the runtime to differ from a revision, and returns the one that it is at.
func (rt *services) Revision(ctx context.Context, known uint64, waitMs int) uint64 {
	rt.waitUntil(ctx, waitMs, func(revision uint64) bool { return revision != known })
	revision, _ := rt.changes.state()
	return revision
}

// NewestEvents returns every agent's latest events past a cursor, oldest first.
func (rt *services) NewestEvents(after uint64, limit int) []wire.Event {
	return rt.events.newest(after, limit)
}

// LiveSessions returns every agent's sessions.
func (rt *manager) LiveSessions() []wire.LiveSession {
	live := []wire.LiveSession{}
	for _, s := range rt.sessions.all() {
		live = append(live, s.live())
	}
	return live
}

func (s *session) live() wire.LiveSession {
	live := wire.LiveSession{ID: s.id, Principal: s.principal, Profile: s.lease.Profile, CreatedAt: s.created.UTC()}
	if p := s.foremostPage(); p != nil {
		live.Site = site.Key(p.URL())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	live.Pages = len(s.pages)
	if len(s.running) > 0 {
		live.Running = s.running[len(s.running)-1].Tool.Name
	}
	return live
}

// foremostPage is the page used last, or else the newest, or nil.
func (s *session) foremostPage() *page {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil && len(s.pages) > 0 {
		return s.pages[len(s.pages)-1]
	}
	return s.current
}

// Challenges returns what sessions have asked the owner to solve.
func (rt *manager) Challenges() (items []wire.Attention) {
	for _, s := range rt.sessions.all() {
		s.mu.Lock()
		if s.challenge != nil {
			items = append(items, *s.challenge)
		}
		s.mu.Unlock()
	}
	return items
}

// askOwner raises the tray's attention for a challenge that needs a person. It
// stands until the owner answers, stopAsking is called or the session ends.
func (c *command) askOwner(message string) {
	s := c.session
	s.setChallenge(&wire.Attention{
		ID: uuid.NewString(), Kind: wire.AttentionChallenge, At: time.Now().UTC(),
		Principal: s.principal, SessionID: s.id, Site: site.Key(c.page.URL()), Message: message,
	})
}

func (s *session) stopAsking() { s.setChallenge(nil) }

func (s *session) setChallenge(challenge *wire.Attention) {
	s.mu.Lock()
	s.challenge = challenge
	s.mu.Unlock()
	s.rt.Touch()
}

// DropChallenge stops a session asking for the owner.
func (rt *manager) DropChallenge(sessionID string) {
	if s := rt.sessions.byID(sessionID); s != nil {
		s.stopAsking()
	}
}

// ForemostPage is the page that a session used last, or nil. Taking it neither
// waits for the page's turn nor counts as use of the session.
func (rt *manager) ForemostPage(sessionID string) *browser.Page {
	if s := rt.sessions.byID(sessionID); s != nil {
		if p := s.foremostPage(); p != nil {
			return p.Page
		}
	}
	return nil
}
