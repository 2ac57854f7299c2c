package resolve

import (
	"math/bits"
	"slices"
	"strings"
)

// A Feature is one measured fact about a candidate. weights.txt says what it is worth.
type Feature struct {
	Name  string
	Value float64
}

// An Entry is a candidate as one wording sees it.
type Entry struct {
	*profile
	search   *search
	mentions []mention // for each demand
	// Features begin with those that could tell it from a twin; the others are only its looks.
	Features []Feature
	telling  int
	// Veto says why it cannot be the one meant, whatever its score.
	Veto string
	// isNth means that it is at the position asked for, counted in some way.
	isNth bool
	// These keep what pairs and isRowNamedInFull said.
	together, parted int
	isRowNamed       bool
}

func (e *Entry) add(name string, value float64) {
	if value != 0 {
		e.Features = append(e.Features, Feature{name, value})
	}
}

func (e *Entry) flag(holds bool, name string) {
	if holds {
		e.add(name, 1)
	}
}

// A feature that few questions have gets a smaller value, which makes fitting trust it less.
const narrow = 0.5

// To add a signal, add a function here and run `make resolver`.
var (
	tellingFeatures = []func(*Entry){
		(*Entry).termsSaid, (*Entry).termsTogether, (*Entry).titleAsked, (*Entry).wordsUnasked,
		(*Entry).deedDone, (*Entry).kindAsked, (*Entry).optionOffered, (*Entry).state, (*Entry).valueLabelled,
	}
	lookFeatures = []func(*Entry){(*Entry).shapeAsked, (*Entry).prominence, (*Entry).itemAsked, (*Entry).valueLook}
)

// family is the sort of thing that is sought; each has weights of its own.
func (e *Entry) family() string {
	switch {
	case e.search.readsText():
		return "value"
	case e.holdsData():
		return "field"
	case e.isField():
		return "tick"
	default:
		return "press"
	}
}

// termsSaid counts the purpose's terms by their use and by where they are said.
func (e *Entry) termsSaid() {
	family, strong, own, said := e.family(), 0.0, 0.0, 0.0
	for i, d := range e.search.demands {
		if d.use == useOrdinal {
			continue
		}
		where, kind, weight := " "+string(e.mentions[i]), " "+e.mentions[i].kind(), d.weight()
		e.add(string(d.use)+kind, weight)
		e.add(string(d.use)+where, narrow*weight)
		e.add(family+" "+string(d.use)+kind, narrow*weight)
		if d.beside {
			e.add("neighbour"+where, weight)
		}
		unsaid := kind == " missing" || kind == " above"
		if meaning := d.meaning(); unsaid && meaning != "" && !d.use.isLiteral() {
			e.add("unsaid "+meaning, narrow*weight)
		}
		if !d.use.isStrong() {
			continue
		}
		e.add("strong"+where, weight)
		e.add("strong"+kind, weight)
		e.add(family+" strong"+where, narrow*weight)
		if d.meaning() == "" && !d.use.isLiteral() {
			e.add("unlisted word"+kind, weight)
		}
		strong += weight
		if kind == " itself" {
			own += weight
		}
		if kind != " missing" {
			said += weight
		}
	}
	e.add(family, 1)
	e.weakestLink()
	if strong > 0 {
		e.add(family+" share in own words", own/strong)
		e.add(family+" share said", said/strong)
		e.flag(said == strong, family+" says all")
		e.flag(own == 0, family+" says none itself")
		e.flag(e.answersEachClause(), "says what it is itself, and the rest is near")
		e.flag(said < strong && e.item != nil && len(e.peers) > 1, "one of many, and a word is missing")
	}
}

// weakestLink lets the worst-answered word count for itself, so that others cannot make up for it.
func (e *Entry) weakestLink() {
	weakest, kind := int8(3), "itself"
	for i, d := range e.search.demands {
		if level := e.surenessOf(i); d.use.isStrong() && level < weakest {
			weakest, kind = level, e.mentions[i].kind()
		}
		if d.use == useDeed && i == 0 {
			e.add("deed "+e.mentions[i].kind()+" "+e.shape(), narrow)
		}
	}
	e.add(e.family()+" weakest word "+kind, 1)
	if at := slices.IndexFunc(e.search.demands, func(d demand) bool { return d.use == useHead || d.use == useKind || d.use == useDeed }); at >= 0 {
		e.add(e.family()+" main word "+string(e.mentions[at])+", the rest "+e.weakestBesides(at), narrow)
		e.flag(e.family() == "press" && len(e.title().terms) == 0 && e.mentions[at].isMissing() && e.weakestBesides(at) == "near", "is a bare icon beside the rest")
	}
}

