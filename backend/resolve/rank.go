package resolve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bobby/backend/wire"
)

const (
	// confident is the least score that is acted on.
	confident = 0.62
	// clearLead is the share of the best score that the runner-up must stay under.
	clearLead = 0.915
	// surelyMeant is the least score at which a control of the wrong kind is blamed.
	surelyMeant = 0.85
	// worthListing is the least score of a near miss.
	worthListing = 0.05
	mostMatches  = 10
)

// Rank decides which candidate a query means. Candidates come in page order.
func Rank(q Query, candidates []Candidate) Ranking {
	if len(candidates) == 1 && !q.Hints.Identifies() && q.namesExactly(&candidates[0]) {
		only := Match{Candidate: candidates[0], Confidence: 1, Reasons: []string{"it is the one named"}}
		return Ranking{Verdict: Chosen, Matches: []Match{only}}
	}
	profiles := profilesOf(matchingRegex(q.Hints.NearText, candidates), q.Want)
	if q.Want == WantDismiss {
		return rankDismissers(understand(q), profiles)
	}
	return rankProfiles(understand(q), profiles)
}

func rankProfiles(p *purpose, profiles []*profile) Ranking {
	all := make([]*scored, len(profiles))
	for i, c := range profiles {
		all[i] = score(p, c)
	}
	if p.isSettledByHints(all) {
		return rankHinted(p, all)
	}
	if exact := keep(all, func(s *scored) bool { return p.namesExactly(s.Candidate) }); len(exact) > 0 {
		return rankHinted(p, exact)
	}
	return rankOpen(p, all)
}

// isSettledByHints reports whether the hints say which control is meant. An ordinal
// alone only says which of several, so the purpose must still fit a control that has a name.
func (p *purpose) isSettledByHints(all []*scored) bool {
	others := p.Hints
	others.Ordinal = nil
	if others.Identifies() || p.Hints.Ordinal == nil {
		return others.Identifies()
	}
	return !p.namesSomething() || (len(all) == 1 && all[0].Name == "")
}

// ExactName is the accessible name to try before any ranking: a form field's name, or a submit's purpose.
func (q *Query) ExactName() string {
	switch q.Want {
	case WantValue, WantDismiss:
		return ""
	case WantSubmit:
		return strings.Join(strings.Fields(q.Purpose), " ")
	default:
		return strings.Join(strings.Fields(q.Name), " ")
	}
}

func (q *Query) namesExactly(c *Candidate) bool {
	return c.Name != "" && c.serves(q.Want) && !c.BehindModal && (q.Want != WantSubmit || c.Role == "button") && c.Name == q.ExactName()
}

// rankHinted chooses among controls that are known to be meant, so the purpose only breaks ties.
func rankHinted(p *purpose, all []*scored) Ranking {
	if len(all) == 0 {
		return Ranking{}
	}
	verdict := Chosen
	pool := keep(all, func(s *scored) bool { return !s.BehindModal })
	if len(pool) == 0 {
		verdict, pool = Blocked, all
	}
	// Hints may point at anything to press, but only a fitting field takes a value.
	if fitting := keep(pool, func(s *scored) bool { return s.serves(p.Want) }); len(fitting) > 0 {
		pool = fitting
	} else if p.wantsField() {
		verdict = WrongKind
	}
	best := slices.MaxFunc(pool, func(a, b *scored) int { return cmp.Compare(a.score, b.score) })
	top, undecided := best.score, !best.isSingledOut(p)
	for _, s := range pool {
		if s.score /= top; undecided {
			s.score = 1
		}
		s.reasons = slices.Insert(s.reasons, 0, reason{format: "it is the one named"})
	}
	if len(pool) == 1 {
		pool[0].reasons = pool[0].reasons[:1]
	}
	compare(p, pool)
	if decided := decide(p, pool); verdict == Chosen {
		verdict = decided
	}
	return ranking(verdict, pool)
}

// isSingledOut reports whether the purpose speaks for a control, which otherwise is
// merely the least doubted. "Ada Byron" does not speak for Ada Lovelace's row.
func (s *scored) isSingledOut(p *purpose) bool {
	answers := s.exact
	for i, d := range p.demands {
		found := s.found[i].strength >= weakestMention
		if d.need == literal && !found {
			return false
		}
		answers = answers || (found && d.need > hint)
	}
	return answers
}

