package resolve

import (
	"fmt"
	"slices"
	"strings"
)

// A score starts at 1, and each doubt multiplies it by one of these.
const (
	missingTerm    = 0.4  // a required word is nowhere on or around the control
	excusedTerm    = 0.78 // the same, when the rest of the purpose is the control's whole name
	missingHint    = 0.86 // another control answers to a hint, and this one does not
	unanchored     = 0.5  // only its surroundings match
	opposed        = 0.35 // it is the shipping one, and the billing one was asked for
	unaskedMark    = 0.55 // it is a confirmation, or deletes, and that was not asked for
	unaskedKind    = 0.6  // it takes an email, and none was asked for
	unaskedAction  = 0.66 // it does something that was not asked for
	unaskedWords   = 0.82 // the least that the other words of its name can leave
	unaskedName    = 0.58 // it is the name of something else
	otherRole      = 0.8  // a link, when a button was asked for
	otherPlace     = 0.55 // not in the footer, when the footer was asked for
	lessLikely     = 0.88 // skipped by the Tab key, locked, or outside the form being sent
	oneOfMany      = 0.72 // a value of one row or card, when none was picked
	weakestMention = 0.35 // below this, evidence is no evidence
)

// A scored is one candidate's standing against a purpose.
type scored struct {
	*profile
	score   float64
	found   []evidence // for each demand
	exact   bool
	excused []int // the demands that it was let off
	reasons []string
}

func (s *scored) doubt(factor float64, format string, args ...any) {
	s.score *= factor
	s.reasons = append(s.reasons, fmt.Sprintf(format, args...))
}

func score(p *purpose, c *profile) *scored {
	s := &scored{profile: c, score: 1, found: make([]evidence, len(p.demands)), exact: c.isCalled(p.whole)}
	for i, d := range p.demands {
		s.found[i] = c.answer(p, d, around)
		if d.is("confirm") && c.holdsData() {
			// Both of a pair sit under "Enter and confirm your password".
			s.found[i] = c.answer(p, d, markup)
		}
		if i == 0 && (d.in(classAction) || d.need > hint && p.opensWithVerb()) && !c.isField() && p.Want != WantValue {
			// A heading that says "Delete" does not make the button under it delete.
			s.found[i] = c.answer(p, d, markup)
		}
	}
	if s.exact {
		s.reasons = append(s.reasons, "its name is the purpose")
	} else {
		s.weighDemands(p)
		s.weighPlace(p)
	}
	// The text before a value that was found by other means is probably no label of it.
	if p.Want != WantValue || s.restsOn(s.title().source) {
		s.weighOtherWords(p)
		s.weighMarks(p)
	}
	s.weighOpposites(p)
	s.weighRole(p)
	if p.Want == WantValue {
		s.weighValue(p)
	}
	return s
}

// restsOn reports whether any demand was answered from a source.
func (s *scored) restsOn(from source) bool {
	return slices.ContainsFunc(s.found, func(e evidence) bool { return e.strength > 0 && e.from == from.name })
}