func (e *Entry) weakestBesides(main int) string {
	weakest, kind := int8(4), "none"
	for i, d := range e.search.demands {
		if level := sureness[e.mentions[i].kind()]; i != main && d.use.isStrong() && level < weakest {
			weakest, kind = level, e.mentions[i].kind()
		}
	}
	return kind
}

// answersEachClause is the shape of a sure answer, such as Delete in Ada's row for "delete Ada".
func (e *Entry) answersEachClause() bool {
	isNamed := false
	for i, d := range e.search.demands {
		kind := e.mentions[i].kind()
		isNamed = isNamed || kind == "itself" && (d.use.isStrong() || d.use == useTask)
		if d.use.isStrong() && kind != "itself" && (d.use == useDeed || kind == "missing" || d.use.isLiteral() && kind != "near") {
			return false
		}
	}
	return isNamed
}

// termsTogether prefers "Part 74" to the row of another part that has 74 in stock.
func (e *Entry) termsTogether() {
	if e.together+e.parted > 0 {
		e.add("share of words together", float64(e.together)/float64(e.together+e.parted))
	}
	e.flag(e.isRowNamed, "its row or section is named in full")
}

// pairs counts the neighbouring words of the purpose that one text of the candidate has side by side, and the others.
func (e *Entry) pairs() (together, apart int) {
	s := e.search
	for i := 1; i < len(s.demands); i++ {
		before, d := s.demands[i-1], s.demands[i]
		if d.at != before.at+1 || !d.use.isStrong() || !before.use.isStrong() && !isNumber(d.spelling) {
			continue
		}
		if !e.mentions[i].isMissing() && slices.ContainsFunc(e.readings(), func(text *reading) bool { hits := s.in(text); return hits[i-1].terms<<1&hits[i].terms != 0 }) {
			together++
		} else {
			apart++
		}
	}
	return together, apart
}

// isRowNamedInFull prefers the row of "Glass teapot" to that of "Glass teapot with warmer".
func (e *Entry) isRowNamedInFull() bool {
	for i, d := range e.search.demands {
		if kind := e.mentions[i].kind(); !d.use.isStrong() || kind != "near" && e.mentions[i] != inSection && (kind != "itself" || !d.use.isLiteral()) {
			continue
		}
		if slices.ContainsFunc(e.readings(), func(text *reading) bool {
			return e.search.in(text)[i].likeness >= sameStem && len(e.unasked(text)) == 0
		}) {
			return true
		}
	}
	return false
}

// readings are the texts of a candidate and of the parts near it that say some demand.
func (e *Entry) readings() []*reading {
	var texts []*reading
	for i := range e.signals {
		texts = append(texts, e.signals[i].reading)
	}
	for i, parts := range e.search.saidAt {
		if e.mentions[i] != inItem && e.mentions[i] != beside {
			continue
		}
		for _, part := range parts {
			if e.apart.holds(part.span) || e.item != nil && e.item.holds(part.span) || e.mentions[i] == beside && e.neighbourhood.holds(part.span) {
				texts = append(texts, part.reading)
			}
		}
	}
	return texts
}

// unasked are the words of a text that the purpose does not account for.
func (e *Entry) unasked(text *reading) []term {
	var said uint64
	for _, h := range e.search.in(text) {
		said |= h.terms
	}
	var others []term
	for at, t := range text.terms {
		if said&(1<<min(at, 62)) == 0 && !t.in(classStop, classRelation, classRole) && !t.is("padding") && !t.words[0].unit {
			others = append(others, t)
		}
	}
	return others
}

// calledBy is the one of its own texts that the purpose is most likely to have gone by.
func (e *Entry) calledBy() *reading {
	best, most := e.title().reading, 0
	for i := range e.signals {
		if said := &e.signals[i]; said.channel == ownText && !said.isNote || said.channel == tipText {
			var terms uint64
			for j, h := range e.search.in(said.reading) {
				if e.search.demands[j].use.isStrong() && h.likeness >= synonym {
					terms |= h.terms
				}
			}
			if count := 4*bits.OnesCount64(terms) - min(len(said.terms), 3); count > most {
				best, most = said.reading, count
			}
		}
	}
	return best
}

// titleAsked rewards a name that the purpose has letter for letter.
func (e *Entry) titleAsked() {
	title := spellTitle(e.calledBy().terms)
	if title == "" {
		e.add(e.family()+" has no name", 1)
		return
	}
	// "Comment" for "add the comment", and "Delete" for "confirm the deletion".
	if first := e.calledBy().terms[0]; e.search.has(useDeed) && !e.saysItself(useDeed) && len(e.unasked(e.calledBy())) == 0 && e.shape() == "button" {
		e.flag(first.isDeed() || e.Submits, "its name is the object of the deed")
	}
	last := e.search.terms[max(len(e.search.terms)-1, 0):]
	e.flag(len(last) > 0 && e.search.namesSomething() && last[0].words[len(last[0].words)-1].text == title, "its name is the last word of the purpose")
	e.flag(e.saysItself(useDeed) && len(e.unasked(e.calledBy())) == 0 && len(e.twins) == 1, "is the only one that says just the deed")
	e.flag(slices.Contains(e.search.titles, title), e.family()+" is named exactly")
	e.flag(len(e.calledBy().terms) > 1 && strings.Contains(spellTitle(e.search.terms), title), "its whole name is in the purpose")
}

