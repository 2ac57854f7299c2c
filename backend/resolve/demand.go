package resolve

import "slices"

// A need is how much a term of the purpose matters.
type need int

const (
	// A hint breaks ties, and costs nothing when no control answers to it.
	hint need = iota
	// A required term must be said by the control or its surroundings.
	required
	// A literal is a name or number that picks one of many; nothing excuses its absence.
	literal
)

// A demand is one term of a purpose.
type demand struct {
	term
	need need
	// kind is the sort of field that the term names, when it is the thing asked for.
	kind []*concept
	// aside marks what follows "in", "for" or "beside": it places the control, and does not name it.
	aside bool
	or    []term
	// ofName marks a word that only the field's name supplied.
	ofName bool
	// quoted is how reasons refer to it.
	quoted string
}

func (p *purpose) add(t term, in clause, leads, titled, alternative bool) {
	last := len(p.demands) - 1
	if alternative && last >= 0 && t.substantial() {
		p.demands[last].or = append(p.demands[last].or, t)
		return
	}
	first := t.words[0]
	if last >= 0 && first.joined && !saysLength(t) && isCodePart(p.demands[last].term, t) {
		// "SKU-1437" and "B204" are one thing each.
		p.demands[last] = demand{term: term{words: slices.Concat(p.demands[last].words, t.words)}, need: literal, aside: in.aside}
		return
	}
	d := demand{term: t, aside: in.aside}
	if last >= 0 && isNumber(p.demands[last].words[0].text) && saysLength(t) {
		p.demands = p.demands[:last]
	}
	proper := first.quoted || isNumber(first.text) || (first.capital && !leads && !titled && len(t.concepts) == 0)
	switch {
	case t.in(classStop, classRelation) && !isLetterName(t, leads):
		return
	case p.deletes() && !in.aside && (t.is("account") || t.is("all") || t.is("group")):
		d.need = required
	case p.noteGrammar(t, in), leads && p.isTaskVerb(t):
		d.need = hint
	case proper && !t.in(classField) || isLetterName(t, leads):
		d.need = literal
	case in.picks && !t.in(classGeneric, classSoft):
		d.need = literal
	case t.is("thing") && p.Want != WantValue && !in.aside:
		d.need = required
	case p.Want == WantFile && t.is("file"):
		d.need = hint
	case p.Want == WantValue && (t.is("person") || t.is("user") || t.in(classQualifier) && !t.is("current") && !t.is("primary")):
		// A page shows many names and prices, and nothing but these words tells them apart.
		d.need = required
	case t.in(classVerb) && !t.substantial() && !in.aside && last >= 0 && p.precedesNoun(t):
		// Only the first verb is the task: "enable push notifications".
		d.need = required
	case t.in(classQualifier) && !t.in(classField) && !isMarked(t), !t.substantial():
		d.need = hint
	case !in.aside || isMarked(t) || !p.wantsField() || p.Want == WantCheck:
		d.need = required
	}
	p.demands = append(p.demands, d)
}

// isTaskVerb tells "add" in "add the postcode", which is the agent's task, from
// "add" in "add the teapot", which a button must do. Any link will "open".
func (p *purpose) isTaskVerb(t term) bool {
	if p.presses() {
		return t.in(classVerb) && len(p.mentioned) > 1 && (!t.in(classAction) || t.is("view") || t.is("follow") && p.Want == WantActivate)
	}
	// To tick a box is to confirm, accept or subscribe, whatever its label calls that.
	if p.Want == WantCheck && len(p.mentioned) > 1 && (p.isOpening(t) || t.is("confirm") || t.is("accept") || t.is("subscribe") || t.is("acknowledge")) {
		return true
	}
	unlisted := p.opensWithVerb() && len(t.concepts) == 0 && p.wantsField() && p.Want != WantCheck && slices.ContainsFunc(p.mentioned[2:], term.substantial)
	return unlisted || t.in(classVerb) && len(p.mentioned) > 1
}

// precedesNoun reports whether a term stands between a verb or article and a substantial word.
func (p *purpose) precedesNoun(t term) bool {
	at := slices.IndexFunc(p.mentioned, func(each term) bool { return &each.words[0] == &t.words[0] })
	return at > 0 && at+1 < len(p.mentioned) && p.mentioned[at+1].substantial() && (p.mentioned[at-1].in(classVerb) || p.mentioned[at-1].is("article"))
}

// opensWithVerb knows a verb, listed or not, by the article after it: "archive the project".
func (p *purpose) opensWithVerb() bool {
	return len(p.mentioned) > 2 && p.mentioned[1].is("article")
}

// saysLength is true of what follows the number in "6-digit code", which names nothing.
func saysLength(t term) bool { return phraseAt(t.words[:1]).is("digits") }

// isLetterName is true of the "A" in "Plan A".
func isLetterName(t term, leads bool) bool {
	w := t.words[0]
	return !leads && w.capital && !w.joined && len(t.words) == 1 && len(w.text) == 1 && w.text != "i"
}

func isCodePart(before, t term) bool {
	last, next := before.words[len(before.words)-1].text, t.words[0].text
	return (isNumber(last) || isNumber(next)) && !startsCJK(last) && !startsCJK(next) && !before.in(classField) && next != "s"
}

func isMarked(t term) bool {
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.Marked })
}

// noteGrammar records a role word, a place or an ordinal, and reports whether the term was only that.
func (p *purpose) noteGrammar(t term, in clause) bool {
	if c := t.as(classRole); c != nil && !in.aside {
		p.roles = c.Roles
	}
	if c := t.as(classPlace); c != nil {
		p.landmarks = append(p.landmarks, c.Landmarks...)
	}
	if c := t.as(classOrdinal); c != nil {
		p.position = c.Position
	}
	return t.in(classRole, classPlace, classOrdinal) && !t.in(classField, classAction)
}

// addName ranks a field's name together with its purpose: it speaks when the purpose is vague.
func (p *purpose) addName() {
	vague := !slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint })
	for _, t := range termsOf(split(p.Name), true) {
		known := slices.ContainsFunc(p.demands, func(d demand) bool { return d.sameAs(t) })
		if known || t.in(classStop, classRelation) {
			continue
		}
		d := demand{term: t, ofName: true}
		if t.substantial() && (vague || isMarked(t)) {
			d.need, p.whole = required, nil
		}
		p.demands, p.mentioned = append(p.demands, d), append(p.mentioned, t)
	}
}

func (t term) sameAs(other term) bool {
	return slices.ContainsFunc(t.concepts, other.means) || spellStems(t.words) == spellStems(other.words)
}