func (p *profile) isCalled(spellings []string) bool {
	return slices.ContainsFunc(p.signals, func(s signal) bool {
		return s.reach == shown && len(s.words) > 0 && slices.Contains(spellings, spell(s.words))
	})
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
	if s.indexOf(t) >= 0 {
		return s.trust
	}
	best := 0.0
	for _, said := range s.terms {
		best = max(best, t.likeness(said))
	}
	return best * s.trust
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

func (s *scored) weighDemands(p *purpose) {
	anchored, named := false, false
	for i, d := range p.demands {
		found := s.found[i]
		if found.strength >= weakestMention && (d.need > hint || d.in(classVerb, classAction, classField)) {
			anchored = anchored || s.answer(p, d, markup).strength >= weakestMention
		}
		// In a table, what follows "for" picks the row.
		if d.need == hint && (!d.aside || s.Column == "" || !isUnlisted(d.term)) {
			continue
		}
		named = named || !d.aside
		switch {
		case found.strength >= weakestMention:
			s.doubt(missingTerm+(1-missingTerm)*found.strength, "%s is in %s", d.quoted(), found.from)
		case s.excuses(p, i):
			s.excused = append(s.excused, i)
			s.doubt(excusedTerm, "nothing says %s, but the rest fits", d.quoted())
		default:
			s.doubt(missingTerm, "nothing says %s", d.quoted())
		}
	}
	// "The checkbox beside Ada" names no control, so its role is its anchor.
	if !anchored && (named || !s.hasRole(p.roles...)) && !s.isNamedByGroup(p) {
		s.doubt(unanchored, "the control itself says none of it")
	}
}

// isNamedByGroup reports whether a field with no name of its own takes one from its column, row or group.
func (s *scored) isNamedByGroup(p *purpose) bool {
	if !s.isField() || (s.Type != "boxes" && slices.ContainsFunc(s.title().terms, term.substantial)) {
		return false
	}
	return slices.ContainsFunc(s.found, func(e evidence) bool { return e.strength >= fromItem.trust }) && p.wantsField()
}

// quoted names a term in a reason, unless it may be a value that the caller put in the purpose.
func (d demand) quoted() string {
	if d.need == literal {
		return "a name or number of the purpose"
	}
	return `"` + d.String() + `"`
}

// excuses reports whether a control may lack a word, as "Save" lacks one of "save the changes".
func (s *scored) excuses(p *purpose, missing int) bool {
	d := p.demands[missing]
	// "Submit the login" and "confirm the deletion" are done by the button that names the rest.
	formality := missing == 0 && s.Role == "button" && (d.is("submit") || d.is("confirm"))
	// And "Finish" will do for "finish the registration".
	object := missing == 1 && s.Role == "button" && p.opensWithVerb() && s.found[0].strength > 0
	if d.need == literal || isMarked(d.term) && !formality && !object {
		return false
	}
	plain := !slices.ContainsFunc(s.title().terms, func(t term) bool { return p.ignores(t) && (s.isField() || !isNumber(t.words[0].text)) })
	if plain && !d.in(classAction, classField) && (isAssumed(d.term) && s.Role != "radio" || s.isCategory(p, missing)) {
		return true
	}
	if p.Want == WantValue && s.Level == 1 {
		return len(s.excused) == 0 && isUnlisted(d.term) && p.mentions(named("title"))
	}
	if s.holdsData() || p.Want == WantValue {
		return plain && p.Want != WantValue && s.takesModifier(p, missing)
	}
	matched, acts := 0, false
	for i, other := range p.demands {
		if s.answer(p, other, markup).strength >= 0.7 && other.substantial() {
			matched++
			acts = acts || other.in(classAction) || i == 0 && p.opensWithVerb()
		}
	}
	if s.takesTick() {
		// A tick box's label is a sentence, which agents put in their own words.
		// But "the weekly digest" is not "the monthly digest".
		if next := missing + 1; !plain && !d.in(classAction, classVerb) && next < len(p.demands) && s.found[next].strength > 0 && p.demands[next].need == required {
			return false
		}
		return matched >= 2 || (matched == 1 && (d.in(classAction) || d.aside && plain && s.Role != "radio"))
	}
	if formality || (d.in(classAction) && !object) {
		return formality && matched > 0 && plain
	}
	if s.Submits && s.InFilledForm && p.mentions(named("submit")) {
		return true
	}
	// In a list, the missing word is likely to be another row's.
	listed := len(s.Item) > 0 && !s.Submits && (s.Column != "" || s.Target.Ordinal != nil || !d.aside && s.Landmark != "dialog")
	return !listed && plain && (acts || matched >= 2 || (matched == 1 && d.aside))
}

// takesModifier lets "Title" be the meeting title. A person's details get no such
// licence, since "Phone" is not the landlord's phone.
func (s *scored) takesModifier(p *purpose, missing int) bool {
	kind, next := s.mainKind(), missing+1
	if kind != nil && !kind.Topical || len(s.Groups) > 0 && s.Landmark != "dialog" || s.Column != "" || len(s.excused) > 0 {
		return false
	}
	return !p.demands[missing].in(classField) && next < len(p.demands) && p.demands[next].need == required && s.answer(p, p.demands[next], shown).strength > 0
}

func isAssumed(t term) bool {
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.Assumed })
}

