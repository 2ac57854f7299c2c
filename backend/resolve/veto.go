package resolve

import (
	"slices"
	"strings"
)

// weighOpposites refuses the shipping postcode for the billing one, and "Sign out" for "sign in".
func (s *scored) weighOpposites(p *purpose) {
	for _, d := range p.demands {
		for _, asked := range d.concepts {
			if asked.Axis == "" {
				continue
			}
			if opposite := s.oppositeOf(asked, p); opposite != nil {
				s.doubt(opposed, "it is %q, not %q", opposite.id, asked.id)
				return
			}
		}
	}
}

// oppositeOf finds another value on a concept's axis that the control says more surely.
func (s *scored) oppositeOf(asked *concept, p *purpose) *concept {
	within := around
	if asked.Class == classAction && !s.holdsData() {
		// The buttons beside a button say nothing against it.
		within = shown
	}
	own := s.says(asked, within).strength
	for i := range s.signals {
		said := &s.signals[i]
		if said.reach > within || said.trust <= own || said.trust < fromScope.trust+0.01 || (said.name == fromItem.name && s.holdsData()) {
			continue
		}
		// A "Register" link beside a sign-in field says nothing against the field.
		if asked.Class == classAction && s.holdsData() && said.name != fromScope.name {
			continue
		}
		for _, t := range said.terms {
			at := slices.IndexFunc(t.concepts, func(c *concept) bool { return c.Axis == asked.Axis && c != asked && !p.mentions(c) })
			if at >= 0 {
				return t.concepts[at]
			}
		}
	}
	return nil
}

// weighMarks keeps "password" from the confirmation field, and "account" from "Delete account".
func (s *scored) weighMarks(p *purpose) {
	for i := range s.signals {
		said := &s.signals[i]
		if !s.isMarkedBy(said) {
			continue
		}
		for at, t := range said.terms {
			if !p.ignores(t) {
				continue
			}
			if at > 0 && !s.exact && !s.isField() && isMarked(said.terms[0]) && (t.is("all") || t.is("account")) {
				s.doubt(unaskedMark, "it would %s more than was asked", said.terms[0].String())
				return
			}
			if c := s.markIn(t, at); c != nil && !(s.exact && said.reach == shown) && !(c == named("confirm") && p.position != 0) {
				s.doubt(unaskedMark, "%s says %q, which was not asked for", said.name, c.id)
				return
			}
			acts := at == 0 && i == 0 && t.in(classAction) && !t.is("view") && !t.is("proceed") && !s.isField() && p.Want != WantValue
			if acts && !s.exact && !(s.Submits && p.mentions(named("submit")) && (s.InFilledForm || !t.is("search"))) && s.Role != "link" {
				s.doubt(unaskedAction, "it would %s", t.String())
			}
		}
	}
}

// Marks count in a control's own short texts; a long label mentions all sorts of things.
func (s *scored) isMarkedBy(said *signal) bool {
	if s.holdsData() {
		return said.reach < around && said.trust >= fromForm.trust && len(said.terms) <= 12
	}
	return said == s.title() && (len(said.terms) <= 6 || s.takesTick())
}

func (s *scored) markIn(t term, at int) *concept {
	if s.takesTick() {
		// "Do not send me offers" is the opposite box.
		if at < 3 && (t.is("not") || t.is("unsubscribe")) {
			return t.concepts[0]
		}
		return nil
	}
	for _, c := range t.concepts {
		// What marks a field, such as "confirm", is an ordinary word on a button.
		if c.Marked && (c.Class == classAction) != s.holdsData() {
			return c
		}
	}
	return nil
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
	case p.Want == WantSubmit && s.Role != "button":
		s.doubt(lessLikely, "it is not a button")
	case p.Want == WantAny && len(p.roles) == 0 && !s.isField() && s.Role == "":
		s.doubt(lessLikely, "it has no role")
	}
}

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

// revokeExcuses holds a missing word against a control after all when its twin, or another field, has it.
func revokeExcuses(p *purpose, all []*scored) {
	for _, s := range all {
		for _, i := range s.excused {
			if slices.ContainsFunc(all, func(twin *scored) bool {
				alike := twin.Name == s.Name && twin.Column == s.Column && twin.Role == s.Role && s.Name+s.Column != ""
				return (alike || s.holdsData() && !isAssumed(p.demands[i].term)) && twin.found[i].strength >= weakestMention
			}) {
				s.doubt(missingTerm/excusedTerm, "%s belongs to another like it", p.demands[i].quoted())
			}
		}
	}
}

