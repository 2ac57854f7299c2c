package resolve

import "slices"

// errands are the deeds that a link named only for their object may serve: "Billing" for "change the billing".
var errands = []string{
	"add", "edit", "update", "view", "manage", "customize", "search", "filter", "sort", "select", "choose", "expand", "collapse", "toggle",
	"confirm", "submit", "save", "apply", "continue", "enable", "disable", "assign", "verify", "contact",
}

func (t term) isErrand() bool { return len(t.senses) == 0 || slices.ContainsFunc(errands, t.hasSense) }

// deedDone compares what a control does with what it is asked to do.
func (e *Entry) deedDone() {
	s, family := e.search, e.family()
	if at := slices.IndexFunc(s.demands, func(d demand) bool { return d.use == useDeed }); at >= 0 {
		sort := " act"
		if s.demands[at].isErrand() {
			sort = " errand"
		}
		isNoun := !slices.ContainsFunc(e.deed(), term.isDeed)
		e.flag(sureness[e.mentions[at].kind()] < 2, family+" does not say the"+sort)
		e.flag(isNoun && (e.mentions[at] == asRelated || e.mentions[at] == asStem), family+" has only a noun for the"+sort)
	}
	if family != "press" {
		return
	}
	// The link "Ada" is not "the menu on Ada's comment".
	e.flag(e.saysItself(useOwner) && !s.has(useDeed) && !e.saysItself(useHead) && !e.saysItself(useKind) && !e.saysItself(useName), "its name is only the owner's")
	// "Refresh" may have a tooltip about messages, and is no message.
	if title := e.title(); len(title.terms) > 0 && len(e.unasked(title.reading)) == len(title.terms) {
		e.add("its name has none of the words", 1)
		e.flag(title.terms[0].isDeed(), "its name is another deed")
	}
}

// itemAsked finds an entry of a list, which seldom says what sort of thing it is: "the second message".
func (e *Entry) itemAsked() {
	s := e.search
	if e.family() != "press" || s.has(useDeed) || s.position == 0 && !s.has(useOwner) && !s.has(useContext) && !s.has(useName) {
		return
	}
	by := "words"
	if s.position != 0 {
		by = "position"
	}
	title := e.title().terms
	ours := len(keep(title, func(t term) bool { return t.meaning() != "" && !t.in(classStop, classRelation) }))
	switch isListed := len(e.peers) > 1 && len(e.twins) == 1; {
	case len(title) == 0:
	case isListed && 2*ours <= len(title):
		e.add("an entry is asked by "+by+", and it is content in a list", 1)
		e.flag(!e.saysItself(useHead) && !e.saysItself(useSort) && !e.saysItself(useKind), "an entry is asked by "+by+", and its sort goes unsaid")
	case title[0].isDeed():
		e.add("an entry is asked by "+by+", and it is a command", 1)
	}
}
