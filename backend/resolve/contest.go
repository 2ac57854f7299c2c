package resolve

import (
	"slices"
	"strings"

	"bobby/backend/wire"
)

// A Contest is a query and its candidates, measured and waiting for weights.
type Contest struct {
	Query
	// Usable could be acted on now; the others explain a refusal.
	Usable                      []*Entry
	longShots, blocked, misfits []*Entry
	// settled means that hints or an exact name say which controls are meant, so that the purpose only breaks ties.
	settled bool
}

// NewContest measures candidates, which come in page order.
func NewContest(q Query, candidates []Candidate) *Contest {
	return newContest(q, readPage(matchingRegex(q.Hints.NearText, candidates), q.readsText()))
}

func newContest(q Query, page *page) *Contest {
	c := &Contest{Query: q}
	searches := searchesFor(q, page)
	pool := page.profiles
	if c.settled = searches[0].isSettledByHints(pool); !c.settled {
		if exact := keep(pool, func(each *profile) bool { return q.namesExactly(each.Candidate) }); len(exact) > 0 {
			pool, c.settled = exact, true
		}
	}
	// Hints may point at anything, and the widget then says whether it can take the action.
	fits := func(each *profile) bool { return each.serves(q.Want) }
	if c.settled && !slices.ContainsFunc(pool, fits) {
		fits = func(each *profile) bool { return !q.wantsField() || !each.isField() }
	}
	free := keep(pool, func(each *profile) bool { return fits(each) && !each.BehindModal })
	c.Usable = measure(searches, keep(free, func(each *profile) bool { return c.settled || !each.isLongShot(q.Want) }))
	c.longShots = measure(searches, keep(free, func(each *profile) bool { return !c.settled && each.isLongShot(q.Want) }))
	c.blocked = measure(searches, keep(pool, func(each *profile) bool { return fits(each) && each.BehindModal && !each.isLongShot(q.Want) }))
	c.misfits = measure(searches, keep(pool, func(each *profile) bool { return !fits(each) && !each.BehindModal }))
	return c
}

// searchesFor reads the purpose and a field's name as two wordings. One that says nothing of this page, as "field_3", is left out.
func searchesFor(q Query, page *page) []*search {
	searches := []*search{newSearch(understand(q, q.Purpose, page), page)}
	if q.Want == WantValue || q.Name == "" || strings.EqualFold(q.Name, q.Purpose) {
		return searches
	}
	// A name is a label or an identifier, so its capitals mark nothing.
	var words []string
	for _, w := range split(q.Name) {
		words = append(words, w.text)
	}
	searches = append(searches, newSearch(understand(q, strings.Join(words, " "), page), page))
	if speaking := keep(searches, func(s *search) bool { return s.speaksOf(page) }); len(speaking) > 0 {
		return speaking
	}
	return searches[:1]
}

// speaksOf reports whether some candidate says a telling word of the wording, or it has one that must be said.
func (s *search) speaksOf(page *page) bool {
	for i, d := range s.demands {
		saysIt := func(c *profile) bool {
			m := s.mentionOf(c, i)
			return m.isOwn() || m == inMarkup || m == inColumn || m == beside
		}
		if d.use == useMark || d.use == useOwner || d.use.isStrong() && slices.ContainsFunc(page.profiles, saysIt) {
			return true
		}
	}
	return false
}

// measure gives each candidate the mean of its features under every wording.
func measure(searches []*search, pool []*profile) []*Entry {
	entries := searches[0].measure(pool)
	if len(searches) == 1 {
		return entries
	}
	for i, other := range searches[1].measure(pool) {
		e := entries[i]
		e.Features = slices.Concat(e.Features[:e.telling], other.Features, e.Features[e.telling:])
		e.telling += other.telling
		// A field named confirm_email is never the first email, whatever its purpose says.
		if at := slices.IndexFunc(other.search.demands, func(d demand) bool { return d.use == useMark }); at >= 0 && other.mentions[at].isMissing() {
			e.Veto = "it lacks a word of the field's name"
		}
		for j := range e.Features {
			e.Features[j].Value /= 2
		}
	}
	return entries
}

