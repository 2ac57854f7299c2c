package memory

import "strings"

// keyMentions searches a site's key as the window shows it, without "https://".
func keyMentions(key, text string) bool {
	if strings.Contains(text, "://") {
		return strings.Contains(key, text)
	}
	return strings.Contains(strings.TrimPrefix(key, "https://"), text)
}

// matching is the part of a site that a search finds: each control that holds some
// lower-case text, or whose form or page does.
func (s *site) matching(text string) *site {
	holds := func(field string) bool { return strings.Contains(strings.ToLower(field), text) }
	return s.without(func(p *page, r *record, _ tally) bool {
		return !holds(p.Pattern) && !holds(r.Form) && !holds(r.Name) && !holds(r.Role) && !holds(r.Kind)
	})
}

// searched is what a search lists of a site: all of it when its key matches.
func (s *site) searched(text string) *site {
	if keyMentions(s.summary.Site, text) {
		return s
	}
	found := s.matching(text)
	found.summary = s.summary
	return found
}

// countMatches counts the pages and records of a stored site that a search finds.
func (s *Store) countMatches(key, text string) (pages, records int) {
	// Most sites are ruled out without being decoded.
	document, _ := s.db.Get(key)
	if document == nil || (!strings.ContainsAny(text, `"\`) && !strings.Contains(strings.ToLower(string(document.Body)), text)) {
		return 0, 0
	}
	known, err := decodeSite(*document)
	if err != nil {
		return 0, 0
	}
	found := known.matching(text)
	return len(found.Pages), found.records()
}