// wordsUnasked keeps "Save" from "Save as template", and "basket" from "Add to basket".
func (e *Entry) wordsUnasked() {
	family, title := e.family(), e.calledBy()
	others := e.unasked(title)
	words := keep(others, func(t term) bool { return !isNumber(t.spelling) })
	e.flag(len(title.terms) > 0 && len(words) == 0, family+" has no other word")
	e.flag(len(words) < len(others), "has another number")
	e.add(family+" other words", float64(min(len(words), 4))/2)
	if len(words) == 0 || len(words) == len(title.terms) && family == "value" {
		return
	}
	e.add(family+" share of other words", float64(len(words))/float64(len(title.terms)))
	first := title.terms[0]
	leadsWithDeed := first.spelling == words[0].spelling && first.isDeed() && (family == "press" || family == "tick" && e.search.Want == WantAny)
	e.flag(leadsWithDeed, "does an unasked deed, asked "+e.search.manner)
	e.flag(leadsWithDeed && !first.hasSense("view"), "does an unasked deed")
	e.flag(slices.ContainsFunc(words, func(t term) bool { return t.is("not") || t.is("disable") || t.is("unsubscribe") }), "has an unasked negation")
	e.flag(slices.ContainsFunc(words, func(t term) bool { return t.is("all") }), "has an unasked all")
	// "Edit comment" for "edit the post": a word of its own in place of the purpose's.
	lacks := false
	for i, d := range e.search.demands {
		names := d.use == useTopic || d.use.isStrong() && !slices.Contains([]use{useDeed, useContext, useOwner}, d.use)
		lacks = lacks || names && e.mentions[i].kind() != "itself" && e.mentions[i].kind() != "near"
	}
	e.flag(lacks && len(words) < len(title.terms) && len(title.terms) <= 5, "has another word instead")
	e.flag(lacks && len(words) < len(title.terms) && len(title.terms) <= 5, family+" has another word instead")
}

// kindAsked compares the sort of data asked for with what the field takes.
func (e *Entry) kindAsked() {
	if !e.holdsData() {
		return
	}
	s, main, asked := e.search, e.mainKind(), false
	for _, d := range s.demands {
		if d.use != useKind && d.use != useBroad {
			continue
		}
		strength := 0.0
		for _, kind := range d.concepts {
			strength = max(strength, e.kinds[kind].strength)
		}
		asked = asked || strength > overruled || e.isKindAcceptedBy(d.concepts)
		e.add("takes the "+string(d.use), strength)
		e.flag(strength > 0 && strength <= overruled, "is a narrower "+string(d.use))
		if main != nil && !d.means(main) && e.isKindAcceptedBy(d.concepts) {
			e.add("takes "+main.id+" for "+d.as(classField).id, 1)
		}
	}
	if main != nil && !asked && !s.mentions(main) {
		e.flag(!main.Broad, "takes an unasked kind")
		e.flag(s.has(useKind), "takes another kind")
	}
	// "Project name" is not "your name", nor is "Your name" the event's.
	isMine := func(t term) bool { return t.spelling == "your" || t.spelling == "my" }
	e.flag(main != nil && main.Broad && slices.ContainsFunc(s.terms, isMine) && len(e.unasked(e.title().reading)) > 0, "belongs to another")
	e.flag(slices.ContainsFunc(e.title().terms, isMine) && !slices.ContainsFunc(s.terms, isMine) && slices.ContainsFunc(s.demands, func(d demand) bool { return d.is("thing") || d.is("recipient") }), "belongs to another")
	for _, mark := range e.qualifiers(markup) {
		e.flag(mark.Marked && !s.mentions(mark), "is marked unasked")
		e.flag(mark.Marked && !s.mentions(mark), "is marked "+mark.id)
		e.flag(s.opposes(mark), "is the opposite field")
	}
	e.flag(slices.ContainsFunc(e.qualifiers(around), s.opposes), "is in the opposite section")
	e.flag(e.says(named("otherPerson"), around).strength >= fromGroup.trust && !s.mentions(named("otherPerson")), "is about someone else")
}

