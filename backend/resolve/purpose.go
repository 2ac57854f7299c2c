package resolve

import (
	"cmp"
	"slices"
	"strings"
)

// A use is the part that a term plays in a purpose.
type use string

// In "click Save in the second billing address of Ada", these are task, deed, (none), ordinal, qualifier, context, owner.
const (
	useTask      use = "task"      // a verb that says how to work any control: click, enter, open
	useDeed      use = "deed"      // a verb that says what the control does: save, archive
	useKind      use = "kind"      // the sort of data that a field takes: email, postcode
	useBroad     use = "broad"     // a kind that another word makes specific: the "name" of "project name"
	useHead      use = "head"      // the thing asked for
	useObject    use = "object"    // the head after a deed, which a button often leaves out
	useSort      use = "sort"      // the head beside a name: the "image" of "the Sunset image"
	useModifier  use = "modifier"  // a word before the head
	useQualifier use = "qualifier" // billing, new, current
	useMark      use = "mark"      // a qualifier that makes it another field: confirm, backup
	useName      use = "name"      // a name, number or quotation in the first clause
	useOwner     use = "owner"     // one in a later clause, which picks a row or section
	useContext   use = "context"   // any other word of a later clause
	useQuestion  use = "question"  // who, when
	useCount     use = "count"     // "the number of" or "how many" before a noun
	useTopic     use = "topic"     // what a whole page may be about: product, customer, account
	useMild      use = "mild"      // padding, and words such as "page" or "row"
	useRole      use = "role"      // button, link, field
	usePlace     use = "place"     // sidebar, top, dialog
	useOrdinal   use = "ordinal"   // second, last
)

// isStrong reports whether a term of this use says which control is meant.
func (u use) isStrong() bool {
	return !slices.Contains([]use{useTask, useCount, useTopic, useMild, useRole, usePlace, useOrdinal}, u)
}

func (u use) isLiteral() bool { return u == useName || u == useOwner }

// A demand is a term of the purpose that a control may answer.
type demand struct {
	term
	use use
	at  int // among the purpose's terms
	// beside marks what follows "next to", which the control itself should not say.
	beside bool
	// sharers are the other words of one name, with which it counts as one.
	sharers int
}

func (d demand) weight() float64 { return 1 / float64(1+d.sharers) }

// A purpose is a query's words, understood.
type purpose struct {
	Query
	terms   []term
	demands []demand
	// manner is how the verb would work a control: press, go, write, choose, tick, set, do, or none.
	manner   string
	role     *concept // of a word such as "link"
	position int      // 1 for "first", -1 for "last", 0 for neither
	// titles are the spellings that an exactly named control would have.
	titles []string
}

func (q *Query) wantsField() bool { return q.Want.takesValue() }

func (p *purpose) mentions(c *concept) bool {
	return slices.ContainsFunc(p.terms, func(t term) bool { return t.means(c) })
}

func (p *purpose) hasSense(s *sense) bool {
	return slices.ContainsFunc(p.terms, func(t term) bool { return slices.Contains(t.senses, s) })
}

func (p *purpose) has(u use) bool {
	return slices.ContainsFunc(p.demands, func(d demand) bool { return d.use == u })
}

func (p *purpose) namesSomething() bool {
	return slices.ContainsFunc(p.demands, func(d demand) bool { return d.use.isStrong() })
}

// understand parses one wording of a query: its purpose, or a field's name.
// The page, where known, shows which words make up one name.
func understand(q Query, wording string, on *page) *purpose {
	p := &purpose{Query: q, terms: joinCodes(termsOf(withVerbJoined(split(wording)), false)), manner: "none"}
	vocabulary().annotate(p.terms)
	start := p.readVerbs()
	on = cmp.Or(on, &page{})
	p.quoteColumn(start, on.profiles)
	runs := p.runsOnPage(start, on.texts)
	clauses := p.withoutValue(p.clausesFrom(start))
	for i, c := range clauses {
		for at := c.from; at < c.to; at++ {
			if u := p.useOf(at, i > 0); u != "" {
				p.demands = append(p.demands, demand{term: p.terms[at], use: u, at: at, beside: c.beside})
			}
		}
	}
	p.findLateDeed()
	p.softenTail()
	p.findHead()
	p.findSubject()
	p.shareWeight(runs)
	p.readTitles(clauses[0])
	return p
}

