package memory

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"bobby/backend/memory/sitedb"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// day is a date in UTC, as YYYY-MM-DD, so that days compare as text.
type day = string

func dayOf(t time.Time) day { return t.UTC().Format(time.DateOnly) }

// site is one site's stored document. Once shared, a site and its pages never
// change, so asking needs no lock.
type site struct {
	Challenge *challenge `json:"challenge,omitempty"`
	Pages     []*page    `json:"pages"` // in order of pattern

	summary sitedb.Summary
	index   lazyIndex
}

type challenge struct {
	Kind string `json:"kind"`
	Seen day    `json:"seen"`
}

type page struct {
	Pattern string   `json:"pattern"`
	Records []record `json:"controls"`

	index lazyIndex
}

// control is all that is kept of an element. Only describe makes one.
type control struct {
	Form    string `json:"form,omitempty"`
	Role    string `json:"role"`
	Name    string `json:"name,omitempty"`
	Ordinal *int   `json:"ordinal,omitempty"`
	Kind    string `json:"kind,omitempty"`
	// Place is a selector, for an element that has no name or may not keep it.
	Place   string   `json:"place,omitempty"`
	Frames  []string `json:"frames,omitempty"`
	Shadows []string `json:"shadows,omitempty"`
	// InRow means that its ordinal or place counts rows.
	InRow bool `json:"inRow,omitempty"`
}

// record is a control with how each kind of intent has fared on it.
type record struct {
	control
	Tallies  []tally           `json:"intents"`
	Purposes []verifiedPurpose `json:"purposes,omitempty"`
}

type tally struct {
	Intent    string `json:"intent"`
	Successes int    `json:"ok,omitempty"`
	Failures  int    `json:"failed,omitempty"`
	// Day is that of the last success or, while there is none, the first failure.
	Day    day  `json:"day"`
	Vision bool `json:"vision,omitempty"`
}

func (t tally) verified() day {
	if t.Successes == 0 {
		return ""
	}
	return t.Day
}

func (t tally) source() string {
	if t.Vision {
		return wire.SourceVisionPromoted
	}
	return wire.SourceObserved
}

// target finds the control again, unless too little of it was kept.
func (c control) target() (target wire.Target, usable bool) {
	return wire.Target{
		Role: c.Role, AccessibleName: c.Name, Ordinal: c.Ordinal, CSS: c.Place, FramePath: c.Frames, ShadowPath: c.Shadows,
	}, c.Name != "" || c.Place != ""
}

// canBeOffered is false of a target that may by now name the same control of another row.
// An intent still finds such a control, by what its row says.
func (c control) canBeOffered() bool {
	_, usable := c.target()
	return usable && !c.InRow && (c.Ordinal == nil || c.Form != "" || !slices.Contains(resolve.ActionRoles, c.Role))
}

// identity is equal for two sightings of one control.
type identity struct {
	form, role, name, place, paths string
	ordinal                        int
}

func identityOf(t wire.Target) identity {
	id := identity{role: t.Role, name: t.AccessibleName, place: t.CSS}
	if t.Ordinal != nil {
		id.ordinal = *t.Ordinal
	}
	if len(t.FramePath)+len(t.ShadowPath) > 0 {
		id.paths = fmt.Sprintf("%q%q", t.FramePath, t.ShadowPath)
	}
	return id
}

func (c control) identity() identity {
	target, usable := c.target()
	id := identityOf(target)
	if id.form = c.Form; !usable {
		id.place = c.Kind
	}
	return id
}

// id names a record to the owner.
func (p *page) id(r *record) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%#v", p.Pattern, r.identity()))
	return fmt.Sprintf("%x", sum[:8])
}

// trusted reports whether the record has more successes than failures.
func (r *record) trusted() bool {
	lead := 0
	for _, t := range r.Tallies {
		lead += t.Successes - t.Failures
	}
	return lead > 0
}

// source is that of the record's latest success.
func (r *record) source() string {
	return slices.MaxFunc(r.Tallies, func(a, b tally) int { return cmp.Compare(a.verified(), b.verified()) }).source()
}

func (s *site) pageIndex(pattern string) (int, bool) {
	return slices.BinarySearchFunc(s.Pages, pattern, func(p *page, pattern string) int { return cmp.Compare(p.Pattern, pattern) })
}

// page returns a page, which is empty if the pattern is new.
func (s *site) page(pattern string) *page {
	if i, found := s.pageIndex(pattern); found {
		return s.Pages[i]
	}
	return &page{Pattern: pattern}
}

// withPage returns a copy of the site that holds the page.
func (s *site) withPage(p *page) *site {
	next := &site{Challenge: s.Challenge, Pages: slices.Clone(s.Pages)}
	if i, found := s.pageIndex(p.Pattern); found {
		next.Pages[i] = p
	} else {
		next.Pages = slices.Insert(next.Pages, i, p)
	}
	return next
}

// without returns a copy of the site that lacks the tallies that drop chooses,
// and the records and pages which that leaves empty.
func (s *site) without(drop func(*page, *record, tally) bool) *site {
	next := &site{Challenge: s.Challenge}
	for _, p := range s.Pages {
		kept := &page{Pattern: p.Pattern}
		for _, r := range p.Records {
			tallies := slices.DeleteFunc(slices.Clone(r.Tallies), func(t tally) bool { return drop(p, &r, t) })
			if len(tallies) > 0 {
				kept.Records = append(kept.Records, record{r.control, tallies, r.Purposes})
			}
		}
		if len(kept.Records) > 0 {
			next.Pages = append(next.Pages, kept)
		}
	}
	return next
}

func (s *site) records() int {
	count := 0
	for _, p := range s.Pages {
		count += len(p.Records)
	}
	return count
}

// succeeding encodes the site as the revision after previous; nil if it is empty.
func (s *site) succeeding(previous sitedb.Summary) (*sitedb.Document, error) {
	if len(s.Pages) == 0 && s.Challenge == nil {
		return nil, nil
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false) // a byte search must find a name as it is written
	if err := encoder.Encode(s); err != nil {
		return nil, err
	}
	s.summary = sitedb.Summary{
		Site: previous.Site, Revision: previous.Revision + 1, Bytes: body.Len(), Pages: len(s.Pages), Records: s.records(),
	}
	if s.Challenge != nil {
		s.summary.Oldest = s.Challenge.Seen
	}
	for _, p := range s.Pages {
		for _, r := range p.Records {
			for _, t := range r.Tallies {
				s.summary.Oldest = min(cmp.Or(s.summary.Oldest, t.Day), t.Day)
				s.summary.LastVerified = max(s.summary.LastVerified, t.verified())
			}
		}
	}
	return &sitedb.Document{Summary: s.summary, Body: body.Bytes()}, nil
}

func decodeSite(document sitedb.Document) (*site, error) {
	s := &site{summary: document.Summary}
	if json.Unmarshal(document.Body, s) != nil {
		return nil, sitedb.ErrUnreadable
	}
	for i, p := range s.Pages {
		if p == nil || (i > 0 && s.Pages[i-1].Pattern >= p.Pattern) ||
			slices.ContainsFunc(p.Records, func(r record) bool { return len(r.Tallies) == 0 }) {
			return nil, sitedb.ErrUnreadable
		}
	}
	return s, nil
}
