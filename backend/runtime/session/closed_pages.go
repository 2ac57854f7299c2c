package session

import (
	"slices"

	"bobby/backend/wire"
)

// maxClosedPages bounds the handles that still name a session after their pages have gone.
const maxClosedPages = 1024

// HadPage reports whether a page is, or was, the session's.
func (s *Session) HadPage(id string) bool {
	s.mu.Lock()
	closed := slices.Contains(s.closedPages, id)
	s.mu.Unlock()
	return closed || s.PageByID(id) != nil
}

// noteClosed keeps a page's handle good for its session. The session's mu is held.
func (s *Session) noteClosed(id string) {
	if !slices.Contains(s.closedPages, id) {
		s.closedPages = append(s.closedPages[max(0, len(s.closedPages)-maxClosedPages+1):], id)
	}
}

// MissingPage says why a page cannot be found, and whether its session lives on.
func (rt *Manager) MissingPage(principal, id string) error {
	for _, s := range rt.SessionsOf(principal) {
		if s.HadPage(id) && s.PageByID(id) == nil {
			return wire.Fail(wire.NotFound, "that page was closed or crashed; its session %s is still open", s.ID).
				WithRepair("with the same workflowHandle, call page_open for a new page or session_close; if a submit was under way, call recovery_status first")
		}
	}
	return errNoPage()
}

// reserveSession holds a place for a session. At the limit, it first ends the
// agent's oldest session whose pages have all gone.
func (rt *Manager) reserveSession(principal string) error {
	err := rt.sessions.reserve(principal)
	if own := rt.SessionsOf(principal); err != nil {
		if i := slices.IndexFunc(own, (*Session).emptied); i >= 0 {
			own[i].Close("its pages had closed, and a new session needed its place")
			return rt.sessions.reserve(principal)
		}
	}
	return err
}

func (s *Session) emptied() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.closedPages) > 0 && len(s.pages) == 0 && len(s.running) == 0
}
