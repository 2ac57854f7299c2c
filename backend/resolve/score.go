package resolve

import (
	"fmt"
	"slices"
)

// A score starts at 1, and each doubt multiplies it by one of these.
const (
	missingTerm   = 0.4  // a required word is nowhere on or around the control
	excusedTerm   = 0.78 // the same, when excuse.go lets it off
	excusedAgain  = 0.92 // each further such word
	onlyInMarkup  = 0.8  // its ids match, and its visible name does not
	missingHint   = 0.86 // another control answers to a hint, and this one does not
	unanchored    = 0.5  // only its surroundings match
	opposed       = 0.35 // it is the shipping one, and the billing one was asked for
	unaskedMark   = 0.55 // it is a confirmation, or deletes, and that was not asked for
	unaskedKind   = 0.6  // it takes an email, and none was asked for
	unaskedAction = 0.66 // it does something that was not asked for
	unaskedWords  = 0.82 // the least that the other words of its name can leave
	unaskedName   = 0.58 // it is the name of something else
	otherRole     = 0.8  // a link, when a button was asked for
	otherPlace    = 0.55 // not in the footer, when the footer was asked for
	lessLikely    = 0.88 // skipped by the Tab key, or outside the main content
	oneOfMany     = 0.72 // a value of one row or card, when none was picked
)

// How strong evidence must be to count at all, and to be relied on.
const (
	weakestMention = 0.35
	sureMention    = 0.7
)

// A scored is one candidate's standing against a purpose.
type scored struct {
	*profile
	score   float64
	found   []evidence // for each demand
	exact   bool
	excused []int // the demands that it was let off
	reasons []reason
}

// A reason is put into words only if its candidate is listed.
type reason struct {
	format string
	args   [2]string
	count  int
}

func (r reason) String() string {
	return fmt.Sprintf(r.format, []any{r.args[0], r.args[1]}[:r.count]...)
}

func (s *scored) explain(format string, args ...string) {
	r := reason{format: format}
	r.count = copy(r.args[:], args)
	s.reasons = append(s.reasons, r)
}

func (s *scored) doubt(factor float64, format string, args ...string) {
	s.score *= factor
	s.explain(format, args...)
}

// score weighs one candidate alone; prefer.go then compares the good ones.
func score(p *purpose, c *profile) *scored {
	s := scoreFit(p, c)
	s.weighVetoes(p)
	return s
}

// scoreFit weighs what a candidate says of the purpose. Nothing later raises its score.
func scoreFit(p *purpose, c *profile) *scored {
	s := &scored{profile: c, score: 1, found: make([]evidence, len(p.demands)), exact: c.isCalled(p.whole), reasons: make([]reason, 0, 4)}
	for i, d := range p.demands {
		s.found[i] = c.answer(p, d, c.reachFor(p, i))
	}
	if s.exact {
		s.explain("its name is the purpose")
	} else {
		s.weighDemands(p)
		s.weighPlace(p)
	}
	return s
}

// weighVetoes weighs what else it says.
func (s *scored) weighVetoes(p *purpose) {
	// The text before a value that was found by other means is probably no label of it.
	// And "the button" is any of them, whatever it says.
	if p.namesSomething() && (p.Want != WantValue || s.restsOn(s.title().source)) {
		s.weighOtherWords(p)
		s.weighMarks(p)
	}
	s.weighOpposites(p)
	s.weighOwner(p)
	s.weighRole(p)
	if p.Want == WantValue {
		s.weighValue(p)
	}
}

// restsOn reports whether any demand was answered from a source.
func (s *scored) restsOn(from source) bool {
	return slices.ContainsFunc(s.found, func(e evidence) bool { return e.strength > 0 && e.from == from.name })
}

func (s *scored) weighDemands(p *purpose) {
	anchored, named := false, false
	for i, d := range p.demands {
		found := s.found[i]
		if found.strength >= weakestMention && (d.need > hint || d.in(classVerb, classAction, classField) || i == 0 && p.opensWithVerb()) {
			anchored = anchored || s.answer(p, d, markup).strength >= weakestMention
		}
		// In a table, what follows "for" picks the row.
		if d.need == hint && (!d.aside || s.Column == "" || !isUnlisted(d.term)) {
			continue
		}
		named = named || !d.aside
		s.weighDemand(p, i)
	}
	if s.isPlainSender(p) {
		return
	}
	if anchored && !s.isField() && p.Want != WantValue && s.saysOnlyOtherThings(p) {
		s.doubt(onlyInMarkup, "only its markup says so")
	}
	// "The checkbox beside Ada" names no control, so its role is its anchor.
	if !anchored && (named || !s.hasRole(p.roles...)) && !s.isNamedByGroup(p) {
		s.doubt(unanchored, "the control itself says none of it")
	}
}