// isCategory reports whether a word only says what sort of thing a name that was found is: "the Pro plan", "Ada, from the team".
func (s *scored) isCategory(p *purpose, at int) bool {
	for i, d := range p.demands {
		if d.need == literal && s.found[i].strength >= weakestMention && (i == at-1 || i == at+1 || p.demands[at].aside) {
			return true
		}
	}
	return false
}

// ignores reports whether a term of a control's name says something that the purpose does not.
func (p *purpose) ignores(said term) bool {
	// On a button, "account" and "user" are what it acts on.
	object := !p.wantsField() && (said.is("account") || said.is("user") || said.is("person"))
	if !said.substantial() && !object || (said.in(classVerb) && !said.in(classAction, classTopic)) {
		return false
	}
	return p.asked.indexOf(said) < 0 && !slices.ContainsFunc(p.mentioned, func(t term) bool { return t.likeness(said) > 0 })
}

// weighOtherWords prefers "Save" to "Save as template", and keeps "Project name" from being a person's.
func (s *scored) weighOtherWords(p *purpose) {
	if s.exact {
		return
	}
	ignored := 0
	var other term
	for i, t := range s.title().terms {
		counter := isNumber(t.words[0].text) && strings.Contains(s.Name, "("+t.words[0].text+")")
		if counter || !t.substantial() || (s.holdsData() && (t.in(classField, classAction) || i == 0 && t.in(classVerb))) {
			continue
		}
		if p.ignores(t) {
			ignored++
			if !t.in(classQualifier) && !isNumber(t.words[0].text) {
				other = t
			}
		}
	}
	if ignored > 0 {
		s.doubt(unaskedWords+(0.9-unaskedWords)/float64(ignored), "its name says more")
	}
	if other.words != nil && s.lacksGenericWord(p) {
		s.doubt(unaskedName, "its name has another word in place of the purpose's")
	}
	if s.holdsData() {
		s.weighKind(p, other)
	}
}

// lacksGenericWord is true of "Permit expiry" for "permit number", and of "Room type" for "account type".
func (s *scored) lacksGenericWord(p *purpose) bool {
	if !s.holdsData() && p.Want != WantValue || len(s.title().terms) > 3 {
		return false
	}
	lacks := false
	for i, d := range p.demands {
		if d.need > hint && len(d.kind) > 0 && !d.kind[0].Broad {
			return false
		}
		lacks = lacks || (d.need == hint && !d.aside && !d.ofName && d.in(classGeneric, classField) && s.found[i].strength < weakestMention)
	}
	return lacks
}

func (s *scored) weighKind(p *purpose, otherWord term) {
	kind := s.mainKind()
	if kind == nil {
		return
	}
	asked := false
	for i, d := range p.demands {
		asked = asked || d.means(kind) || (len(d.kind) > 0 && s.found[i].strength >= weakestMention)
	}
	switch {
	case asked && kind.Broad && p.asksFor(kind) && s.isNameOfOther(kind, otherWord):
		s.doubt(unaskedName, "it is the %s of something else", kind.id)
	case !asked && (!kind.Broad || len(kindsIn(p.mentioned)) > 0) && s.kinds[kind].strength >= fromCaption.trust && !p.mentions(kind) && p.ignoresKind(s.title(), kind):
		s.doubt(unaskedKind, "it takes a %s", kind.id)
	}
}

// isNameOfOther reports whether a word comes right before a broad kind, as in "Project name".
func (s *scored) isNameOfOther(kind *concept, otherWord term) bool {
	if otherWord.words == nil || kind != named("name") && kind != named("address") || s.says(kind, markup).from == fromAutocomplete.name {
		return false
	}
	return len(s.title().terms) <= 5 && !strings.Contains(s.Autocomplete, "name")
}

func (p *purpose) ignoresKind(title *signal, kind *concept) bool {
	return slices.ContainsFunc(title.terms, func(t term) bool {
		inside := signal{words: t.words}
		// "door code" asks for part of the phrase itself.
		return t.means(kind) && !slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint && inside.indexOf(d.term) >= 0 })
	})
}