func (s *search) measure(pool []*profile) []*Entry {
	entries := make([]*Entry, len(pool))
	for i, c := range pool {
		e := &Entry{profile: c, search: s, mentions: make([]mention, len(s.demands)), Features: make([]Feature, 0, 16+3*len(s.demands))}
		for j := range s.demands {
			e.mentions[j] = s.mentionOf(c, j)
		}
		e.together, e.parted = e.pairs()
		entries[i], e.isRowNamed = e, e.isRowNamedInFull()
	}
	weighPositions(entries)
	weighRivals(entries)
	for _, e := range entries {
		for _, feature := range tellingFeatures {
			feature(e)
		}
		e.telling = len(e.Features)
		for _, feature := range lookFeatures {
			feature(e)
		}
		e.Veto = e.veto()
	}
	return entries
}

// isSettledByHints reports whether the hints say which control is meant. An ordinal
// alone only says which of several, so the purpose must still fit a control that has a name.
func (p *purpose) isSettledByHints(pool []*profile) bool {
	others := p.Hints
	others.Ordinal = nil
	switch {
	case others.Identifies():
		return true
	case p.Hints.Ordinal != nil:
		return !p.namesSomething() || len(pool) == 1 && pool[0].Name == ""
	default:
		return p.Hints.Role != "" && len(pool) == 1 && !p.namesSomething()
	}
}

// ExactName is the accessible name to try before any ranking: a form field's name, or a click's purpose.
func (q *Query) ExactName() string {
	switch q.Want {
	case WantValue, WantDismiss:
		return ""
	case WantSubmit, WantActivate:
		return strings.Join(strings.Fields(q.Purpose), " ")
	default:
		return strings.Join(strings.Fields(q.Name), " ")
	}
}

func (q *Query) namesExactly(c *Candidate) bool {
	if c.Name == "" || c.BehindModal || c.Hidden == UntilOpened || !c.serves(q.Want) {
		return false
	}
	if q.Want == WantSubmit {
		return c.Role == "button" && c.Name == q.ExactName()
	}
	// Forms mark their labels with a colon or a star.
	return c.isField() && strings.EqualFold(strings.Trim(c.Name, " *:："), strings.Trim(q.ExactName(), " *:：")) && q.Name != ""
}

// namesAlone reports whether the name settles the query, if the candidate has no rival.
func (q *Query) namesAlone(c *Candidate) bool {
	if q.Want == WantActivate {
		return c.Name != "" && !c.BehindModal && c.Hidden == "" && !c.isField() && strings.EqualFold(c.Name, q.ExactName())
	}
	return q.namesExactly(c)
}

// matchingRegex applies the one hint that the page cannot: RE2 runs only here.
func matchingRegex(near *wire.TextMatch, candidates []Candidate) []Candidate {
	if near == nil || near.Kind != wire.MatchRegex {
		return candidates
	}
	matches, err := near.Compile()
	if err != nil {
		return nil
	}
	for _, textsOf := range []func(Candidate) []string{
		func(c Candidate) []string { return []string{c.Name} },
		func(c Candidate) []string { return []string{c.Label, c.Caption, c.Placeholder} },
		func(c Candidate) []string { return append(c.Row(), strings.Join(c.Row(), " ")) },
		func(c Candidate) []string { return c.Groups },
		func(c Candidate) []string { return c.Headings[:min(len(c.Headings), 1)] },
	} {
		found := keep(candidates, func(c Candidate) bool {
			return slices.ContainsFunc(textsOf(c), func(text string) bool { return text != "" && matches(text) })
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// IsSettled reports whether hints or an exact name leave the weights nothing to decide.
func (c *Contest) IsSettled() bool { return c.settled }
