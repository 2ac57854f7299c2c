package session

import (
	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// LiveSessions returns every agent's sessions.
func (rt *Manager) LiveSessions() []wire.LiveSession {
	live := []wire.LiveSession{}
	for _, s := range rt.sessions.all() {
		live = append(live, s.live())
	}
	return live
}

func (s *Session) live() wire.LiveSession {
	live := wire.LiveSession{ID: s.ID, Principal: s.Principal, Profile: s.Lease.Profile, CreatedAt: s.created.UTC()}
	if p := s.ForemostPage(); p != nil {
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

// ForemostPage is the page used last, or else the newest, or nil.
func (s *Session) ForemostPage() *Page {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil && len(s.pages) > 0 {
		return s.pages[len(s.pages)-1]
	}
	return s.current
}

// Challenges returns what sessions have asked the owner to solve.
func (rt *Manager) Challenges() (items []wire.Attention) {
	for _, s := range rt.sessions.all() {
		s.mu.Lock()
		if s.challenge != nil {
			items = append(items, *s.challenge)
		}
		s.mu.Unlock()
	}
	return items
}

// StopAsking withdraws the session's challenge from the owner's attention.
func (s *Session) StopAsking() { s.SetChallenge(nil) }

// SetChallenge puts a challenge before the owner.
func (s *Session) SetChallenge(challenge *wire.Attention) {
	s.mu.Lock()
	s.challenge = challenge
	s.mu.Unlock()
	s.rt.Touch()
}

// DropChallenge stops a session asking for the owner.
func (rt *Manager) DropChallenge(sessionID string) {
	if s := rt.sessions.byID(sessionID); s != nil {
		s.StopAsking()
	}
}

// ForemostPage is the page that a session used last, or nil. Taking it neither
// waits for the page's turn nor counts as use of the session.
func (rt *Manager) ForemostPage(sessionID string) *browser.Page {
	if s := rt.sessions.byID(sessionID); s != nil {
		if p := s.ForemostPage(); p != nil {
			return p.Page
		}
	}
	return nil
}
