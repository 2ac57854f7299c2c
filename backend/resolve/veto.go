package resolve

import (
	"slices"
	"strings"
)

// A veto rules a candidate out whatever its score. They are few, since each must hold on every page.
var vetoes = []struct {
	why     string
	applies func(*Entry) bool
}{
	{"it says none of the words", (*Entry).saysNothing},
	{"a name or number of the purpose is not near it", (*Entry).lacksName},
	{"it is the wrong kind of control", (*Entry).isWrongKind},
	{"it does the opposite", (*Entry).doesTheOpposite},
	{"it does something else", (*Entry).doesAnotherDeed},
	{"it is named for something else", (*Entry).isAnotherField},
	{"it destroys something, which was not asked for", (*Entry).destroysUnasked},
	{"it is not at the position asked for", func(e *Entry) bool { return e.search.position != 0 && !e.isNth }},
	{"another column is named", (*Entry).isInAnotherColumn},
	{"it is not in the dialog", (*Entry).isOutsideDialog},
	{"its twin is in the form that was filled", (*Entry).isOutsideFilledForm},
	{"it does not read like such a value", (*Entry).isNoSuchValue},
}

func (e *Entry) veto() string {
	for _, v := range vetoes {
		if v.applies(e) {
			return v.why
		}
	}
	return ""
}

func (e *Entry) saysNothing() bool {
	for i, d := range e.search.demands {
		if d.use.isStrong() && !e.mentions[i].isMissing() {
			return false
		}
	}
	// "Sold in" has no strong word of "the countries it is sold in".
	title := e.title().terms
	isQuoted := len(title) > 1 && strings.Contains(spellTitle(e.search.terms), spellTitle(title))
	return e.search.namesSomething() && e.search.position == 0 && !isQuoted
}

func (e *Entry) lacksName() bool {
	for i, d := range e.search.demands {
		// A capital letter on a word that interfaces use may be only a manner of writing.
		isCommon := d.use == useName && d.meaning() != "" && !d.words[0].quoted && d.sharers == 0 && !e.search.namesFormat(d)
		if d.use.isLiteral() && !isCommon && e.mentions[i].isMissing() {
			return true
		}
	}
	return false
}

// namesFormat is true of the "PDF" of "download as PDF".
func (p *purpose) namesFormat(d demand) bool { return d.at > 0 && p.terms[d.at-1].spelling == "as" }

// isWrongKind keeps a row's link from being ticked, and its checkbox from being opened.
func (e *Entry) isWrongKind() bool {
	s, shape := e.search, e.shape()
	if s.Want != WantAny && s.Want != WantActivate || e.isNamedExactly() {
		return false
	}
	isTick := shape == "tick" || shape == "radio"
	switch {
	case s.manner == "tick", s.role == named("tickRole"):
		return !isTick && !slices.Contains([]string{"button", "unmarked", "opener", "entry"}, shape)
	case s.manner == "write":
		// "Write a review" may be a link.
		return !e.holdsData() && shape != "cell" && !e.saysItself(useTask) && (isTick || s.demands[0].spelling != "write")
	case s.manner == "go":
		return e.hasRole("checkbox", "switch") && !e.saysItself(useTask) && (s.demands[0].spelling != "show" || e.item != nil && e.item.Role == "row")
	case s.manner == "enable", s.manner == "disable":
		return e.takesText() && !e.saysItself(useDeed)
	case s.manner == "do":
		return isTick && !e.saysItself(useDeed) && e.mentions[0] != byNature && !e.saysSomeObject()
	default:
		return false
	}
}

func (e *Entry) saysSomeObject() bool {
	for i, d := range e.search.demands[1:] {
		if d.use.isStrong() && e.mentions[i+1].isOwn() {
			return true
		}
	}
	return false
}

func (e *Entry) isNamedExactly() bool {
	return e.title().spelling != "" && spellTitle(e.search.terms) == spellTitle(e.title().terms)
}

func (e *Entry) saysItself(u use) bool {
	at := slices.IndexFunc(e.search.demands, func(d demand) bool { return d.use == u })
	return at >= 0 && e.mentions[at].isOwn()
}

// isInAnotherColumn keeps "the stock of Fuse" from overwriting the cell that says "Fuse".
func (e *Entry) isInAnotherColumn() bool {
	s := e.search
	if !s.wantsField() || e.shape() != "cell" || e.Column == "" {
		return false
	}
	namesAny := false
	for i := range s.demands {
		if s.best(e.profile, i, columnText) != unlike {
			return false
		}
		namesAny = namesAny || s.headsColumn[i]
	}
	return namesAny
}

// isOutsideDialog holds for that place alone, since the others are hard to tell by a page's looks.
func (e *Entry) isOutsideDialog() bool {
	at := slices.IndexFunc(e.search.demands, func(d demand) bool { return d.use == usePlace && d.is("dialog") })
	return at >= 0 && e.search.hasDialog && e.mentions[at].isMissing()
}

