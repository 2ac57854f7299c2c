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
		if said.reach > within || said.trust <= own || said.trust <= fromScope.trust || (said.name == fromItem.name && s.holdsData()) {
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

// weighOwner keeps "my phone number" from the "Telephone" of an emergency contact.
func (s *scored) weighOwner(p *purpose) {
	other := named("otherPerson")
	mine := slices.ContainsFunc(p.mentioned, func(t term) bool { return t.words[0].text == "my" || t.words[0].text == "own" || t.is("person") })
	if mine && s.holdsData() && !p.mentions(other) && s.says(other, around).strength >= fromGroup.trust && !p.mentions(named("contact")) {
		s.doubt(unaskedMark, "it is about someone else")
	}
}

// weighMarks keeps "password" from the confirmation field, and "account" from "Delete account".
func (s *scored) weighMarks(p *purpose) {
	for i := range s.signals {
		said := &s.signals[i]
		if !s.isMarkedBy(said) || (s.exact && said.reach == shown) {
			continue
		}
		for at, t := range said.terms {
			// "The second password field" counts the confirmation too.
			if c := s.markIn(t, at); c != nil && p.ignores(t) && (c != named("confirm") || p.position == 0) {
				s.doubt(unaskedMark, "%s says %q, which was not asked for", said.name, c.id)
				return
			}
		}
	}
	if title := s.title().terms; len(title) > 0 && !s.exact && !s.isField() && p.Want != WantValue {
		s.weighAction(p, title[0], title[1:])
	}
}

// weighAction keeps "basket" from "Add to basket", and "delete" from "Delete all".
func (s *scored) weighAction(p *purpose, verb term, objects []term) {
	if isMarked(verb) && slices.ContainsFunc(objects, func(t term) bool { return (t.is("all") || t.is("account")) && p.ignores(t) }) {
		s.doubt(unaskedMark, "it would %s more than was asked", verb.String())
	}
	onlyLeads := s.Role == "link" || verb.is("view") || verb.is("proceed")
	sendsAsAsked := s.isPlainSender(p) || s.Submits && p.mentions(named("submit")) && (s.InFilledForm || !verb.is("search"))
	// "Accept and send" sends, and "Send invite" invites.
	sendsAsAsked = sendsAsAsked || s.Submits && verb.is("accept") && len(objects) == 2 && objects[1].in(classAction) && !p.ignores(objects[1])
	sendsAsAsked = sendsAsAsked || p.Want == WantSubmit && verb.is("send") && len(objects) == 1 && p.opensWithVerb() && p.mentioned[0].sameAs(objects[0])
	if (verb.in(classAction) || s.isUnlistedDeed(p, verb, objects)) && p.ignores(verb) && !onlyLeads && !sendsAsAsked {
		s.doubt(unaskedAction, "it would %s", verb.String())
	}
}

// isUnlistedDeed is true of the first word of "Rename playlist", when "open the playlist" asks for its object alone.
func (s *scored) isUnlistedDeed(p *purpose, first term, objects []term) bool {
	asksOtherwise := func(d demand) bool { return d.need == literal || d.need > hint && d.in(classAction) }
	return s.Role == "button" && isUnlisted(first) && !isNumber(first.words[0].text) && len(objects) > 0 && p.opensWithVerb() && !slices.ContainsFunc(p.demands, asksOtherwise)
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
		if at < 3 && (t.is("not") || t.is("unsubscribe") || t.is("disable")) {
			return t.as(classAction)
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

// weighOtherWords prefers "Save" to "Save as template", and keeps "Project name" from being a person's.
func (s *scored) weighOtherWords(p *purpose) {
	if s.exact {
		return
	}
	ignored := 0
	var other term
	for i, t := range s.title().terms {
		if s.isCounter(t) || (!t.substantial() && !t.is("thing")) || (s.holdsData() && (t.in(classField, classAction) || i == 0 && t.in(classVerb))) {
			continue
		}
		if p.ignores(t) {
			ignored++
			if !t.in(classQualifier) && !isNumber(t.words[0].text) && !t.words[0].unit {
				other = t
			}
		}
	}
	if ignored > 0 {
		s.doubt(unaskedWords+(0.9-unaskedWords)/float64(ignored), "its name says more")
	}
	if (other.words != nil && s.lacksGenericWord(p)) || s.isSomeoneElses(p, other) || s.isForAnotherEnd(p, other) || s.actsOnAnother(p, other) {
		s.doubt(unaskedName, "its name has another word in place of the purpose's")
	}
	if s.holdsData() {
		s.weighKind(p, other)
	}
}

// isCounter is true of the number in "Inbox (3)", and in a menu's "Issues 42".
func (s *scored) isCounter(t term) bool {
	number := t.words[0].text
	inMenu := s.Role == "tab" || s.Role == "link" && s.Landmark == "navigation"
	return isNumber(number) && (strings.Contains(s.Name, "("+number+")") || inMenu && strings.HasSuffix(s.Name, " "+number))
}

// actsOnAnother is true of "Delete issue" for "delete the comment", however near a comment it stands.
func (s *scored) actsOnAnother(p *purpose, otherWord term) bool {
	if otherWord.words == nil || s.isField() || p.Want == WantValue || len(p.demands) != 2 || !p.opensWithVerb() {
		return false
	}
	verb, object := p.demands[0], p.demands[1]
	// Where little is at stake, a heading or the filled form may vouch for the object.
	vouched := !isMarked(verb.term) && (s.found[1].from != fromScope.name || s.Submits && s.InFilledForm)
	return !vouched && object.need == required && len(s.title().terms) == 2 && s.title().terms[0].sameAs(verb.term) && s.answer(p, object, markup).strength == 0
}

// lacksGenericWord is true of "Permit expiry" for "permit number", and of "Room type" for "account type".
func (s *scored) lacksGenericWord(p *purpose) bool {
	if !s.holdsData() && p.Want != WantValue || len(s.title().terms) > 3 {
		return false
	}
	if slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint && len(d.kind) > 0 && !d.kind[0].Broad }) {
		return false
	}
	return s.lacksHint(p, func(d demand) bool { return !d.aside && d.in(classGeneric, classField) })
}

// lacksHint reports whether the control answers nothing to some optional word that passes a test.
func (s *scored) lacksHint(p *purpose, test func(demand) bool) bool {
	for i, d := range p.demands {
		if d.need == hint && !d.ofName && s.found[i].strength < weakestMention && test(d) {
			return true
		}
	}
	return false
}

// isSomeoneElses is true of "Employee ID" for "student id". An email or a name is the user's, whatever the page calls them.
func (s *scored) isSomeoneElses(p *purpose, otherWord term) bool {
	isPerson := func(t term) bool { return t.is("person") || t.is("user") }
	if len(kindsIn(p.mentioned)) > 0 || len(s.title().terms) > 3 || !s.lacksHint(p, func(d demand) bool { return isPerson(d.term) && !d.aside }) {
		return false
	}
	return otherWord.words != nil || slices.ContainsFunc(s.title().terms, isPerson)
}

// isForAnotherEnd is true of "Notes for the driver" and "Driver notes" for "notes for the kitchen".
func (s *scored) isForAnotherEnd(p *purpose, otherWord term) bool {
	title := s.title().terms
	asides := keep(p.demands, func(d demand) bool { return d.aside && d.substantial() })
	if otherWord.words == nil || len(title) > 5 || len(asides) != 1 || !s.holdsData() || p.asksFor(named("search")) {
		return false
	}
	sameLink := slices.ContainsFunc(title, func(t term) bool { return t.in(classRelation) && p.asked.indexOf(t) >= 0 })
	modified := len(title) == 2 && isUnlisted(title[0])
	return (sameLink || modified) && s.lacksHint(p, func(d demand) bool { return d.aside && isUnlisted(d.term) })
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
	case asked && kind.Broad && p.asksFor(kind) && !p.asksBarely(kind) && s.isNameOfOther(kind, otherWord):
		s.doubt(unaskedName, "it is the %s of something else", kind.id)
	case !asked && (!kind.Broad || len(kindsIn(p.mentioned)) > 0) && s.kinds[kind].strength >= fromCaption.trust && !p.mentions(kind) && p.ignoresKind(s.title(), kind):
		s.doubt(unaskedKind, "it is a field for %q", kind.id)
	}
}

// asksBarely is true of "the name", which may be anything's, and not of "your name" or "full name".
func (p *purpose) asksBarely(kind *concept) bool {
	return !slices.ContainsFunc(p.mentioned, func(t term) bool {
		neutral := t.in(classVerb, classRole) || t.words[0].text == "the"
		return !neutral && (!t.means(kind) || len(t.words) > 1)
	})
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