var particles = []string{"away", "back", "down", "off", "on", "out", "up", "over"}

// withVerbJoined reads "throw this message away" as "throw away this message".
func withVerbJoined(words []word) []word {
	last := len(words) - 1
	if last < 2 || !slices.Contains(particles, words[last].text) || vocabulary().thesaurus.bySpelling[words[0].text+words[last].text] == nil {
		return words
	}
	return slices.Concat(words[:1], words[last:], words[1:last])
}

// joinCodes makes one term of "SKU-1437", "B204" and "v1.2", and drops the length from "6-digit code".
func joinCodes(terms []term) []term {
	var joined []term
	for _, t := range terms {
		last, next := len(joined)-1, t.words[0]
		switch {
		case last >= 0 && isNumber(joined[last].words[0].text) && phraseAt(t.words[:1]).is("digits"):
			joined[last] = t
		case last >= 0 && next.joined && next.text != "s" && !joined[last].in(classField) && isCode(joined[last].words[len(joined[last].words)-1], next):
			joined[last] = term{words: slices.Concat(joined[last].words, t.words)}
		default:
			joined = append(joined, t)
		}
	}
	// Every word of "price-list.csv" is part of the name.
	var to int
	for from := 0; from < len(joined); from = to {
		for to = from + 1; to < len(joined) && joined[to].words[0].joined && joined[to].words[0].text != "s"; {
			to++
		}
		if slices.ContainsFunc(joined[from:to], func(t term) bool { return t.words[0].coded && len(t.words[0].text) > 1 }) {
			for i := from; i < to; i++ {
				joined[i].words[0].quoted = true
			}
		}
	}
	return joined
}

func isCode(before, next word) bool {
	return (isNumber(before.text) || isNumber(next.text)) && !startsCJK(before.text) && !startsCJK(next.text)
}

// readVerbs takes the verbs that open the purpose, and returns where the rest begins.
func (p *purpose) readVerbs() int {
	at := 0
	for at < len(p.terms) && p.terms[at].is("stop") && len(p.terms[at].senses) == 0 && at+1 < len(p.terms) {
		at++
	}
	for verbs := 0; at < len(p.terms) && verbs < 2; verbs++ {
		t, u := p.terms[at], p.verbUse(at)
		if u == "" {
			break
		}
		if p.manner = "do"; u == useTask {
			p.manner = t.as(classVerb).id
		} else if at := slices.IndexFunc(t.senses, func(s *sense) bool { return fittingShapes[s.id] != nil }); at >= 0 {
			p.manner = t.senses[at].id
		}
		p.demands = append(p.demands, demand{term: t, use: u, at: at})
		// The rest of a phrase such as "stop following" belongs to the deed.
		for at++; t.inPhrase && at < len(p.terms) && p.terms[at].inPhrase && slices.Equal(p.terms[at].senses, t.senses); at++ {
			if !p.terms[at].in(classStop, classRelation) {
				p.demands = append(p.demands, demand{term: p.terms[at], use: useDeed, at: at})
			}
		}
		// "Click" may be followed by the words of a button.
		if p.manner != "press" {
			break
		}
	}
	return at
}

// verbUse says whether a term at the front is a task, a deed or no verb.
func (p *purpose) verbUse(at int) use {
	t, rest := p.terms[at], p.terms[at+1:]
	if t.words[0].quoted {
		return ""
	}
	beforeArticle := len(rest) > 1 && rest[0].is("article")
	// In "View in the row for Ada" and "click Open", the verb is all that names the control.
	alone := len(rest) == 0 || rest[0].in(classRole) || rest[0].in(classRelation) && !rest[0].is("to") && !rest[0].is("which") && !t.is("press")
	switch verb := t.as(classVerb); {
	case verb != nil && (p.wantsField() || p.Want == WantValue) && len(rest) > 0 && !rest[0].in(classRole):
		return useTask
	case verb != nil && verb.id != "verb" && !alone && !t.inPhrase && (at == 0 || !t.words[0].capital):
		return useTask
	case p.Want == WantValue, t.in(classField, classQualifier) && !t.isDeed(), p.wantsField() && t.in(classField, classQualifier):
		return ""
	case verb != nil && !t.isDeed() && !alone && (at == 0 || !t.words[0].capital):
		return useTask
	case verb != nil, t.isDeed(), beforeArticle && !t.in(classStop, classRelation, classRole):
		return useDeed
	default:
		return ""
	}
}