// isOutsideFilledForm holds only when the purpose itself picks neither twin.
func (e *Entry) isOutsideFilledForm() bool {
	s := e.search
	picks := s.position != 0 || s.has(useOwner) || s.has(usePlace) || slices.ContainsFunc(e.mentions, func(m mention) bool { return m.kind() == "near" || m == inSection })
	return s.Want == WantSubmit && !e.InFilledForm && !picks && slices.ContainsFunc(e.twins, func(twin *profile) bool { return twin.InFilledForm })
}

// deed is the term that says what a control does: the first of its name, or its icon's.
func (e *Entry) deed() []term {
	if title := e.title().terms; len(title) > 0 {
		return title[:1]
	}
	var terms []term
	for i := range e.signals {
		if said := &e.signals[i]; said.channel == iconText || said.channel == tipText {
			terms = append(terms, said.terms...)
		}
	}
	return terms
}

func (e *Entry) doesTheOpposite() bool {
	s := e.search
	if e.takesTick() || e.family() == "value" || slices.Contains(s.titles, spellTitle(e.title().terms)) {
		return false
	}
	says := func(wanted *sense) bool {
		return slices.ContainsFunc(e.title().terms, func(t term) bool { return slices.Contains(t.senses, wanted) })
	}
	return slices.ContainsFunc(e.title().terms, func(t term) bool {
		return t.in(classAction) && slices.ContainsFunc(t.concepts, s.opposes) && !e.holdsData() && !e.saysItself(useObject) && e.Submits || slices.ContainsFunc(t.senses, func(said *sense) bool {
			return (t.isDeed() || !said.isDeed) && !s.hasSense(said) && slices.ContainsFunc(said.opposite, func(asked *sense) bool { return s.hasSense(asked) && !says(asked) })
		})
	})
}

// doesAnotherDeed is true of "Reply to this comment" for "restore the comment", of "Send" for "undo send",
// and of "Save" for "save and close" or "save as draft".
func (e *Entry) doesAnotherDeed() bool {
	if e.family() != "press" {
		return false
	}
	s, title := e.search, e.calledBy()
	others := e.unasked(title)
	isOther := len(others) > 0 && others[0].spelling == title.terms[0].spelling && others[0].isDeed() && !others[0].hasSense("view") && !e.Submits
	isJustTheObject := len(others) == 0 && len(title.terms) == 1 && title.terms[0].isDeed()
	for i, d := range s.demands {
		if !e.mentions[i].isMissing() {
			continue
		}
		link := s.terms[max(d.at-1, 0)].spelling
		isKnownDeed := d.use == useDeed && len(d.senses) > 0
		extendsDeed := d.at == 2 && s.demands[0].use == useDeed && d.use.isStrong() && !d.use.isLiteral() && (link == "and" || link == "as")
		if extendsDeed || isKnownDeed && (isOther && !d.inPhrase || isJustTheObject && !d.isErrand() || d.at > 1 && link == "and") {
			return true
		}
	}
	return false
}

// isAnotherField is true of "Folder path" for "folder owner", and of the field that "Today next to Joined" is beside.
func (e *Entry) isAnotherField() bool {
	if e.family() != "field" {
		return false
	}
	at := slices.IndexFunc(e.search.demands, func(d demand) bool { return d.use == useHead })
	if at < 0 || e.mentions[at].kind() == "itself" {
		return false
	}
	title := e.title()
	others := len(e.unasked(title.reading))
	isNeighbour := slices.ContainsFunc(e.search.demands, func(d demand) bool { return d.beside }) && others == 0 && e.mentions[at] == beside
	return isNeighbour || e.mentions[at].isMissing() && others > 0 && others < len(title.terms) && len(title.terms) <= 3
}

func (e *Entry) isDestructive() bool {
	return e.family() == "press" && slices.ContainsFunc(e.deed(), func(t term) bool {
		// "Drop the table" deletes, and "Drop a file here" does not.
		return t.isDeed() && t.hasSense("delete") && (e.search.Want != WantFile || !t.hasSense("upload"))
	})
}

func (e *Entry) destroysUnasked() bool {
	deletion := vocabulary().senses["delete"]
	if !e.isDestructive() {
		return false
	}
	// A bare "Delete" deletes neither the account nor everything.
	for i, d := range e.search.demands {
		if (d.is("account") || d.is("all")) && !e.search.has(useName) && !e.search.has(useOwner) && e.mentions[i].isMissing() {
			return true
		}
	}
	return !slices.ContainsFunc(e.search.terms, func(t term) bool {
		return slices.ContainsFunc(t.senses, func(s *sense) bool { return s == deletion || slices.Contains(s.related, deletion) })
	})
}

// isNoSuchValue keeps a product's name from being its price, and an empty box from being anything.
func (e *Entry) isNoSuchValue() bool {
	if e.family() != "value" {
		return false
	}
	if e.isField() {
		return (e.Empty || e.takesTick()) && !slices.Contains(e.search.titles, spellTitle(e.title().terms))
	}
	switch labelled := slices.ContainsFunc(e.mentions, func(m mention) bool { return m.isOwn() || m == inColumn }); e.search.askedFormat() {
	case "how-many", "price", "total", "phone":
		return !strings.ContainsAny(e.Text, "0123456789") && (!labelled || e.hasRole("link", "button"))
	case "email":
		return !strings.Contains(e.Text, "@") && !labelled
	default:
		return false
	}
}