// rankOpen looks first among the controls that could be used, then for why none is meant.
func rankOpen(p *purpose, all []*scored) Ranking {
	usable := keep(all, func(s *scored) bool { return s.serves(p.Want) && !s.BehindModal })
	blocked := keep(all, func(s *scored) bool { return s.serves(p.Want) && s.BehindModal })
	misfits := keep(all, func(s *scored) bool { return !s.serves(p.Want) && !s.BehindModal })
	if p.Hints.Role != "" && len(all) == 1 && len(usable) == 1 && !p.namesSomething() {
		return rankHinted(p, all)
	}
	revokeExcuses(p, usable)
	compare(p, usable)
	verdict := decide(p, usable)
	if verdict != NotFound && !outshone(usable[0], misfits) {
		return ranking(verdict, usable)
	}
	for _, s := range blocked {
		s.explain("it is behind a modal")
	}
	for _, s := range misfits {
		s.explain("it cannot take this action")
	}
	switch {
	case decide(p, blocked) != NotFound:
		return ranking(Blocked, blocked)
	case decide(p, misfits) != NotFound && p.wantsField() && misfits[0].score >= surelyMeant:
		return ranking(WrongKind, misfits)
	default:
		// The nearest misses are those that could have been used.
		for _, s := range misfits {
			s.score *= missingTerm
		}
		sortByScore(all)
		return ranking(NotFound, all)
	}
}

func (p *purpose) namesSomething() bool {
	return slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint })
}

// outshone reports whether a field of another sort fits so much better that it must be the one meant.
func outshone(best *scored, misfits []*scored) bool {
	return best.isField() && slices.ContainsFunc(misfits, func(s *scored) bool { return s.exact && s.score*0.7 > best.score })
}

// decide sorts the pool and says whether its first is the one meant.
func decide(p *purpose, pool []*scored) Verdict {
	inPageOrder := slices.Clone(pool)
	sortByScore(pool)
	if len(pool) == 0 || pool[0].score < confident {
		return NotFound
	}
	best := pool[0]
	tied := keep(inPageOrder, func(s *scored) bool { return s.score > best.score*clearLead })
	if p.position != 0 && !best.saysPosition(p) {
		return pickByPosition(p.position, pool, tied)
	}
	if p.Hints.AllowBestMatch || !slices.ContainsFunc(tied, func(s *scored) bool { return !interchangeable(p, best, s) }) {
		return Chosen
	}
	return Ambiguous
}

// saysPosition reports whether "second" is in the control's own words, as in "Second guest".
func (s *scored) saysPosition(p *purpose) bool {
	at := slices.IndexFunc(p.demands, func(d demand) bool { return d.in(classOrdinal) })
	return s.exact || at < 0 || (s.found[at].strength >= sureMention && s.found[at].from != fromItem.name)
}

func pickByPosition(position int, pool, tied []*scored) Verdict {
	at := position - 1
	if position < 0 {
		at = len(tied) + position
	}
	if at >= len(tied) {
		return NotFound
	}
	chosen := tied[at]
	chosen.explain("it is at the position asked for")
	copy(pool[1:], pool[:slices.Index(pool, chosen)])
	pool[0] = chosen
	return Chosen
}

// interchangeable reports whether it makes no difference which of two is chosen.
func interchangeable(p *purpose, a, b *scored) bool {
	if a == b {
		return true
	}
	if p.Want == WantValue && p.Attribute == "" {
		return a.Text != "" && a.Value(a.Text) == b.Value(b.Text)
	}
	sameRow := a.Column == "" && b.Column == "" && (a.Landmark != b.Landmark || slices.Equal(a.Item, b.Item) && a.Name != b.Name)
	return a.leadsSomewhere() && a.Href == b.Href && a.Frame == b.Frame && sameRow && (p.Attribute == "" || p.Attribute == "href")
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
		func(c Candidate) []string { return append(slices.Clip(c.Item), strings.Join(c.Item, " ")) },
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

func sortByScore(pool []*scored) {
	slices.SortStableFunc(pool, func(a, b *scored) int { return cmp.Compare(b.score, a.score) })
}

func ranking(verdict Verdict, sorted []*scored) Ranking {
	r := Ranking{Verdict: verdict, Matches: make([]Match, 0, min(len(sorted), mostMatches))}
	for _, s := range sorted[:min(len(sorted), mostMatches)] {
		if s.score >= worthListing {
			match := Match{Candidate: *s.Candidate, Confidence: math.Round(s.score*100) / 100, Context: s.context(), Reasons: make([]string, len(s.reasons))}
			for i, why := range s.reasons {
				match.Reasons[i] = why.String()
			}
			r.Matches = append(r.Matches, match)
		}
	}
	return r
}

// keep returns the elements that pass a test, and leaves the list as it is.
func keep[T any](list []T, test func(T) bool) []T {
	var kept []T
	for _, each := range list {
		if test(each) {
			kept = append(kept, each)
		}
	}
	return kept
}