// A clause is the terms between two words such as "in", "of" or "beside".
type clause struct {
	from, to int
	link     term // the word before it
	beside   bool
}

// clausesFrom returns at least one clause. The first names the control, and the others place it.
func (p *purpose) clausesFrom(start int) []clause {
	clauses := []clause{{from: start}}
	for at := start; at < len(p.terms); at++ {
		t, last := p.terms[at], &clauses[len(clauses)-1]
		if !t.in(classRelation) || p.isLiteral(at) || t.inPhrase || p.asks(at) || at == len(p.terms)-1 {
			continue
		}
		// Nothing comes before the "by" of "sort by price" or the "on" of "click on Save".
		if at == start && (!p.has(useDeed) || t.is("by") || t.is("to")) {
			last.from++
			continue
		}
		last.to = at
		clauses = append(clauses, clause{from: at + 1, link: t, beside: t.is("beside")})
	}
	clauses[len(clauses)-1].to = len(p.terms)
	// In "the value of Weight" and "the box for my email" the second clause does the naming.
	first := p.terms[clauses[0].from:clauses[0].to]
	isBareValue := p.Want == WantValue && len(first) > 0 && len(first) <= 2 && first[len(first)-1].spelling == "value" && (len(first) == 1 || first[0].is("article"))
	if isBareValue && len(clauses) > 1 {
		return clauses[1:]
	}
	if len(clauses) > 1 && !p.has(useDeed) && !clauses[1].beside && p.wantsField() && !slices.ContainsFunc(first, isNaming) {
		clauses[1].from = clauses[0].from
		return clauses[1:]
	}
	return clauses
}

func isNaming(t term) bool {
	return t.substantial() || t.words[0].quoted || t.in(classGeneric, classSoft) || t.words[0].capital && !t.in(classStop)
}

// withoutValue drops the value from "type Ada into the name field", "set the quantity to 3"
// and "search for kettles", and the aim from "click Next to continue".
func (p *purpose) withoutValue(clauses []clause) []clause {
	if len(clauses) < 2 {
		return clauses
	}
	second, last := clauses[1], clauses[len(clauses)-1]
	takesText := p.wantsField() && p.Want != WantCheck
	switch {
	case last.link.is("to") && last.from < last.to && clauses[0].to > 1 && p.terms[0].is("press") && !p.isLiteral(last.from) && (p.terms[last.from].isDeed() || p.terms[last.from].in(classVerb)),
		takesText && last.link.is("to") && p.manner != "none" && p.isValue(last),
		takesText && second.link.spelling == "for" && second.from == 2 && p.terms[0].is("search") && len(clauses) == 2 && !p.terms[min(2, len(p.terms)-1)].is("article"):
		return clauses[:len(clauses)-1]
	case takesText && second.link.is("into") && p.manner != "none" && p.isValue(clauses[0]) && !slices.ContainsFunc(p.terms[second.from:second.to], func(t term) bool { return t.in(classPlace) }):
		return clauses[1:]
	default:
		return clauses
	}
}

func (p *purpose) isValue(c clause) bool {
	var spelling string
	for _, t := range p.terms[c.from:c.to] {
		spelling += t.spelling
	}
	if slices.ContainsFunc(p.Options, func(option string) bool { return spell(split(option)) == spelling }) {
		return true
	}
	if c.from >= c.to {
		return false
	}
	first := p.terms[c.from]
	return first.words[0].quoted || len(first.concepts) == 0 && (p.isLiteral(c.from) || strings.Contains(p.Purpose, "@"))
}

// isLiteral is true of a number, a quotation, and a capital letter inside a sentence.
func (p *purpose) isLiteral(at int) bool {
	t := p.terms[at]
	first := t.words[0]
	if first.quoted || !t.in(classField, classOrdinal) && slices.ContainsFunc(t.words, func(w word) bool { return isNumber(w.text) }) {
		return true
	}
	return first.capital && first.text != "i" && (at > 0 || p.isPossessive(at) && t.meaning() == "")
}

