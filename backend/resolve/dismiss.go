package resolve

import (
	"slices"
	"strings"
)

// rankDismissers picks the obstruction that the purpose is about, and the
// control of it that commits to least, unless the purpose names another.
func rankDismissers(p *purpose, profiles []*profile) Ranking {
	all := make([]*scored, len(profiles))
	for i, c := range profiles {
		all[i] = scoreDismisser(p, c, profiles)
	}
	if p.Hints.Identifies() && len(all) == 1 {
		return rankHinted(p, all)
	}
	weighTopics(p, all)
	sortByScore(all)
	reachable := keep(all, func(s *scored) bool { return !s.BehindModal })
	switch {
	case len(reachable) > 0 && reachable[0].score >= confident:
		// Two ways to close one thing are no ambiguity.
		return ranking(Chosen, reachable)
	case len(all) > 0 && all[0].score >= confident:
		return ranking(Blocked, all)
	default:
		return ranking(NotFound, all)
	}
}

// stance is what pressing the control does, by the least committing thing that
// it says: "Accept necessary only" declines, and so does "Continue without accepting".
func (p *profile) stance() *concept {
	for i := range p.signals {
		s := &p.signals[i]
		if s.reach == around || (s.reach == markup && len(p.title().terms) > 0) {
			continue
		}
		var least *concept
		for _, t := range s.terms {
			for _, c := range t.concepts {
				if c.Dismisses != 0 && (least == nil || c.Dismisses > least.Dismisses) {
					least = c
				}
			}
		}
		// "Reject and subscribe" and "Cancel my plan" do more than dismiss.
		commits := slices.ContainsFunc(s.terms, func(t term) bool {
			return t.is("subscribe") || t.is("buy") || t.is("delete") || t.is("account") || t.is("subscription") || isAssumed(t)
		})
		if least == named("accept") && s.says(named("not")) {
			return named("reject")
		}
		if least != nil && (!commits || least == named("accept") || s.says(named("no"))) {
			return least
		}
	}
	return nil
}

// askedStance is the answer that the purpose wants given, or nil for the least committing one.
func (p *purpose) askedStance() *concept {
	if p.mentions(named("not")) && p.mentions(named("accept")) {
		return named("reject")
	}
	for _, id := range []string{"necessary", "reject", "no", "accept"} {
		if p.mentions(named(id)) {
			return named(id)
		}
	}
	return nil
}

func scoreDismisser(p *purpose, c *profile, all []*profile) *scored {
	s := &scored{profile: c, score: 1}
	stance, asked := c.stance(), p.askedStance()
	accept := named("accept")
	switch {
	case p.spellsOut(c, stance):
		s.doubt(1, "the purpose names it")
		return s
	case stance == nil:
		s.doubt(0.2, "it does not say that it dismisses")
	case asked != accept && stance.Dismisses < named("cancel").Dismisses && c.answersGraveQuestion():
		s.doubt(0.3, "it would agree to what its dialog asks")
	case asked == accept && stance == accept && c.title().says(named("all")):
		s.doubt(0.97, "it accepts all, as asked")
	case asked == accept && stance == accept:
		s.doubt(0.95, "it accepts, as asked")
	case asked == accept && stance == named("acknowledge"):
		s.doubt(0.8, "it acknowledges")
	case asked == accept:
		s.doubt(0.3, "it does not accept")
	case stance == accept && asked == nil && isOnlyButton(c, all) && c.says(named("cookie"), around).strength > 0:
		s.doubt(0.7, "it is the notice's only button")
	case asked != nil && stance.Dismisses < named("close").Dismisses:
		s.doubt(0.3, "it does not decline")
	case stance == asked:
		s.doubt(0.98, "it declines, as asked")
	case stance == named("close") && p.mentions(stance) && c.says(named("cookie"), around).strength == 0:
		s.doubt(0.97, "it closes, as asked")
	default:
		s.doubt(stance.Dismisses, "it says %q", stance.id)
	}
	if c.Role == "link" && len(c.Href) > 1 && c.Href[0] != '#' {
		s.doubt(0.9, "it may leave the page")
	}
	if c.Disabled {
		s.doubt(lessLikely, "it is locked")
	}
	return s
}

// answersGraveQuestion is true of the "OK" under "Delete your account?".
func (p *profile) answersGraveQuestion() bool {
	grave := func(id string) bool { return p.says(named(id), around).strength > 0 }
	return strings.ContainsAny(p.ScopeText, "?？") && !grave("cookie") && slices.ContainsFunc([]string{"delete", "buy", "cancel", "reset", "signOut", "send", "submit"}, grave)
}

// spellsOut reports whether the purpose holds the control's whole name, as "press Manage preferences" does.
func (p *purpose) spellsOut(c *profile, stance *concept) bool {
	title := c.title()
	if len(title.words) == 0 {
		return false
	}
	asked := &p.asked
	at := asked.indexOf(term{words: title.words})
	if stance != nil {
		// "accept" in "accept only necessary cookies" is not the Accept button.
		return at >= 0 && (p.askedStance() == nil && stance != named("close") || p.askedStance() == stance)
	}
	// The subject of "close the cookie policy banner" is not a request to open the policy.
	return at >= 0 && (c.isCalled(p.whole) || at > 0 && (asked.words[at].capital || asked.words[at].quoted) && c.Role == "button" && !p.mentions(named("close")))
}

func isOnlyButton(c *profile, all []*profile) bool {
	return !slices.ContainsFunc(all, func(other *profile) bool {
		choice := other.Role != "link" || other.title().says(named("settings"))
		return other != c && other.Frame == c.Frame && other.Obstruction == c.Obstruction && choice
	})
}

// weighTopics prefers the obstruction that the purpose describes, and rules out
// one that is plainly about something else.
func weighTopics(p *purpose, all []*scored) {
	for _, d := range p.demands {
		if d.in(classVerb, classRole, classPlace) || !d.substantial() || slices.ContainsFunc(d.concepts, func(c *concept) bool { return c.Dismisses != 0 }) {
			continue
		}
		about := func(s *scored) bool { return s.answerTerm(p, d.term, around).strength > 0 }
		anyAbout := slices.ContainsFunc(all, about)
		for _, s := range all {
			aboutCookies := s.says(named("cookie"), around).strength > 0
			differs := anyAbout || d.is("cookie") && !p.Hints.Identifies() && s.says(named("newsletter"), around).strength > 0 || d.is("newsletter") && aboutCookies
			if differs && !about(s) {
				s.doubt(otherTopic(d), "its notice does not mention %s", d.quoted)
			}
		}
	}
}

func otherTopic(d demand) float64 {
	if d.is("cookie") || d.is("newsletter") {
		return 0.6
	}
	return 0.78
}
