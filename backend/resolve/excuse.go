package resolve

import "slices"

// A gap is a required word that a control lacks. Agents say more than pages do,
// so some gaps are excused; a name or number never is.
type gap struct {
	*scored
	of *purpose
	at int // among the purpose's demands
	demand
	// plain means that the control's name says nothing beyond the purpose.
	plain bool
}

func (s *scored) excuses(p *purpose, missing int) bool {
	g := gap{scored: s, of: p, at: missing, demand: p.demands[missing]}
	if g.need == literal || (isMarked(g.term) && !g.isFormality() && !g.isObject()) {
		return false
	}
	g.plain = !slices.ContainsFunc(s.title().terms, func(t term) bool {
		anotherPerson := g.is("person") && t.is("person")
		// The amount on "Pay £24" is no other word.
		return anotherPerson || p.ignores(t) && !t.words[0].unit && (s.isField() || !isNumber(t.words[0].text))
	})
	switch {
	case g.plain && !g.in(classAction, classField) && (g.goesUnsaid() || g.isCategory()):
		return true
	case g.isAfterword():
		return true
	case p.Want == WantValue:
		// The page's heading is the title of whatever the page is about.
		return s.Level == 1 && len(s.excused) == 0 && isUnlisted(g.term) && p.mentions(named("title"))
	case s.holdsData():
		return g.excusedOnField()
	case s.takesTick():
		return g.excusedOnTickBox()
	default:
		return g.excusedOnButton()
	}
}

// goesUnsaid reports whether the page may take the word for granted. That makes "Name"
// the event's name, but not "Your name", and no "Yes" an acceptance of the terms.
func (g gap) goesUnsaid() bool {
	isPersons := g.holdsData() && g.isKind("name") && len(g.title().words) > 1
	return isAssumed(g.term) && g.Role != "radio" && !isPersons
}

// isFormality is true of the verb in "submit the login", "confirm the deletion" and "manage payees".
func (g gap) isFormality() bool {
	return g.at == 0 && !g.isField() && (g.is("submit") || g.is("confirm") || g.of.isOpening(g.term) && g.answersTo(g.of.opener))
}

// isAfterword is true of the "type" in "bed type", where the page says just "Bed".
func (g gap) isAfterword() bool {
	title := keep(g.title().terms, func(t term) bool { return t.substantial() || t.in(classGeneric) })
	if g.at == 0 || len(title) == 0 || len(title) > g.at || !g.plain || !g.of.demands[g.at-1].sameAs(title[len(title)-1]) {
		return false
	}
	if g.hasRole("link", "tab") && g.of.Want != WantValue {
		return g.is("settings") || g.is("folder")
	}
	return (g.is("category") || slices.Contains(vocabulary().fillers[spell(g.words)], named("afterword"))) && (g.takesChoice() || g.of.Want == WantValue)
}

// isGrave is true of what is to be deleted in "delete my account" and "delete all messages".
func (g gap) isGrave() bool { return g.of.deletes() && (g.is("account") || g.is("all")) }

// isObject is true of the noun in "finish the registration", on a button that says "Finish".
func (g gap) isObject() bool {
	return g.at == 1 && g.Role == "button" && g.of.opensWithVerb() && g.found[0].strength > 0
}

// isCategory reports whether the word only says what sort of thing a name that
// was found is: "the Pro plan", "Ada, from the team".
func (g gap) isCategory() bool {
	for i, d := range g.of.demands {
		if d.need == literal && g.found[i].strength >= weakestMention && (i == g.at-1 || i == g.at+1 || g.aside) {
			return true
		}
	}
	return false
}

// isModifier reports whether the word qualifies the next, which the control's name has.
func (g gap) isModifier() bool {
	next := g.at + 1
	return next < len(g.of.demands) && g.of.demands[next].need == required && g.answer(g.of, g.of.demands[next], shown).strength > 0
}

// excusedOnField lets "Title" be the meeting title. A person's details get no such
// licence, since "Phone" is not the landlord's phone; nor does a field whose group says whose it is.
func (g gap) excusedOnField() bool {
	kind := g.mainKind()
	grouped := g.Column != "" || (len(g.Groups) > 0 && g.Landmark != "dialog")
	return g.plain && (kind == nil || kind.Topical) && !grouped && len(g.excused) == 0 && !g.in(classField) && g.isModifier()
}

// excusedOnTickBox allows for a label that is a sentence, which agents put in
// their own words. But "the weekly digest" is not "the monthly digest".
func (g gap) excusedOnTickBox() bool {
	if !g.plain && !g.in(classAction, classVerb) && g.isModifier() {
		return false
	}
	matched, _ := g.matched()
	return matched >= 2 || (matched == 1 && (g.in(classAction) || g.aside && g.plain && g.Role != "radio"))
}

// excusedOnButton lets "Save" save the profile.
func (g gap) excusedOnButton() bool {
	matched, acts := g.matched()
	switch {
	case g.isFormality() && matched > 0 && (g.plain || g.of.opener == named("goTo")):
		return true
	case g.Submits && g.InFilledForm && g.of.demands[0].is("submit"), g.isPlainSender(g.of) && g.of.handsOver():
		return true
	case g.isFormality():
		return false
	case g.Role == "link" && g.is("details"):
		return g.plain && matched > 0
	case g.in(classAction) && !g.isObject(), g.isGrave():
		return false
	case g.at == 0 && isUnlisted(g.term) && len(g.of.roles) == 0:
		// It is likely the verb, and "Send" does not "postpone sending".
		return false
	}
	// In a list, the missing word is likely to be another row's.
	listed := len(g.Item) > 0 && !g.Submits && (g.Column != "" || g.Target.Ordinal != nil || g.Target.CSS != "" && g.Name != "" || !g.aside && g.Landmark != "dialog")
	return !listed && g.plain && (acts || matched >= 2 || (matched == 1 && g.aside))
}

// matched counts the demands that the control itself answers, and says whether one is what it does.
func (g gap) matched() (count int, acts bool) {
	for i, d := range g.of.demands {
		if (d.substantial() || d.need > hint) && g.answer(g.of, d, markup).strength >= sureMention {
			count++
			acts = acts || d.in(classAction) || (i == 0 && g.of.opensWithVerb())
		}
	}
	return count, acts
}

func isAssumed(t term) bool {
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.Assumed })
}

// revokeExcuses holds a missing word against a control after all when its twin, or another field, has it.
func revokeExcuses(p *purpose, all []*scored) {
	for _, s := range all {
		for _, i := range s.excused {
			if slices.ContainsFunc(all, func(twin *scored) bool {
				alike := twin.Name == s.Name && twin.Column == s.Column && twin.Role == s.Role && s.Name+s.Column != ""
				// The "Submit" of a coupon form does not "confirm the order" where a button says "Place order".
				saysIt := s.Submits && twin.Role == "button" && twin.score >= confident && twin.found[i].from == fromName.name && !p.isOpening(p.demands[i].term)
				return (alike || saysIt || s.holdsData() && !isAssumed(p.demands[i].term)) && twin.found[i].strength >= max(weakestMention, s.found[i].strength+0.1)
			}) {
				s.doubt(missingTerm/excusedTerm, "%s belongs to another like it", p.demands[i].quoted)
			}
		}
	}
}
