package resolve

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// KindOf names the sort of data that a field takes, such as "email" or
// "confirm password", or returns "". The words come from a closed list and
// never from the page, so a kind is safe to store; Candidate.Kind takes it back.
func KindOf(c Candidate) string {
	p := profilesOf(reader{}, []Candidate{c}, false)[0]
	kind := p.mainKind()
	if kind == nil || (kind.Broad && slices.ContainsFunc(p.title().terms, isUnlisted)) {
		return ""
	}
	var parts []string
	for _, id := range []string{"confirm", "new", "current", "birth", "expiry", "billing", "shipping"} {
		if p.says(named(id), markup).strength >= fromForm.trust {
			parts = append(parts, id)
		}
	}
	return strings.Join(append(parts, kind.id), " ")
}

func isUnlisted(t term) bool { return len(t.concepts) == 0 && t.substantial() }

func rememberedKind(kind string) []*concept {
	var concepts []*concept
	for id := range strings.FieldsSeq(kind) {
		if c := vocabulary().concepts[id]; c != nil {
			concepts = append(concepts, c)
		}
	}
	return concepts
}

// overruled is what is left of a signal that a more trusted one contradicts.
const overruled = 0.3

// classify decides what a field takes. The most trusted signal that names a kind
// decides; a later one may only narrow it, as id="first_name" narrows "Name".
func (p *profile) classify() {
	p.kinds = map[*concept]evidence{}
	var decided []*concept
	for i := range p.signals {
		s := &p.signals[i]
		if s.reach == around || s.channel == natureText || s.name == fromHooks.name || (len(decided) > 0 && s.trust < fromOptions.trust) {
			continue
		}
		kinds := p.kindsFrom(s, len(decided) > 0)
		for _, kind := range kinds {
			p.weigh(kind, s, decided)
		}
		if len(decided) == 0 {
			decided = kinds
		}
	}
	p.heedType()
	for kind, found := range maps.Clone(p.kinds) {
		for _, id := range kind.Includes {
			p.kinds[named(id)] = p.kinds[named(id)].or(found)
		}
	}
	if len(p.kinds) == 0 {
		p.classifyByStandIn()
	}
	if len(p.kinds) == 0 && p.Type == "boxes" && !slices.ContainsFunc(p.signals, namesAnotherCode) {
		p.kinds[named("oneTimeCode")] = evidence{fromScope.trust, fromType.name}
	}
}

// namesAnotherCode is true of "Referral code", and not of "Enter the code".
func namesAnotherCode(s signal) bool {
	at := slices.IndexFunc(s.terms, func(t term) bool { return t.is("code") })
	return at > 0 && s.terms[at-1].substantial()
}

// kindsFrom lists the kinds that a signal gives a field. Pages call a plain field
// "new-password" to keep autofill away, and ids often name the form's password too.
func (p *profile) kindsFrom(s *signal, decided bool) []*concept {
	if p.Type == "password" || !s.says(named("password")) {
		return kindsIn(s.terms)
	}
	others := kindsIn(keep(s.terms, func(t term) bool { return !t.is("password") }))
	if len(others) > 0 && !s.terms[len(s.terms)-1].is("password") || decided || s.name == fromAutocomplete.name || s.reach == around || p.Type == "textarea" || s.says(named("forgot")) {
		return others
	}
	return kindsIn(s.terms)
}

func (p *profile) weigh(kind *concept, s *signal, decided []*concept) {
	found := evidence{s.trust, s.name}
	// "name" in an id may be any name; the label knows better.
	if s.reach == markup && s.name != fromAutocomplete.name && p.isNamedOtherwise() && (kind.Broad || kind == named("phone") && s.name == fromType.name) {
		found.strength /= 2
	}
	narrowed := false
	for _, earlier := range decided {
		if earlier.yieldsTo(kind) && narrows(s, earlier, kind) && !p.showsWholeDate() {
			found.strength = max(found.strength, p.kinds[earlier].strength*0.95)
			p.kinds[earlier] = evidence{overruled, p.kinds[earlier].from}
			narrowed = true
		}
	}
	if len(decided) > 0 && !narrowed && !slices.Contains(decided, kind) {
		found.strength *= overruled
	}
	p.kinds[kind] = p.kinds[kind].or(found)
}

// showsWholeDate is true of a field that prompts "MM/YY", although its id may say only "month".
func (p *profile) showsWholeDate() bool {
	return slices.ContainsFunc(p.signals, func(s signal) bool { return s.reach == shown && s.says(named("month")) && s.says(named("year")) })
}