// qualifiers are what a field's trusted, short texts say of which one it is.
func (c *profile) qualifiers(within reach) []*concept {
	var found []*concept
	for i := range c.signals {
		said := &c.signals[i]
		if said.reach > within || said.trust < fromForm.trust || len(said.terms) > 12 {
			continue
		}
		for _, t := range said.terms {
			for _, each := range t.concepts {
				if (each.Class == classQualifier || each.Class == classTopic && each.Axis != "") && !slices.Contains(found, each) {
					found = append(found, each)
				}
			}
		}
	}
	return found
}

// opposes is true of "shipping" when the purpose says "billing".
func (p *purpose) opposes(said *concept) bool {
	return said.Axis != "" && !p.mentions(said) && slices.ContainsFunc(p.terms, func(t term) bool {
		return slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.Axis == said.Axis })
	})
}

// optionOffered prefers the list that has the option; only the first entries of one are known.
func (e *Entry) optionOffered() {
	const mostOptionsSent = 60
	if len(e.search.Options) == 0 || len(e.Options) == 0 || len(e.Options) >= mostOptionsSent {
		return
	}
	offered := slices.ContainsFunc(e.Options, func(has string) bool { return fold(has) == fold(e.search.Options[0]) })
	e.flag(offered, "has the option")
	e.flag(!offered, "lacks the option")
}

// state is what tells twins apart although the purpose does not mention it.
func (e *Entry) state() {
	e.flag(e.Disabled, "is disabled")
	e.flag(e.ReadOnly, "is read-only")
	e.flag(e.Unfocusable, "is skipped by Tab")
	e.flag(e.Landmark == "dialog", "is in a dialog")
	e.flag(e.Struck != e.search.mentions(named("former")) && e.family() == "value", "is crossed out unasked")
	if e.search.Want == WantSubmit {
		e.flag(e.InFilledForm, "is in the filled form")
		e.flag(e.InFilledForm && e.Submits, "sends the filled form")
		e.flag(e.Submits, "sends a form")
	}
}

// fittingShapes are the controls that each manner of verb is usually said of.
var fittingShapes = map[string][]string{
	"go":      {"link", "tab", "entry", "row", "opener", "button", "unmarked"},
	"do":      {"link", "entry", "opener", "button", "unmarked", "tab"},
	"write":   {"box", "editor", "cell", "choice"},
	"choose":  {"choice", "radio", "tick", "entry", "opener"},
	"set":     {"box", "editor", "choice", "cell"},
	"tick":    {"tick", "radio"},
	"enable":  {"tick", "radio", "button"},
	"disable": {"tick", "radio", "button"},
	"sort":    {"header", "choice", "opener"},
	"filter":  {"box", "choice", "opener"},
	"search":  {"box", "choice"},
}

// shapeAsked weighs the sort of control against the command, the verb and the nouns.
func (e *Entry) shapeAsked() {
	s, shape := e.search, " "+e.shape()
	if e.family() == "value" {
		return
	}
	// To read an attribute is only to look.
	e.add("want "+strings.Replace(string(s.Want), string(WantValue), string(WantAny), 1)+shape, 1)
	e.add("verb "+s.manner+shape, narrow)
	if fitting := fittingShapes[s.manner]; fitting != nil && (s.Want == WantAny || s.Want == WantActivate) {
		e.flag(slices.Contains(fitting, e.shape()), "fits the verb")
		e.flag(!slices.Contains(fitting, e.shape()), "does not fit the verb")
	}
	if s.role != nil {
		e.add(s.role.id+shape, 1)
		e.flag(slices.Contains(s.role.Roles, e.Role), "has the role asked for")
		e.flag(len(s.role.Roles) > 0 && !slices.Contains(s.role.Roles, e.Role), "has another role")
	}
	for _, d := range s.demands {
		if meaning := d.meaning(); meaning != "" && (d.use == useHead || d.use == useDeed || d.use == useSort) {
			e.add("about "+meaning+shape, narrow)
		}
	}
}

// prominence is how likely a control is to be meant, whatever the words.
func (e *Entry) prominence() {
	family := e.family()
	e.flag(e.Landmark != "", family+" in "+e.Landmark)
	e.flag(e.Hidden == UntilHovered, "shows on hover")
	e.flag(e.Current, "is the current one")
	e.flag(e.isTitle, family+" is the title of its row")
	e.flag(e.isTitle && !e.search.has(useDeed), family+" is the title of its row, and no deed is asked")
	e.flag(e.search.position != 0 && e.item == nil && len(e.twins) == 1, "is asked by position, and in no list")
	picked := e.search.position != 0 || slices.ContainsFunc(e.mentions, func(m mention) bool { return m == inItem || m == beside })
	e.flag(e.item != nil && len(e.peers) > 2 && !picked, family+" is one of many")
	e.flag(len(e.twins) > 1 && !picked && e.title().spelling != "", family+" has twins")
}
