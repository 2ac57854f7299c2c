package resolve

import (
	"slices"
	"strings"
)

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
}

// A purpose is a query's words, understood.
type purpose struct {
	Query
	demands   []demand
	whole     []string // the spellings that an exactly named control would have
	roles     []string // the roles that words such as "link" ask for
	landmarks []string
	position  int // 1 for "first", -1 for "last", 0 for neither
	mentioned []term
	asked     signal // the purpose and the name, word for word
}

func (p *purpose) mentions(c *concept) bool {
	return slices.ContainsFunc(p.mentioned, func(t term) bool { return t.means(c) })
}

func (p *purpose) wantsField() bool {
	return slices.Contains([]Want{WantText, WantSelect, WantCheck, WantFile, WantClear}, p.Want)
}

func understand(q Query) *purpose {
	p := &purpose{Query: q}
	words := split(q.Purpose)
	p.asked = signal{words: slices.Concat(words, split(q.Name))}
	p.mentioned = termsOf(words, false)
	p.whole = wholeSpellings(p.mentioned)
	clauses := p.clauses(p.mentioned)
	titled := isTitleCase(words)
	for i, c := range clauses {
		for j, t := range c.terms {
			p.add(t, c, i == 0 && j == 0 && &c.terms[0] == &p.mentioned[0], titled, j > 0 && c.terms[j-1].is("or"))
		}
	}
	p.addName()
	p.settleKinds()
	p.insist()
	return p
}

// wholeSpellings are the purpose as it stands, and without the verb, articles and role word around it.
func wholeSpellings(terms []term) []string {
	var spellings []string
	for from := range terms {
		for to := len(terms); to > from; to-- {
			spellings = append(spellings, spellTerms(terms[from:to]))
			// Japanese puts its verb and particles last.
			if end := terms[to-1]; !end.in(classRole) && (!end.in(classVerb, classStop) || !startsCJK(end.words[0].text)) {
				break
			}
		}
		if !terms[from].in(classStop) && (from > 0 || !terms[from].in(classVerb)) {
			break
		}
	}
	return spellings
}

func spellTerms(terms []term) string {
	var text strings.Builder
	for _, t := range terms {
		text.WriteString(spell(t.words))
	}
	return text.String()
}

// In "Create Your Account" capitals mark no names.
func isTitleCase(words []word) bool {
	return len(words) > 1 && !slices.ContainsFunc(words, func(w word) bool { return !w.capital && len(w.text) > 3 && !isNumber(w.text) })
}

// A clause is the part of a purpose between two relation words.
type clause struct {
	terms []term
	aside bool
	// picks marks a clause that chooses among twins: "beside Ada", "in the row for SKU-1437".
	picks bool
}

func (p *purpose) clauses(terms []term) []clause {
	clauses := []clause{{}}
	start, links := 0, []term{{}}
	for at, t := range terms {
		if !t.in(classRelation) || !slices.ContainsFunc(terms[:at], opensClause) {
			continue
		}
		clauses[len(clauses)-1].terms = terms[start:at]
		last := clauses[len(clauses)-1]
		inRow := last.aside && len(last.terms) > 0 && last.terms[len(last.terms)-1].is("row")
		clauses = append(clauses, clause{aside: true, picks: t.is("beside") || inRow})
		start, links = at+1, append(links, t)
	}
	clauses[len(clauses)-1].terms = terms[start:]
	for i := range clauses[1:] {
		c := &clauses[i+1]
		c.picks = c.picks || slices.ContainsFunc(c.terms, func(t term) bool { return t.is("row") })
	}
	switch {
	case len(clauses) == 1:
		return clauses
	case p.wantsField() && !clauses[1].picks && !slices.ContainsFunc(clauses[0].terms, isNaming):
		// In "the box for my email" the second clause does the naming.
		clauses[1].aside = false
		return clauses[1:]
	case p.wantsField():
		return p.withoutValue(clauses, links[1])
	case links[1].is("to") && isAim(clauses[0], clauses[1]):
		return clauses[:1]
	default:
		return clauses
	}
}

func isNaming(t term) bool {
	return (t.substantial() || t.in(classGeneric)) && !t.in(classVerb) && !isNumber(t.words[0].text)
}