// weighHints lets the optional words of a purpose choose among the controls that fit the rest.
func weighHints(p *purpose, all []*scored) {
	contenders := slices.DeleteFunc(slices.Clone(all), func(s *scored) bool { return s.score < confident })
	anyExact := slices.ContainsFunc(contenders, func(s *scored) bool { return s.exact })
	for i, d := range p.demands {
		if d.need != hint || d.in(classRole) || (anyExact && !d.ofName) {
			continue
		}
		prefer(contenders, "another fits "+d.quoted()+" better", func(s *scored) float64 {
			if d.in(classSoft, classGeneric, classVerb) && !d.in(classAction) && s.found[i].strength < fromIDs.trust {
				return 0
			}
			return s.found[i].strength
		})
	}
	if !slices.ContainsFunc(p.demands, func(d demand) bool { return d.ofName }) {
		preferIf(contenders, "another is named exactly", func(s *scored) bool { return s.exact })
	}
	for i, d := range p.demands {
		// "Part 74" is not the row that has 74 in stock.
		if i > 0 && d.need == literal {
			phrase := term{words: slices.Concat(p.demands[i-1].words, d.words)}
			preferIf(contenders, "another has the words together", func(s *scored) bool {
				return slices.ContainsFunc(s.signals, func(said signal) bool { return said.indexOf(phrase) >= 0 })
			})
		}
	}
	if len(p.landmarks) > 0 {
		preferIf(contenders, "another is in the place that was named", func(s *scored) bool { return slices.Contains(p.landmarks, s.Landmark) })
	}
	if p.mentions(named("primary")) {
		preferIf(contenders, "another is more prominent", func(s *scored) bool { return s.Landmark != "contentinfo" && s.Landmark != "complementary" })
	}
	if other := named("otherPerson"); !p.mentions(other) {
		preferIf(contenders, "it is about someone else", func(s *scored) bool { return !s.holdsData() || s.says(other, around).strength < fromHeading.trust })
	}
	if p.Want == WantValue && p.Attribute == "" {
		preferIf(contenders, "it holds a closer match", func(s *scored) bool {
			return !slices.ContainsFunc(contenders, func(inner *scored) bool {
				return inner.score >= s.score && inner.Text != "" && len(inner.Text) < len(s.Value(s.Text)) && strings.Contains(s.Text, inner.Text) && slices.Equal(inner.Item, s.Item)
			})
		})
	}
	if len(p.Options) > 0 {
		preferIf(contenders, "another has the option", func(s *scored) bool { return s.offers(p.Options[0]) })
	}
	if p.Want == WantSubmit {
		preferIf(contenders, "another is in the form that was filled", func(s *scored) bool { return s.InFilledForm })
		preferIf(contenders, "another sends a form", func(s *scored) bool { return s.Submits || s.exact || s.InFilledForm })
	}
	preferIf(contenders, "it is locked", func(s *scored) bool { return !s.Disabled && !s.ReadOnly || s.exact && !hasExactRival(contenders, s) })
}

func hasExactRival(contenders []*scored, s *scored) bool {
	return slices.ContainsFunc(contenders, func(other *scored) bool { return other != s && other.exact })
}

// offers reports whether a choice may have the option; only the first entries of a list are known.
func (s *scored) offers(option string) bool {
	const mostOptionsSent = 60
	if len(s.Options) == 0 || len(s.Options) >= mostOptionsSent {
		return true
	}
	return slices.ContainsFunc(s.Options, func(has string) bool { return fold(has) == fold(option) })
}

// prefer lowers each contender by how far it falls short of the best on one measure.
func prefer(contenders []*scored, reason string, measure func(*scored) float64) {
	measures := make([]float64, len(contenders))
	for i, s := range contenders {
		measures[i] = measure(s)
	}
	if len(measures) < 2 {
		return
	}
	best := slices.Max(measures)
	for i, s := range contenders {
		if shortfall := best - measures[i]; shortfall > 0.2 {
			s.doubt(1-(1-missingHint)*min(shortfall/0.7, 1), "%s", reason)
		}
	}
}

func preferIf(contenders []*scored, reason string, test func(*scored) bool) {
	prefer(contenders, reason, func(s *scored) float64 {
		if test(s) {
			return 1
		}
		return 0
	})
}
