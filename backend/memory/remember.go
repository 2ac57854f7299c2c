package memory

import (
	"errors"
	"slices"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// Step is how one control of a command fared.
type Step struct {
	URL string // of the page when the control was resolved
	// Control is nil when none was found; Asked then says what was sought.
	Control  *resolve.Candidate
	Asked    resolve.Query
	Verified bool
	ByVision bool
	// Extracted means that the control's text was read as a value.
	Extracted bool
}

// Remember counts a command's steps under its kind, and returns once they are
// on disk. A step that found nothing counts against the record that it sought,
// if there is one.
func (s *Store) Remember(intent string, steps []Step, typed *Typed) error {
	bySite := map[string][]sighting{}
	for _, step := range steps {
		if at := addressOf(step.URL, typed); at.site != "" {
			seen := sighting{Step: step, pattern: at.pattern, intent: intent, day: s.today(), purpose: s.purposeOf(at.site, step)}
			if step.Control != nil {
				seen.control = describe(*step.Control, typed, step.Extracted)
			}
			bySite[at.site] = append(bySite[at.site], seen)
		}
	}
	var failed error
	for key, sightings := range bySite {
		err := s.update(key, counting(sightings))
		if errors.Is(err, errSiteFull) && len(sightings) > 1 {
			// A full site takes what still fits, such as counts for the controls that it has.
			for i := range sightings {
				_ = s.update(key, counting(sightings[i:i+1]))
			}
		}
		failed = errors.Join(failed, err)
	}
	return failed
}

// sighting is a step in the terms of the store.
type sighting struct {
	Step
	control
	pattern, intent string
	day             day
	purpose         verifiedPurpose
}

func counting(sightings []sighting) func(*site) *site {
	return func(known *site) *site {
		next := known
		for _, seen := range sightings {
			if seen.Control == nil {
				sought := known.sought(seen.pattern, seen.Asked)
				if sought == nil {
					continue
				}
				seen.control = sought.control
			}
			next = next.withPage(next.page(seen.pattern).with(seen))
		}
		return next
	}
}

// with returns a copy of the page that counts a sighting.
func (p *page) with(seen sighting) *page {
	next := &page{Pattern: p.Pattern, Records: slices.Clone(p.Records)}
	i := p.find(seen.identity())
	if i < 0 {
		i, next.Records = len(next.Records), append(next.Records, record{})
	}
	r := &next.Records[i]
	r.control, r.Tallies = seen.control, slices.Clone(r.Tallies)
	if seen.purpose.Words != "" {
		r.Purposes = withPurpose(r.Purposes, seen.purpose)
	}
	j := slices.IndexFunc(r.Tallies, func(t tally) bool { return t.Intent == seen.intent })
	if j < 0 {
		j, r.Tallies = len(r.Tallies), append(r.Tallies, tally{Intent: seen.intent, Day: seen.day, Vision: seen.ByVision})
	}
	if t := &r.Tallies[j]; seen.Verified {
		t.Successes, t.Day, t.Vision = t.Successes+1, seen.day, seen.ByVision
	} else {
		t.Failures++
	}
	return next
}

func (p *page) find(id identity) int {
	return slices.IndexFunc(p.Records, func(r record) bool { return r.identity() == id })
}

// sought is the record that a query which found nothing was after: the one that
// its hints name, or else the one that memory would have answered with.
func (s *site) sought(pattern string, asked resolve.Query) *record {
	if !asked.Hints.Identifies() {
		if found, ok := s.search(pattern, asked); ok && (asked.Hints.Role == "" || asked.Hints.Role == found.record.Role) {
			return found.record
		}
		return nil
	}
	for _, p := range slices.Concat([]*page{s.page(pattern)}, s.Pages) {
		for i := range p.Records {
			if r := &p.Records[i]; r.answersTo(asked.Hints) && (p.Pattern == pattern || r.trusted()) {
				return r
			}
		}
	}
	return nil
}

func (c control) answersTo(hints wire.Target) bool {
	name := hints.AccessibleName
	if near := hints.NearText; name == "" && near != nil && near.Kind == wire.MatchExact {
		name = near.Value
	}
	sameOrdinal := c.identity().ordinal == identityOf(hints).ordinal
	return name+hints.CSS != "" && name == c.Name && hints.CSS == c.Place && sameOrdinal && (hints.Role == "" || hints.Role == c.Role)
}

// NoteChallenge keeps the kind of challenge that was seen at a URL's site.
func (s *Store) NoteChallenge(url, kind string) error {
	key, seen := siteKey(url), challenge{kind, s.today()}
	if key == "" || kind == "" || !isPlainWord(kind) {
		return nil
	}
	return s.update(key, func(known *site) *site {
		if known.Challenge != nil && *known.Challenge == seen {
			return known
		}
		return &site{Challenge: &seen, Pages: known.Pages}
	})
}

// Challenge is the kind of challenge last seen at a URL's site, if any.
func (s *Store) Challenge(url string) string {
	known, err := s.site(siteKey(url))
	if err != nil || known.Challenge == nil {
		return ""
	}
	return known.Challenge.Kind
}
