package resolve

import (
	"slices"
	"strings"
)

// Dismissing is a policy rather than a guess, so it has rules and no weights.

// rankDismissers picks the obstruction that the purpose is about, and the
// control of it that commits to least, unless the purpose names another.
func rankDismissers(p *purpose, all []*profile) Ranking {
	if p.Hints.Identifies() && len(all) == 1 && !all[0].BehindModal {
		return Ranking{Verdict: Chosen, Matches: []Match{namedMatch(*all[0].Candidate)}}
	}
	about := p.obstructionsMeant(all)
	offers := make([]offer, len(all))
	for i, c := range all {
		if offers[i] = p.offerOf(c, all); !slices.Contains(about, c) {
			offers[i] = offer{c, unfit, "its notice is about something else"}
		}
	}
	slices.SortStableFunc(offers, compareOffers)
	var ranking Ranking
	for _, o := range offers[:min(len(offers), mostMatches)] {
		match := Match{Candidate: *o.Candidate, Context: o.context(), Reasons: []string{o.why}}
		if o.fit != unfit {
			match.Confidence = 1
		}
		ranking.Matches = append(ranking.Matches, match)
	}
	// Two ways to close one thing are no ambiguity.
	if len(offers) > 0 && offers[0].fit != unfit {
		if ranking.Verdict = Chosen; offers[0].BehindModal {
			ranking.Verdict = Blocked
		}
	}
	return ranking
}

// fit is how well a control does what a dismissal asks.
type fit int

const (
	unfit fit = iota
	lastResort
	dismisses
	asAsked
	byName
)

type offer struct {
	*profile
	fit
	why string
}

// compareOffers puts first what can be pressed, then the best fit, then what commits to least.
func compareOffers(a, b offer) int {
	order := func(o offer) []int {
		least := 0
		if stance := o.stance(); stance != nil {
			least = stance.Dismisses
		}
		return []int{count(o.fit != unfit), count(!o.BehindModal), count(!o.Disabled), int(o.fit), count(!o.leavesPage()), least, count(o.title().says(named("all")))}
	}
	return slices.Compare(order(b), order(a))
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (c *profile) leavesPage() bool { return c.Role == "link" && len(c.Href) > 1 && c.Href[0] != '#' }

// stance is what pressing the control does, by the least committing thing that
// it says: "Accept necessary only" declines, and so does "Continue without accepting".
func (c *profile) stance() *concept {
	for i := range c.signals {
		s := &c.signals[i]
		if s.reach == around || (s.reach == markup && len(c.title().terms) > 0) {
			continue
		}
		var least *concept
		for _, t := range s.terms {
			for _, said := range t.concepts {
				if said.Dismisses != 0 && (least == nil || said.Dismisses > least.Dismisses) {
					least = said
				}
			}
		}
		// "Reject and subscribe" and "Cancel my plan" do more than dismiss.
		commits := slices.ContainsFunc(s.terms, func(t term) bool {
			return slices.ContainsFunc(t.concepts, func(said *concept) bool { return said.Commits })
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

func (p *purpose) offerOf(c *profile, all []*profile) offer {
	stance, asked, accept := c.stance(), p.askedStance(), named("accept")
	aboutCookies := c.says(named("cookie"), around).strength > 0
	switch {
	case p.spellsOut(c, stance):
		return offer{c, byName, "the purpose names it"}
	case stance == nil:
		return offer{c, unfit, "it does not say that it dismisses"}
	case asked != accept && stance.Dismisses < named("cancel").Dismisses && c.answersDestructiveQuestion():
		return offer{c, unfit, "it would agree to what its dialog asks"}
	case stance == asked, stance == named("close") && asked == nil && p.mentions(stance) && !aboutCookies:
		return offer{c, asAsked, "it answers as asked"}
	case asked == accept && stance == named("acknowledge"):
		return offer{c, dismisses, "it acknowledges"}
	case asked == accept:
		return offer{c, unfit, "it does not accept"}
	case stance == accept && asked == nil && isOnlyButton(c, all) && aboutCookies:
		return offer{c, lastResort, "it is the notice's only button"}
	case asked != nil && stance.Dismisses < named("close").Dismisses, stance.Dismisses < named("acknowledge").Dismisses:
		return offer{c, unfit, "it does not decline"}
	default:
		return offer{c, dismisses, "it says " + stance.id}
	}
}

// answersDestructiveQuestion is true of the "OK" under "Delete your account?".
func (c *profile) answersDestructiveQuestion() bool {
	asks := func(id string) bool { return c.says(named(id), around).strength > 0 }
	return strings.ContainsAny(c.ScopeText, "?？") && !asks("cookie") && slices.ContainsFunc([]string{"delete", "buy", "cancel", "reset", "signOut", "send", "submit"}, asks)
}

// spellsOut reports whether the purpose holds the control's whole name, as "press Manage preferences" does.
func (p *purpose) spellsOut(c *profile, stance *concept) bool {
	title := spellTitle(c.title().terms)
	if title == "" {
		return false
	}
	at := slices.IndexFunc(p.terms, func(t term) bool { return t.spelling == c.title().terms[0].spelling })
	isSaid := at >= 0 && strings.HasPrefix(spellTitle(p.terms[at:]), title)
	if stance != nil {
		// "accept" in "accept only necessary cookies" is not the Accept button.
		return isSaid && (p.askedStance() == nil && stance != named("close") || p.askedStance() == stance)
	}
	// The subject of "close the cookie policy banner" is not a request to open the policy.
	return isSaid && (slices.Contains(p.titles, title) || at > 0 && p.isLiteral(at) && c.Role == "button" && !p.mentions(named("close")))
}

func isOnlyButton(c *profile, all []*profile) bool {
	return !slices.ContainsFunc(all, func(other *profile) bool {
		choice := other.Role != "link" || other.title().says(named("settings"))
		return other != c && other.Frame == c.Frame && other.Obstruction == c.Obstruction && choice
	})
}

// obstructionsMeant keeps the controls of the notices that the purpose describes, without one that is plainly about something else.
func (p *purpose) obstructionsMeant(all []*profile) []*profile {
	cookie, newsletter := named("cookie"), named("newsletter")
	for i, d := range p.demands {
		if !d.use.isStrong() || slices.ContainsFunc(d.concepts, func(c *concept) bool { return c.Dismisses != 0 }) {
			continue
		}
		about := keep(all, func(c *profile) bool {
			return slices.ContainsFunc(c.signals, func(said signal) bool { return p.hitsIn(said.reading)[i].likeness >= synonym })
		})
		if len(about) > 0 {
			all = keep(all, func(c *profile) bool {
				return slices.ContainsFunc(about, func(other *profile) bool { return other.Obstruction == c.Obstruction })
			})
			continue
		}
		all = keep(all, func(c *profile) bool {
			says := func(topic *concept) bool { return c.says(topic, around).strength > 0 }
			isOther := d.means(cookie) && says(newsletter) && !p.Hints.Identifies() || d.means(newsletter) && says(cookie)
			return !isOther
		})
	}
	return all
}