func (s *scored) weighDemand(p *purpose, at int) {
	d, found := p.demands[at], s.found[at]
	factor := missingTerm + (1-missingTerm)*found.strength
	switch {
	case factor < excusedTerm && s.excuses(p, at):
		factor = excusedTerm
		if len(s.excused) > 0 {
			factor = excusedAgain
		}
		s.excused = append(s.excused, at)
		s.doubt(factor, "it does not say %s, but the rest fits", d.quoted)
	case found.strength >= weakestMention:
		s.doubt(factor, "%s is in %s", d.quoted, found.from)
	default:
		s.doubt(missingTerm, "nothing says %s", d.quoted)
	}
}

// saysOnlyOtherThings is true of "Continue with Google", whose id mentions a login.
func (s *scored) saysOnlyOtherThings(p *purpose) bool {
	sends := s.Submits && p.mentions(named("submit"))
	return !sends && slices.ContainsFunc(s.title().terms, p.ignores) &&
		!slices.ContainsFunc(p.demands, func(d demand) bool { return s.answer(p, d, shown).strength > 0 })
}

// isPlainSender is true of the filled form's "Continue" or "Submit", which does whatever its form is for.
func (p *profile) isPlainSender(of *purpose) bool {
	title := p.title().terms
	if len(title) == 3 && (title[0].is("accept") || title[0].is("save")) && title[1].in(classStop) {
		title = title[2:] // "Agree and continue"
	}
	return of.Want == WantSubmit && p.Submits && p.InFilledForm && len(title) == 1 &&
		slices.ContainsFunc([]string{"submit", "send", "proceed", "next", "acknowledge"}, title[0].is) &&
		(of.handsOver() || slices.ContainsFunc(of.demands, func(d demand) bool { return d.need > hint && d.in(classAction) && !isMarked(d.term) }))
}

// isNamedByGroup reports whether a field with no name of its own takes one from its column, row or group.
func (s *scored) isNamedByGroup(p *purpose) bool {
	if !s.isField() || (s.Type != "boxes" && slices.ContainsFunc(s.title().terms, term.substantial)) {
		return false
	}
	return slices.ContainsFunc(s.found, func(e evidence) bool { return e.strength >= fromItem.trust }) && p.wantsField()
}

// quote names a term in a reason, unless it may be a value that the caller put in the purpose.
func (d demand) quote() string {
	if d.need == literal {
		return "a name or number of the purpose"
	}
	return `"` + d.String() + `"`
}

func (s *scored) weighRole(p *purpose) {
	if len(p.roles) > 0 && !s.hasRole(p.roles...) && !s.hasType(p.roles...) && !p.wantsField() && !s.isCalled(p.whole[:min(len(p.whole), 1)]) {
		factor := otherRole
		if s.holdsData() != slices.Contains(p.roles, "combobox") && p.Want != WantValue {
			factor = unanchored
		}
		s.doubt(factor, "it is not the sort of control that was named")
	}
	switch {
	case s.Unfocusable:
		s.doubt(lessLikely, "the Tab key skips it")
	case p.Want == WantSubmit && s.leadsSomewhere() && !s.exact && !slices.ContainsFunc(s.title().terms, isAction):
		s.doubt(otherPlace, "it only leads to another page")
	case p.Want == WantSubmit && s.Role != "button":
		s.doubt(lessLikely, "it is not a button")
	case p.Want == WantAny && len(p.roles) == 0 && !s.isField() && s.Role == "":
		s.doubt(lessLikely, "it has no role")
	}
}

func isAction(t term) bool { return t.in(classAction) }

func (s *scored) weighPlace(p *purpose) {
	if len(p.landmarks) == 0 || s.Landmark == "" || slices.Contains(p.landmarks, s.Landmark) {
		return
	}
	for i, d := range p.demands {
		if d.in(classPlace) && s.found[i].strength >= fromGroup.trust {
			return
		}
	}
	s.doubt(otherPlace, "it is in the %s", s.Landmark)
}