// narrows reports whether a later signal may turn a broad kind into a particular one.
func narrows(s *signal, broad, particular *concept) bool {
	return s.name != fromType.name && (slices.Contains(broad.Yields, particular.id) || broad.Broad && s.name == fromAutocomplete.name)
}

// isNamedOtherwise reports whether the label has words, in a script that we read, for something unlisted.
func (p *profile) isNamedOtherwise() bool {
	return slices.ContainsFunc(p.title().terms, func(t term) bool {
		return t.in(classTopic) || (isUnlisted(t) && t.words[0].text[0] < 0x80 && !isNumber(t.words[0].text))
	})
}

// heedType lets the browser's own input types settle what words leave open.
func (p *profile) heedType() {
	password := named("password")
	switch p.Type {
	case "password":
		maps.DeleteFunc(p.kinds, func(kind *concept, _ evidence) bool { return !kind.Masked })
		if main := p.mainKind(); main == nil || main == password {
			p.kinds[password] = p.kinds[password].or(evidence{0.95, fromType.name})
		}
	case "email":
		delete(p.kinds, password)
		p.kinds[named("email")] = p.kinds[named("email")].or(evidence{0.9, fromType.name})
	case "boxes":
		if len(p.kinds) == 0 {
			p.note(fromType, named("code"))
		}
	}
}

// classifyByStandIn reads a bare "Expiry" as a date, and a nameless field by the caption that it shares.
func (p *profile) classifyByStandIn() {
	for i := range p.signals {
		s := &p.signals[i]
		if s.reach == around && (p.isNamedOtherwise() && p.Type != "boxes" || s.trust < fromGroup.trust) {
			continue
		}
		found := evidence{s.trust * 0.9, s.name}
		for _, kind := range p.kindsFrom(s, false) {
			p.kinds[kind] = found
		}
		for _, t := range s.terms {
			for _, c := range t.concepts {
				if c.StandsFor != "" && s.reach != around && s.trust >= fromType.trust {
					p.kinds[named(c.StandsFor)] = found
				}
			}
		}
		if len(p.kinds) > 0 {
			return
		}
	}
}

func (p *profile) mainKind() *concept {
	var best *concept
	strongest := 0.5
	for kind, found := range p.kinds {
		if found.strength > strongest || found.strength == strongest && best != nil && kind.id < best.id {
			best, strongest = kind, found.strength
		}
	}
	return best
}

func (p *profile) isKind(ids ...string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return p.kinds[named(id)].strength > 0.5 })
}

func (p *profile) isAnyKind(kinds []*concept) bool {
	return slices.ContainsFunc(kinds, func(kind *concept) bool { return p.isKind(kind.id) })
}

func (p *profile) isKindAcceptedBy(kinds []*concept) bool {
	return slices.ContainsFunc(kinds, func(kind *concept) bool { return p.isKind(kind.Accepts...) })
}

// readOptions tells a list of months, days, years, honorifics, countries or states by its entries.
const mostOptionsRead = 12

func (p *profile) readOptions(texts reader) {
	if len(p.Options) == 0 {
		return
	}
	if first := p.Options[0]; p.Role != "radiogroup" && p.title().terms == nil {
		// The first entry is often a prompt: "Month", "Choose a country".
		p.hear(texts, source{fromOptions.name, 0.85, markup, tipText}, first)
	}
	if len(p.Options) <= mostOptionsRead {
		p.hear(texts, source{fromOptions.name, 0, around, optionText}, strings.Join(p.Options, ", "))
	}
	numbers, highest := 0, 0
	members := map[string]int{}
	for _, option := range p.Options {
		digits := strings.TrimRightFunc(option, func(r rune) bool { return r < '0' || r > '9' })
		if number, err := strconv.Atoi(digits); err == nil {
			numbers, highest = numbers+1, max(highest, number)
		}
		for _, c := range vocabulary().bySpelling[strings.Map(keepWordLetters, fold(option))] {
			members[c.id]++
		}
	}
	switch {
	case members["monthName"] >= 6, numbers == 12 && highest == 12 && !p.isNamedOtherwise():
		p.note(fromOptions, named("month"))
	case numbers == 31 && highest == 31:
		p.note(fromOptions, named("day"))
	case numbers >= 5 && highest > 1900 && highest < 2200:
		p.note(fromOptions, named("year"))
	case members["honorific"] >= 2:
		p.note(fromOptions, named("salutation"))
	case members["stateName"] >= 3:
		p.note(fromOptions, named("region"))
	case members["countryName"] >= 2:
		p.note(fromOptions, named("country"))
	}
}
