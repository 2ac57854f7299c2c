package resolve

import (
	"cmp"
	"math"
	"slices"
)

const mostMatches = 10

// Rank decides which candidate a query means. Candidates come in page order.
func Rank(q Query, candidates []Candidate) Ranking {
	if len(candidates) == 1 && !q.Hints.Identifies() && q.namesAlone(&candidates[0]) {
		return Ranking{Verdict: Chosen, Matches: []Match{namedMatch(candidates[0])}}
	}
	if q.Want == WantDismiss {
		return rankDismissers(understand(q, q.Purpose, nil), profilesOf(reader{}, matchingRegex(q.Hints.NearText, candidates), false))
	}
	return NewContest(q, candidates).Decide(Fitted())
}

func namedMatch(c Candidate) Match {
	return Match{Candidate: c, Confidence: 1, Context: c.context(), Reasons: []string{"it is the one named"}}
}

// Decide looks first among the controls that could be used, then for why none is meant.
func (c *Contest) Decide(m *Model) Ranking {
	verdict, choices := c.decideAmong(m, c.Usable)
	if longShot, others := c.decideAmong(m, c.longShots); longShot == Chosen && others[0].outdoes(m, choices, verdict) {
		// A locate only looks, so it lists what an action would uncover.
		if verdict, choices = Chosen, slices.Concat(others[:1], choices); c.Want == WantAny {
			verdict = NotFound
		}
	} else if verdict == NotFound {
		if blocked, others := c.decideAmong(m, c.blocked); blocked != NotFound && leads(others, choices) {
			verdict, choices = Blocked, others
		} else if misfit, others := c.decideAmong(m, c.misfits); misfit != NotFound && c.wantsField() && leads(others, choices) {
			verdict, choices = WrongKind, others
		}
	}
	ranking := Ranking{Verdict: verdict}
	for _, each := range choices[:min(len(choices), mostMatches)] {
		ranking.Matches = append(ranking.Matches, c.matchOf(each, len(choices)))
	}
	return ranking
}

// leads keeps a likely control in the shortlist, unless what explains the refusal is likelier.
func leads(others, usable []choice) bool {
	return len(usable) == 0 || usable[0].chance < worthListing || others[0].score > usable[0].score+1
}

const worthListing = 0.3

// A choice is an entry with the chance that it, or a control that does the same, is meant.
type choice struct {
	*Entry
	score, chance float64
}

// outdoes reports whether a long shot is so sure that nothing on show is meant.
func (c choice) outdoes(m *Model, shown []choice, verdict Verdict) bool {
	const clearLead = 3 // twenty to one
	if c.Type == "plain" && (verdict != NotFound || !slices.Contains(c.search.titles, spellTitle(c.title().terms))) {
		return false
	}
	return c.chance >= m.Bars[Destroys] && (len(shown) == 0 || c.score > shown[0].score+clearLead)
}

func (c *Contest) decideAmong(m *Model, entries []*Entry) (Verdict, []choice) {
	choices := c.choicesAmong(m, entries)
	if len(choices) == 0 {
		return NotFound, nil
	}
	best, bar := choices[0], m.Bars[c.stakeOf(choices[0].Entry)]
	anyMeant, tied := 0.0, false
	for i, each := range choices {
		anyMeant += each.chance
		tied = tied || i > 0 && (each.chance > 0 || c.Purpose == "") && c.cannotTell(best.Entry, each.Entry)
	}
	// What is nearly as likely, and as good a fit, makes the refusal a tie rather than a miss.
	hasRival := len(choices) > 1 && choices[1].chance > best.chance/4
	switch {
	case best.chance >= bar && !tied, c.Hints.AllowBestMatch && anyMeant >= bar:
		return Chosen, choices
	case anyMeant >= bar && (tied || hasRival) || c.settled, hasRival && best.saysAllItself() && choices[1].saysAllItself():
		return Ambiguous, choices
	default:
		return NotFound, choices
	}
}

func (e *Entry) saysAllItself() bool {
	for i, d := range e.search.demands {
		if d.use.isStrong() && e.mentions[i] != inName {
			return false
		}
	}
	return e.search.namesSomething()
}

// choicesAmong shares out the chance between the entries and "none of them", best first.
// The vetoed come after their like, since a shortlist may still need them.
func (c *Contest) choicesAmong(m *Model, entries []*Entry) []choice {
	const vetoPenalty = 3
	choices, total := make([]choice, len(entries)), math.SmallestNonzeroFloat64
	allVetoed := !slices.ContainsFunc(entries, func(e *Entry) bool { return e.Veto == "" })
	for i, e := range entries {
		choices[i] = choice{Entry: e, score: m.Score(e)}
		if e.Veto == "" || c.settled && allVetoed {
			choices[i].chance = math.Exp(Sharpness * choices[i].score)
			total += choices[i].chance
		} else {
			choices[i].score -= vetoPenalty
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
	anyMeant := ChanceOfAny(total)
	if c.settled {
		anyMeant = 1
	}
	var distinct []choice
	for _, each := range choices {
		each.chance = each.chance / total * anyMeant
		at := slices.IndexFunc(distinct[:min(len(distinct), mostMatches)], func(kept choice) bool { return kept.doesTheSameAs(each.profile, &c.Query) })
		if at < 0 {
			distinct = append(distinct, each)
			continue
		}
		distinct[at].chance += each.chance
		if distinct[at].onlyFrames(each.profile) || distinct[at].drawsTick(each.profile) {
			distinct[at].Entry = each.Entry
		}
	}
	// The likeliest goes first, ahead of a vetoed one with a higher score.
	if len(distinct) > 1 {
		best := slices.MaxFunc(distinct, func(a, b choice) int { return cmp.Compare(a.chance, b.chance) })
		if at := slices.Index(distinct, best); best.chance > worthLeading {
			distinct = slices.Insert(slices.Delete(distinct, at, at+1), 0, best)
		}
	}
	return distinct
}

const worthLeading = 0.05

// cannotTell reports whether only looks, and nothing in the purpose, put one twin ahead of another.
func (c *Contest) cannotTell(best, other *Entry) bool {
	if c.settled && (best.Veto != "" || c.Purpose == "" && best.Disabled == other.Disabled) {
		return true
	}
	return (c.settled || best.look() == other.look()) && slices.Equal(best.Features[:best.telling], other.Features[:other.telling])
}

func (c *Contest) stakeOf(e *Entry) Stake {
	switch {
	case c.Want == WantAny || c.Want == WantValue:
		return Looks
	case e.isDestructive():
		return Destroys
	default:
		return Writes
	}
}

func (c *Contest) matchOf(each choice, of int) Match {
	if c.settled && of == 1 {
		return namedMatch(*each.Candidate)
	}
	match := Match{Candidate: *each.Candidate, Confidence: min(each.chance, 1), Context: each.context(), Reasons: each.reasons()}
	if c.Want == WantValue {
		match.LabelledBy = each.label()
	}
	return match
}