// asks is true of the first word of "who wrote it" and "when it starts".
func (p *purpose) asks(at int) bool {
	return at == 0 && slices.ContainsFunc([]string{"who", "when", "where"}, p.terms[0].hasSense) && p.terms[0].in(classStop, classRelation)
}

func (p *purpose) isPossessive(at int) bool {
	return at+1 < len(p.terms) && p.terms[at+1].spelling == "s" && p.terms[at+1].words[0].joined
}

// useOf is what a term is for, or "" for grammar. findHead then picks the head among the modifiers.
func (p *purpose) useOf(at int, later bool) use {
	t := p.terms[at]
	later = later || p.isPossessive(at)
	switch {
	case later && t.spelling == "open" && at+1 < len(p.terms) && p.terms[at+1].in(classPlace):
		return ""
	case t.is("count") && at+1 < len(p.terms):
		return useCount
	case t.in(classField) && !later && !t.words[0].quoted && (p.wantsField() || !t.isDeed() && !p.isLiteral(at) && p.manner != "do"):
		return useKind
	case t.in(classStop, classRelation) && t.words[0].quoted && !t.words[0].capital && len(p.terms) > 1:
		return ""
	case p.isLiteral(at) && later:
		return useOwner
	case p.isLiteral(at):
		return useName
	case at > 1 && p.terms[at-1].spelling == "and" && p.has(useDeed) && t.isDeed():
		return useDeed
	case p.asks(at):
		return useQuestion
	case t.in(classRelation) && at == len(p.terms)-1 && at > 0:
		return useMild
	case t.in(classOrdinal) && !t.inPhrase:
		p.position = t.as(classOrdinal).Position
		return useOrdinal
	case t.in(classStop, classRelation) && (!t.inPhrase || t.is("article")) && (at > 0 || len(p.terms) > 1):
		return ""
	case t.in(classRole) && !later && !t.inPhrase:
		p.role = t.as(classRole)
		return useRole
	case t.in(classPlace) && t.as(classPlace).isSomewhere() && (later || at+1 < len(p.terms)):
		return usePlace
	case t.spelling == "current" && p.Want == WantValue:
		return useMild
	case t.is("new") && p.has(useDeed) && p.terms[0].hasSense("add"), t.inPhrase && p.isSaidAlready(at):
		return useMild
	case t.in(classQualifier) && t.as(classQualifier).Marked && (p.wantsField() || !t.isDeed()):
		return useMark
	case t.in(classQualifier):
		return useQualifier
	case t.is("thing"), t.is("person"), t.is("account"):
		return useTopic
	case t.in(classRole, classSoft, classGeneric, classStop, classRelation) && !t.inPhrase, t.is("row"), t.is("section"):
		return useMild
	case later:
		return useContext
	default:
		return useModifier
	}
}

// isSaidAlready is true of the later words of a phrase that has one sense.
func (p *purpose) isSaidAlready(at int) bool {
	return at > 0 && p.terms[at-1].inPhrase && slices.Equal(p.terms[at-1].senses, p.terms[at].senses) && p.terms[at].in(classStop, classRelation)
}

// findLateDeed reads "add it to my favourites" and "mark it as spam" by their ends.
func (p *purpose) findLateDeed() {
	if len(p.demands) < 2 || !slices.Contains([]string{"add", "mark", "make"}, p.demands[0].spelling) || p.demands[0].inPhrase {
		return
	}
	last := &p.demands[len(p.demands)-1]
	if last.use == useContext && slices.ContainsFunc(last.senses, func(s *sense) bool { return s.isDeed }) {
		p.demands[0].use, last.use, p.manner = useTask, useDeed, "do"
	}
}

var auxiliaries = []string{"is", "are", "was", "were"}

// softenTail keeps "how many rows were found" and "how dates are written" about rows and dates.
func (p *purpose) softenTail() {
	isCounted := false
	for i, d := range p.demands {
		isParticiple := d.at > 1 && slices.Contains(auxiliaries, p.terms[d.at-1].spelling) && d.meaning() == "" && !p.has(useQuestion)
		isVerb := isCounted && (strings.HasSuffix(d.spelling, "ed") && d.at == len(p.terms)-1 && d.meaning() == "")
		if (d.use == useModifier || d.use == useContext) && i > 0 && (isParticiple || isVerb) {
			p.demands[i].use = useMild
		}
		if i > 0 && p.demands[i-1].use == useCount && d.use == useMild && !d.in(classStop, classRelation) {
			p.demands[i].use = useModifier
		}
		isCounted = isCounted || d.use == useCount
	}
}

