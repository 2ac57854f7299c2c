package resolve

import (
	"slices"
	"strings"
)

// A source is a place where a control says something, and how far that is trusted.
type source struct {
	name  string
	trust float64
	reach reach
}

type reach int

const (
	shown  reach = iota // what a person reads as the control's own text
	markup              // its attributes
	around              // its surroundings
)

var (
	fromName         = source{"its name", 1, shown}
	fromLabel        = source{"its label", 1, shown}
	fromPlaceholder  = source{"its placeholder", 0.95, shown}
	fromCaption      = source{"the text beside it", 0.95, shown}
	fromAutocomplete = source{"its autocomplete", 0.92, markup}
	fromIDs          = source{"its name or id attribute", 0.82, markup}
	fromType         = source{"its type", 0.8, markup}
	fromOptions      = source{"its options", 0.75, markup}
	fromDescription  = source{"its description", 0.6, markup}
	fromHref         = source{"its address", 0.6, markup}
	fromClasses      = source{"its classes", 0.55, markup}
	fromForm         = source{"its place in the form", 0.8, markup}
	fromColumn       = source{"its column", 0.95, around}
	fromShared       = source{"the caption of its group", 0.9, around}
	fromGroup        = source{"its group", 0.9, around}
	fromItem         = source{"its row", 0.82, around}
	fromHeading      = source{"its heading", 0.85, around}
	fromOuter        = source{"an outer heading or group", 0.6, around}
	fromScope        = source{"its form", 0.7, around}
)

// A signal is one thing that a control says.
type signal struct {
	source
	words    []word
	terms    []term
	spelling string // of its words together
}

func (s *signal) says(c *concept) bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.means(c) })
}

// evidence is how surely a control has some meaning, and where that showed.
type evidence struct {
	strength float64
	from     string
}

func (e evidence) or(other evidence) evidence {
	if other.strength > e.strength {
		return other
	}
	return e
}

// A profile is a candidate, understood.
type profile struct {
	*Candidate
	signals []signal // the most trusted first
	kinds   map[*concept]evidence
}

// A reader makes signals, and reads each text once: neighbours share most of theirs.
type reader map[readerKey]signal

type readerKey struct {
	text       string
	identifier bool
}

func (r reader) read(from source, text string) signal {
	key := readerKey{text, from.reach == markup && from.name != fromDescription.name}
	s, known := r[key]
	if !known {
		s.words = split(text)
		s.terms, s.spelling = termsOf(s.words, key.identifier), spell(s.words)
		r[key] = s
	}
	s.source = from
	return s
}

func profilesOf(candidates []Candidate, want Want) []*profile {
	texts := reader{}
	profiles := make([]*profile, len(candidates))
	for i := range candidates {
		p := &profile{Candidate: &candidates[i]}
		if want == WantValue && !p.isField() {
			p.readValue(texts)
		} else {
			p.readControl(texts)
		}
		p.readSurroundings(texts)
		if p.holdsData() {
			p.classify()
		}
		profiles[i] = p
	}
	inferFromForms(profiles)
	return profiles
}

func (p *profile) hear(texts reader, from source, text string) {
	if text == "" {
		return
	}
	if s := texts.read(from, text); len(s.terms) > 0 {
		p.signals = append(p.signals, s)
	}
}

// note adds a signal that consists of meanings rather than words.
func (p *profile) note(from source, concepts ...*concept) {
	s := signal{source: from}
	for _, c := range concepts {
		s.terms = append(s.terms, term{words: []word{{text: c.id}}, concepts: []*concept{c}})
	}
	if len(s.terms) > 0 {
		p.signals = append(p.signals, s)
	}
}

func (p *profile) readControl(texts reader) {
	p.hear(texts, fromName, withoutExample(p.Name))
	p.hear(texts, fromLabel, p.Label)
	if p.Placeholder != p.Name {
		p.hear(texts, fromPlaceholder, withoutExample(p.Placeholder))
	}
	if title := p.title().terms; p.Role == "button" && len(title) == 1 && title[0].words[0].text == "order" {
		p.note(fromName, named("buy"))
	}
	if p.Kind != "" {
		p.note(fromName, rememberedKind(p.Kind)...)
	}
	labelled := len(p.signals) > 0
	if !labelled {
		p.hear(texts, fromCaption, p.Caption)
	}
	for token := range strings.FieldsSeq(strings.ToLower(p.Autocomplete)) {
		p.note(fromAutocomplete, vocabulary().byAutocomplete[token]...)
	}
	p.hear(texts, fromIDs, p.IDs)
	if labelled {
		// Beside a control that has a name, text may well be about something else.
		p.hear(texts, source{fromCaption.name, 0.8, markup}, p.Caption)
	}
	p.note(fromType, vocabulary().byType[p.Type]...)
	if p.Role == "searchbox" || (p.Landmark == "search" && (p.takesText() || p.Submits)) {
		p.note(fromType, named("search"))
	}
	p.readOptions(texts)
	description, classes := fromDescription, fromClasses
	if labelled {
		// Classes are shared by all that is styled alike.
		classes.trust = 0.4
	}
	if !p.isField() && !labelled {
		// An icon button has nothing else to go by.
		description.trust, classes.trust = 0.9, 0.8
		p.note(fromName, symbols(p.Name+p.Label)...)
	}
	p.hear(texts, description, p.Description)
	address, _, _ := strings.Cut(p.Href, "?")
	if p.Href == "/" {
		p.note(source{fromHref.name, 0.9, shown}, named("home"))
	}
	p.hear(texts, fromHref, address[strings.LastIndex(strings.TrimRight(address, "/"), "/")+1:])
	p.hear(texts, classes, p.Classes)
}

// withoutExample reads the sample in "name@example.com" as what it is a sample of.
func withoutExample(text string) string {
	return emailShape.ReplaceAllString(text, "email")
}

func symbols(text string) []*concept {
	var concepts []*concept
	for _, r := range text {
		concepts = append(concepts, vocabulary().bySymbol[r]...)
	}
	return concepts
}

func (p *profile) readSurroundings(texts reader) {
	p.hear(texts, fromColumn, p.Column)
	p.hear(texts, fromShared, p.SharedCaption)
	for i, group := range p.Groups {
		p.hear(texts, nearest(i, fromGroup), group)
	}
	for _, part := range p.Item {
		p.hear(texts, fromItem, part)
	}
	for i, heading := range p.Headings {
		p.hear(texts, nearest(i, fromHeading), heading)
	}
	p.hear(texts, fromScope, p.ScopeText)
	if p.Ref == 0 {
		// A remembered control has only its form's key for surroundings.
		p.hear(texts, fromScope, p.Form)
	}
}

func nearest(rank int, from source) source {
	if rank > 0 {
		return fromOuter
	}
	return from
}

// says is the evidence that the control, within some reach, mentions a concept.
func (p *profile) says(c *concept, within reach) evidence {
	var best evidence
	for i := range p.signals {
		if s := &p.signals[i]; s.reach <= within && s.says(c) {
			best = best.or(evidence{s.trust, s.name})
		}
	}
	return best
}

// title is the text that a person would call the control by.
func (p *profile) title() *signal {
	if len(p.signals) > 0 && p.signals[0].reach == shown {
		return &p.signals[0]
	}
	return &signal{}
}
