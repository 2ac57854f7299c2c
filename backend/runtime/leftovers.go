package runtime

import (
	"slices"

	"bobby/backend/wire"
)

// maxClosedPages bounds the handles that still name a session after their pages have gone.
const maxClosedPages = 1024

// hadPage reports whether a page is, or was, the session's.
func (s *session) hadPage(id string) bool {
	s.mu.Lock()
	closed := slices.Contains(s.closedPages, id)
	s.mu.Unlock()
	return closed || s.page(id) != nil
}

// noteClosed keeps a page's handle good for its session. The session's mu is held.
func (s *session) noteClosed(id string) {
	if !slices.Contains(s.closedPages, id) {
		s.closedPages = append(s.closedPages[max(0, len(s.closedPages)-maxClosedPages+1):], id)
	}
}

// missingPage says why a page cannot be found, and whether its session lives on.
func (rt *manager) missingPage(principal, id string) error {
	for _, s := range rt.sessionsOf(principal) {
		if s.hadPage(id) && s.page(id) == nil {
			return wire.Fail(wire.NotFound, "that page was closed or crashed; its session %s is still open", s.id).
				WithRepair("with the same workflowHandle, call page_open for a new page or session_close; if a submit was under way, call recovery_status first")
		}
	}
	return errNoPage()
}

// reserveSession holds a place for a session. At the limit, it first ends the
// agent's oldest session whose pages have all gone.
func (rt *manager) reserveSession(principal string) error {
	err := rt.sessions.reserve(principal)
	if own := rt.sessionsOf(principal); err != nil {
		if i := slices.IndexFunc(own, (*session).emptied); i >= 0 {
			own[i].close("its pages had closed, and a new session needed its place")
			return rt.sessions.reserve(principal)
		}
	}
	return err
}

func (s *session) emptied() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.closedPages) > 0 && len(s.pages) == 0 && len(s.running) == 0
}

// lastDownloads reports what closing some pages does to the downloads that no
// call has finished reporting: a whole file is kept, and any other discarded.
func (c *command) lastDownloads(pages ...*page) wire.EvidenceList {
	var evidence wire.EvidenceList
	for _, p := range pages {
		for _, download := range p.TakeDownloads() {
			report := download.Report(c.Principal.Can(wire.CapFileDownload))
			if !download.Ended {
				report.State, report.Cause = "discarded", "its page was closed while it was still running"
			}
			report.Filename, report.Path = p.session.forReply(report.Filename), p.session.forReply(report.Path)
			evidence = append(evidence, report)
		}
	}
	return evidence
}