// isAim is true of the second clause in "click Continue to see the prices", which says why and not which.
func isAim(first, second clause) bool {
	clicks := first.terms[0].in(classVerb) && !first.terms[0].in(classAction) || first.terms[len(first.terms)-1].in(classRole)
	return clicks && slices.ContainsFunc(first.terms, isNaming) && len(second.terms) > 0 && second.terms[0].in(classVerb, classAction) && !second.terms[0].words[0].capital
}

func namesSomething(t term) bool { return !t.in(classVerb, classStop, classRole, classRelation) }

// A relation word starts a new clause only after some thing, and not in "click on" or "go to".
func opensClause(t term) bool { return namesSomething(t) || t.in(classRole, classAction) }

// withoutValue drops the value from "type Ada into the name field" and "set the quantity to 3".
func (p *purpose) withoutValue(clauses []clause, link term) []clause {
	first, second := clauses[0], clauses[1]
	if len(second.terms) == 0 || second.picks {
		return clauses
	}
	last := second.terms[len(second.terms)-1]
	if link.is("into") && !last.in(classPlace) && slices.ContainsFunc(second.terms, namesSomething) && p.Want != WantCheck {
		if (last.in(classRole) && second.terms[0].in(classStop)) || p.isValue(first.terms) {
			second.aside = false
			return append([]clause{second}, clauses[2:]...)
		}
	}
	if link.is("to") && first.terms[0].in(classVerb) && p.isValue(second.terms) {
		return slices.Delete(clauses, 1, 2)
	}
	return clauses
}

func (p *purpose) isValue(terms []term) bool {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.in(classVerb, classStop) })
	if len(terms) == 0 {
		return false
	}
	if slices.ContainsFunc(p.Options, func(option string) bool { return spell(split(option)) == spellTerms(terms) }) {
		return true
	}
	first := terms[0].words[0]
	return strings.Contains(p.Purpose, "@") || first.quoted || (len(terms[0].concepts) == 0 && (first.capital || isNumber(first.text)))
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
	case p.noteGrammar(t, in), leads && p.isTaskVerb(t):
		d.need = hint
	case proper && !t.in(classField) || isLetterName(t, leads):
		d.need = literal
	case in.picks && !t.in(classGeneric, classSoft):
		d.need = literal
	case p.Want == WantFile && t.is("file"):
		d.need = hint
	case p.Want == WantValue && (t.is("person") || t.is("user") || t.in(classQualifier) && !t.is("current") && !t.is("primary")):
		// A page shows many names and prices, and nothing but these words tells them apart.
		d.need = required
	case t.in(classVerb) && !t.substantial() && !in.aside && last >= 0 && p.precedesNoun(t):
		// Only the first verb is the task: "enable push notifications".
		d.need = required
	case t.in(classQualifier) && !isMarked(t), !t.substantial():
		d.need = hint
	case !in.aside || isMarked(t) || !p.wantsField() || p.Want == WantCheck:
		d.need = required
	}
	p.demands = append(p.demands, d)
}