// findHead settles which term names the thing that is asked for.
func (p *purpose) findHead() {
	var named []term
	for _, d := range p.demands {
		if d.use == useKind {
			named = append(named, d.term)
		}
	}
	kinds, specific := kindsIn(named), p.has(useModifier) || p.has(useName)
	for i, d := range p.demands {
		at := slices.IndexFunc(kinds, d.means)
		if d.use == useKind && (at < 0 || kinds[at].Broad && specific) {
			p.demands[i].use = useBroad
		}
	}
	if len(kinds) == 0 && p.wantsField() && p.Want != WantCheck {
		p.addImpliedKind()
	}
	head := useHead
	if p.has(useName) {
		head = useSort
	} else if p.has(useDeed) {
		head = useObject
	}
	if p.has(useKind) || p.promoteLast(useModifier, head) || head == useSort {
		return
	}
	if head == useObject {
		// In "insert a table" the table is no mere place.
		if last := &p.demands[len(p.demands)-1]; len(p.demands) == 2 && last.use == useMild && last.in(classPlace) {
			last.use = useObject
		}
		return
	}
	// In "the account" and "the number of guests", mild words are all there is.
	_ = p.promoteLast(useTopic, useHead) || p.promoteLast(useMild, useHead) || p.promoteLast(useQualifier, useHead) || p.namesSomething() || p.role != nil || p.promoteLast(usePlace, useHead) || p.promoteLast(useTask, useDeed)
}

// findSubject takes the "book" of "archive this book" for what the page is about, which its controls need not say.
func (p *purpose) findSubject() {
	for i, d := range p.demands {
		isPointedAt := d.at > 0 && p.terms[d.at-1].spelling == "this" && (d.at+1 == len(p.terms) || p.terms[d.at+1].in(classStop, classRelation))
		if isPointedAt && !d.inPhrase && !d.use.isLiteral() && len(keep(p.demands, func(other demand) bool { return other.use.isStrong() })) > 1 {
			p.demands[i].use = useTopic
		}
	}
}

func (p *purpose) promoteLast(from, to use) bool {
	for i, d := range slices.Backward(p.demands) {
		if d.use == from && (from != useMild || !d.in(classRole, classPlace, classStop, classRelation)) {
			p.demands[i].use = to
			return true
		}
	}
	return false
}

// addImpliedKind reads "the expiry" as a date and "what to sign in with" as a login.
func (p *purpose) addImpliedKind() {
	var implied *concept
	for _, d := range p.demands {
		at := slices.IndexFunc(d.concepts, func(c *concept) bool { return c.StandsFor != "" })
		if at < 0 && d.use.isStrong() && d.use != useQualifier {
			return
		}
		if at >= 0 && (implied == nil || !d.in(classSoft, classQualifier) || d.is("birth")) {
			implied = named(d.concepts[at].StandsFor)
		}
	}
	if implied != nil {
		p.demands = append(p.demands, demand{term: termFor(implied), use: useKind, at: -1})
	}
}

// readTitles lists the purpose as it stands, without its verb, and without what follows the first clause.
func (p *purpose) readTitles(first clause) {
	for from := 0; from <= min(first.from, len(p.terms)-1); from++ {
		for _, to := range []int{len(p.terms), first.to} {
			terms := slices.Clone(p.terms[from:max(from, to)])
			p.titles = append(p.titles, spellTitle(terms), spellTitle(slices.DeleteFunc(terms, func(t term) bool { return t.in(classRole) })))
		}
		if slices.ContainsFunc(p.demands, func(d demand) bool { return d.at == from && d.use == useDeed }) {
			break
		}
	}
}

// spellTitle leaves out articles, so that "Add an image" is "add the image".
func spellTitle(terms []term) string {
	var text strings.Builder
	for _, t := range terms {
		if !t.is("article") || len(terms) == 1 {
			text.WriteString(t.spelling)
		}
	}
	return text.String()
}
