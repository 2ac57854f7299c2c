package resolve

import (
	"slices"
	"strings"
)

// A purpose is a query's words, understood.
type purpose struct {
	Query
	demands   []demand
	whole     []string // the spellings that an exactly named control would have
	roles     []string // the roles that words such as "link" ask for
	landmarks []string
	position  int // 1 for "first", -1 for "last", 0 for neither
	mentioned []term
	opener    *concept
	asked     signal // the purpose and the name, word for word
}

func (p *purpose) mentions(c *concept) bool {
	return slices.ContainsFunc(p.mentioned, func(t term) bool { return t.means(c) })
}

func (p *purpose) wantsField() bool {
	return slices.Contains([]Want{WantText, WantSelect, WantCheck, WantFile, WantClear}, p.Want)
}

func (p *purpose) presses() bool { return p.Want == WantSubmit || p.Want == WantActivate }

func (p *purpose) deletes() bool {
	return p.presses() && len(p.mentioned) > 0 && p.mentioned[0].is("delete")
}

func understand(q Query) *purpose {
	p := &purpose{Query: q}
	words := split(q.Purpose)
	p.asked = signal{words: slices.Concat(words, split(q.Name))}
	p.mentioned = termsOf(words, false)
	p.whole = p.wholeSpellings()
	p.readOpener(words)
	if q.Want == WantValue || p.wantsField() {
		p.readDeedsAsNouns()
	}
	clauses := p.clauses(p.mentioned)
	titled := isTitleCase(words)
	for i, c := range clauses {
		for j, t := range c.terms {
			p.add(t, c, i == 0 && j == 0 && &c.terms[0] == &p.mentioned[0], titled, j > 0 && c.terms[j-1].is("or"))
		}
	}
	p.addName()
	p.settleKinds()
	p.requireQualifiers()
	p.insist()
	for i, d := range p.demands {
		p.demands[i].quoted = d.quote()
	}
	return p
}

// wholeSpellings are the purpose as it stands, and without the verb, articles and role word around it.
func (p *purpose) wholeSpellings() []string {
	terms := p.mentioned
	var spellings []string
	for from := range terms {
		for to := len(terms); to > from; to-- {
			spellings = append(spellings, spellTerms(terms[from:to]))
			// Japanese puts its verb and particles last.
			if end := terms[to-1]; !end.in(classRole) && (!end.in(classVerb, classStop) || !startsCJK(end.words[0].text)) {
				break
			}
		}
		if !terms[from].in(classStop) && (from > 0 || !terms[from].in(classVerb) || !p.isTaskVerb(terms[from])) {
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

// settleKinds decides which terms name the sort of field that is wanted.
func (p *purpose) settleKinds() {
	var head []term
	specific := false
	for _, d := range p.demands {
		if d.need == required {
			head = append(head, d.term)
			specific = specific || !d.in(classField, classQualifier) && (!p.presses() || !d.in(classAction))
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

// requireQualifiers ends the licence of "billing" and "new" to go unsaid where there
// is no kind of field to go by: "Payment method" is not the shipping method.
func (p *purpose) requireQualifiers() {
	mayHoldData := p.Want != WantCheck && p.Want != WantFile && (p.wantsField() || p.Want == WantAny)
	if mayHoldData && slices.ContainsFunc(p.demands, func(d demand) bool { return d.need == required && len(d.kind) > 0 }) {
		return
	}
	for i, d := range p.demands {
		mild := (i == 0 && p.isTaskVerb(d.term)) || d.is("primary") || d.is("current") || d.is("all") || (d.is("new") && (p.wantsField() || d.aside))
		if d.need == hint && d.in(classQualifier) && !mild && !d.ofName && (!d.aside || !p.wantsField()) {
			p.demands[i].need = required
		}
	}
}

// insist makes sure that something is required: in "the account" or "Open", the mild word is all there is.
func (p *purpose) insist() {
	if slices.ContainsFunc(p.demands, func(d demand) bool { return d.need > hint && !d.aside && (!p.isOpening(d.term) || p.handsOver()) }) {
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