// isTaskVerb tells "add" in "add the postcode", which is the agent's task, from
// "add" in "add the teapot", which a button must do. Any link will "open".
func (p *purpose) isTaskVerb(t term) bool {
	if p.Want == WantActivate || p.Want == WantSubmit {
		return t.in(classVerb) && len(p.mentioned) > 1 && (!t.in(classAction) || t.is("view"))
	}
	// To tick a box is to confirm, accept or subscribe, whatever its label calls that.
	if p.Want == WantCheck && len(p.mentioned) > 1 && (t.is("confirm") || t.is("accept") || t.is("subscribe") || t.is("acknowledge")) {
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

// settleKinds decides which terms name the sort of field that is wanted.
func (p *purpose) settleKinds() {
	var head []term
	specific := false
	for _, d := range p.demands {
		if d.need == required {
			head = append(head, d.term)
			specific = specific || !d.in(classField, classQualifier)
		}
	}
	kinds := kindsIn(head)
	for i := range p.demands {
		d := &p.demands[i]
		if d.need != required || !d.in(classField) {
			continue
		}
		d.kind = slices.DeleteFunc(slices.Clone(kinds), func(c *concept) bool { return !d.means(c) })
		// In "workspace name" and "arrival date" the other word does the naming.
		if len(d.kind) == 0 || (specific && d.kind[0].Broad) {
			d.need = hint
		}
	}
	p.mergeKinds()
	if len(kinds) == 0 && p.Want != WantCheck && (p.wantsField() || slices.Contains(p.roles, "textbox")) {
		p.standIn()
	}
	if p.asksFor(named("search")) {
		p.relaxAfter(named("search"))
	}
	if p.Want != WantCheck && p.wantsField() && slices.ContainsFunc(p.demands, func(d demand) bool { return d.need == required && len(d.kind) > 0 }) {
		p.relaxActions()
	}
}

// mergeKinds takes two words for much the same field, as in "login username", for one demand.
func (p *purpose) mergeKinds() {
	for i := range p.demands {
		for j := range p.demands[:i] {
			a, b := &p.demands[j], &p.demands[i]
			if a.need == required && b.need == required && len(a.kind) > 0 && len(b.kind) > 0 && (a.kind[0] == b.kind[0] || a.kind[0].Accepts[b.kind[0].id] > 0) {
				a.need = hint
			}
		}
	}
}

// standIn reads "the expiry" as a date and "what to sign in with" as a login.
func (p *purpose) standIn() {
	var standIn *concept
	for _, d := range p.demands {
		at := slices.IndexFunc(d.concepts, func(c *concept) bool { return c.StandsFor != "" })
		switch {
		case at >= 0 && (standIn == nil || !d.in(classSoft, classQualifier) || d.is("birth")):
			standIn = named(d.concepts[at].StandsFor)
		case at < 0 && d.need > hint:
			return
		}
	}
	if standIn != nil {
		t := term{words: split(standIn.id), concepts: []*concept{standIn}}
		p.demands, p.mentioned = append(p.demands, demand{term: t, need: required, kind: t.concepts}), append(p.mentioned, t)
		p.relaxActions()
	}
}

func (p *purpose) asksFor(kind *concept) bool {
	return slices.ContainsFunc(p.demands, func(d demand) bool { return slices.Contains(d.kind, kind) })
}

// relaxAfter makes hints of what follows a term: in "search for lanterns" that is the text to type.
func (p *purpose) relaxAfter(c *concept) {
	if !p.wantsField() && p.Want != WantSubmit {
		return
	}
	at := slices.IndexFunc(p.demands, func(d demand) bool { return d.means(c) })
	for i := at + 1; i < len(p.demands); i++ {
		p.demands[i].need = hint
	}
}

// relaxActions makes hints of the "sign-up" in "sign-up email": it names a form, which may not say so.
func (p *purpose) relaxActions() {
	for i, d := range p.demands {
		if d.in(classAction) && len(d.kind) == 0 && !d.in(classQualifier) {
			p.demands[i].need = hint
		}
	}
}

// insist makes sure that something is required: in "the account" or "Open", the mild word is all there is.
func (p *purpose) insist() {
	if slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint && !d.aside }) {
		return
	}
	tiers := [][]class{{classQualifier, classSoft, classGeneric, classTopic, classField, classAction}}
	if !slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint }) && len(p.roles) == 0 {
		tiers = append(tiers, []class{classPlace, classOrdinal}, []class{classVerb})
	}
	// In "button label" only the last word says what sort of control it is.
	if n := len(p.demands); n > 1 && p.demands[n-1].in(classRole) && p.demands[n-2].in(classRole) {
		p.demands[n-2].need = required
	}
	for _, classes := range tiers {
		found := false
		for i, d := range p.demands {
			isVerb := i == 0 && (d.in(classVerb) || p.isTaskVerb(d.term)) && !slices.Contains(classes, classVerb)
			if d.need == hint && !d.aside && !isVerb && d.in(classes...) {
				p.demands[i].need, found = required, true
			}
		}
		if found {
			return
		}
	}
	// Whatever is left must count, or any control would do.
	for i, d := range p.demands {
		if d.need == hint && d.substantial() && !d.in(classVerb, classOrdinal) && (d.aside || d.ofName) {
			p.demands[i].need = required
		}
	}
}
