package resolve

import (
	"slices"
	"strings"
)

func (p *profile) isCalled(spellings []string) bool {
	return slices.ContainsFunc(p.signals, func(s signal) bool {
		return s.reach == shown && len(s.words) > 0 && slices.Contains(spellings, s.spelling)
	})
}

// reachFor is how far from a control a demand may be answered. A heading that says
// "Delete" does not make the button under it delete, and both of two fields sit
// under "Enter and confirm your password".
func (p *profile) reachFor(of *purpose, demand int) reach {
	d := of.demands[demand]
	isDeed := demand == 0 && (d.in(classAction) || d.need > hint && of.opensWithVerb())
	if (isDeed && !p.isField() && !p.isPlainSender(of) && of.Want != WantValue) || (d.is("confirm") && p.holdsData()) {
		return markup
	}
	return around
}

// answer is the best evidence, within some reach, that the control is what a demand asks for.
func (p *profile) answer(of *purpose, d demand, within reach) evidence {
	var best evidence
	if len(d.kind) > 0 && p.holdsData() {
		best = p.answerKind(d.kind)
	} else {
		best = p.answerTerm(of, d.term, within)
	}
	for _, alternative := range d.or {
		best = best.or(p.answer(of, demand{term: alternative, kind: kindsIn([]term{alternative})}, within))
	}
	if p.Submits && d.is("submit") && (p.InFilledForm || !p.owns("search") && !p.title().says(named("search"))) {
		best = best.or(evidence{0.85, "its type"})
	}
	if p.takesChoice() && len(d.kind) == 0 && slices.ContainsFunc(p.Options, func(o string) bool { return spellStems(split(o)) == spellStems(d.words) }) {
		best = best.or(evidence{fromOptions.trust, fromOptions.name})
	}
	return best
}

func (p *profile) answerKind(kinds []*concept) evidence {
	var best evidence
	for _, kind := range kinds {
		best = best.or(p.kinds[kind])
		for has, found := range p.kinds {
			if share := kind.Accepts[has.id]; share*found.strength > best.strength {
				best = evidence{share * found.strength, found.from}
			}
		}
	}
	return best
}

// wholeCell is the edge that a cell reading "Ada" has over one that only mentions her.
const wholeCell = 0.17

func (p *profile) answerTerm(of *purpose, t term, within reach) evidence {
	var best evidence
	for i := range p.signals {
		s := &p.signals[i]
		if s.reach > within || s.trust+wholeCell <= best.strength {
			continue
		}
		strength := s.strengthOf(t)
		if strength > 0 && s.reach == around && !slices.ContainsFunc(s.terms, of.ignores) {
			strength = min(strength+wholeCell, 0.99)
		}
		best = best.or(evidence{strength, s.name})
	}
	return best
}

func (s *signal) strengthOf(t term) float64 {
	if s.indexOf(t) >= 0 && !s.usesOtherwise(t) {
		return s.trust
	}
	best := 0.0
	for at := 1; at < len(s.words) && len(t.words) == 1; at++ {
		// "carpark" is "Car park".
		if rest, starts := strings.CutPrefix(t.words[0].text, s.words[at-1].text); starts && rest == s.words[at].text {
			best = 0.9
		}
	}
	for _, said := range s.terms {
		best = max(best, t.likeness(said))
	}
	return best * s.trust
}

// usesOtherwise is true of "Set up" for "settings" and of "Order now" for "orders", which share only letters.
func (s *signal) usesOtherwise(t term) bool {
	if len(t.concepts) == 0 || t.in(classVerb, classAction) || slices.ContainsFunc(t.concepts, s.says) {
		return false
	}
	return slices.ContainsFunc(s.terms, func(said term) bool {
		inside := signal{words: said.words}
		return said.in(classVerb, classAction) && inside.indexOf(t) >= 0
	})
}

// indexOf finds a term's own words in a signal, in any inflection.
func (s *signal) indexOf(t term) int {
	for at := 0; at+len(t.words) <= len(s.words); at++ {
		run := s.words[at : at+len(t.words)]
		if slices.EqualFunc(run, t.words, func(a, b word) bool { return a.stem == b.stem }) {
			return at
		}
	}
	return -1
}

// likeness is how well another term stands for this one.
func (t term) likeness(other term) float64 {
	best := 0.0
	for _, c := range t.concepts {
		if other.means(c) && c.Class != classSoft && c.Class != classVerb && c.Class != classStop {
			best = max(best, 0.9)
		}
		for _, said := range other.concepts {
			best = max(best, c.Accepts[said.id]*0.9)
		}
	}
	if best == 0 && (len(t.concepts) == 0 || len(other.concepts) == 0) {
		if a, b := spell(t.words), spell(other.words); a == b || akin(a, b) {
			return 0.9
		}
	}
	return best
}

// ignores reports whether a term of a control's name says something that the purpose does not.
func (p *purpose) ignores(said term) bool {
	// On a button, "account", "user" and "group" are what it acts on.
	object := !p.wantsField() && (said.is("account") || said.is("user") || said.is("person") || said.is("group") && p.presses())
	object = object || (said.is("thing") && p.Want != WantValue)
	if !said.substantial() && !object || (said.in(classVerb) && !said.in(classAction, classTopic)) {
		return false
	}
	return p.asked.indexOf(said) < 0 && !slices.ContainsFunc(p.mentioned, func(t term) bool { return t.likeness(said) > 0 })
}
