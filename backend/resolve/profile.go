package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A source is a place where a control says something.
type source struct {
	name string
	// trust and reach settle what kind of data a field takes when its sources disagree.
	trust float64
	reach reach
	// channel is how ranking tells the sources apart.
	channel channel
}

type reach int

const (
	shown  reach = iota // what a person reads as the control's own text
	markup              // its attributes
	around              // its surroundings
)

type channel int

const (
	ownText channel = iota
	tipText
	remarkText // a longer tooltip or description
	iconText
	columnText
	looseText
	valueText
	optionText
	markupText
	natureText
	sectionText
)

var (
	fromName         = source{"its name", 1, shown, ownText}
	fromLabel        = source{"its label", 1, shown, ownText}
	fromPlaceholder  = source{"its placeholder", 0.95, shown, ownText}
	fromCaption      = source{"the text beside it", 0.95, shown, ownText}
	fromAutocomplete = source{"its autocomplete", 0.92, markup, markupText}
	fromIDs          = source{"its name or id attribute", 0.82, markup, markupText}
	fromType         = source{"its type", 0.8, markup, markupText}
	fromOptions      = source{"its options", 0.75, markup, markupText}
	fromDescription  = source{"its description", 0.6, markup, tipText}
	fromIcon         = source{"its icon", 0.5, markup, iconText}
	fromHref         = source{"its address", 0.6, markup, markupText}
	fromHooks        = source{"its data attributes", 0.5, markup, markupText}
	fromClasses      = source{"its classes", 0.55, markup, markupText}
	fromNature       = source{"its sort", 0, markup, natureText}
	fromForm         = source{"its place in the form", 0.8, markup, markupText}
	fromColumn       = source{"its column", 0.95, around, columnText}
	fromShared       = source{"the caption of its group", 0.9, around, columnText}
	fromGroup        = source{"its group", 0.9, around, sectionText}
	fromHeading      = source{"its heading", 0.85, around, sectionText}
	fromOuter        = source{"an outer heading or group", 0.6, around, sectionText}
	fromScope        = source{"its form", 0.7, around, sectionText}
)

// A reading is a text, cut into terms.
type reading struct {
	terms    []term
	spelling string // of its words together
}

// A signal is one thing that a control says.
type signal struct {
	source
	*reading
	// isNote marks meanings that were inferred rather than written.
	isNote bool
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
	format  string // of a value
	standing
}

// A reader reads each text once: neighbours share most of theirs.
type reader map[readerKey]*reading

type readerKey struct {
	text       string
	identifier bool
}

const longestTip = 5 // terms

var blank = &reading{}

func (r reader) read(text string, identifier bool) *reading {
	if text == "" {
		return blank
	}
	key := readerKey{text, identifier}
	if r[key] == nil {
		words := split(text)
		r[key] = &reading{termsOf(words, identifier), spell(words)}
		vocabulary().annotate(r[key].terms)
	}
	return r[key]
}

func profilesOf(texts reader, candidates []Candidate, asValues bool) []*profile {
	profiles := make([]*profile, len(candidates))
	columns := headers{}
	for i, c := range candidates {
		if c.Column == "" && c.Part != nil {
			c.Column = columns.over(c.Part)
		}
		p := &profile{Candidate: &c}
		if asValues && p.Text != "" {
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
	identifier := from.channel == markupText || from.channel == iconText
	if read := texts.read(text, identifier); len(read.terms) > 0 {
		if from.channel == tipText && len(read.terms) > longestTip {
			from.channel = remarkText
		}
		p.signals = append(p.signals, signal{source: from, reading: read})
	}
}

// note adds a signal that consists of meanings rather than words.
func (p *profile) note(from source, concepts ...*concept) {
	if len(concepts) == 0 {
		return
	}
	s := signal{source: from, reading: &reading{}, isNote: true}
	for _, c := range concepts {
		s.terms = append(s.terms, termFor(c))
	}
	p.signals = append(p.signals, s)
}

func (p *profile) readControl(texts reader) {
	name, iconNames := p.nameAndIcons()
	if p.holdsData() && p.Label+p.Caption != "" && onlyPrompts(texts, name) {
		name = ""
	}
	p.hear(texts, fromName, withoutExample(name))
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
	// A tooltip is the name of a button that has no other, and a column's header that of a field.
	if len(p.signals) == 0 && p.holdsData() {
		p.hear(texts, fromLabel, p.Column)
	} else if len(p.signals) == 0 {
		p.hear(texts, fromLabel, p.Description)
	}
	labelled := len(p.signals) > 0
	if !labelled {
		p.hear(texts, fromCaption, p.Caption)
	}
	if p.takesChoice() && p.Part != nil && p.Part.Tag != "select" && p.Role != "radiogroup" && !onlyPrompts(texts, p.Part.lead().Text) {
		// A drawn list shows its prompt until something is chosen.
		p.hear(texts, source{fromPlaceholder.name, 0.5, markup, ownText}, p.Part.lead().Text)
	}
	if title := p.title().terms; p.Role == "button" && !p.Submits && len(title) > 0 && !title[0].isDeed() && p.Part != nil {
		// A button that serves as a drop-down is named by its choice, and known by its label.
		p.hear(texts, fromCaption, p.Part.labelBefore())
	}
	for token := range strings.FieldsSeq(strings.ToLower(p.Autocomplete)) {
		p.note(fromAutocomplete, vocabulary().byAutocomplete[token]...)
	}
	p.hear(texts, fromIDs, p.IDs)
	if labelled {
		// Beside a control that has a name, text may well be about something else.
		p.hear(texts, source{fromCaption.name, 0.8, markup, tipText}, p.Caption)
	}
	p.note(fromType, vocabulary().byType[p.Type]...)
	if p.Role == "searchbox" || (p.Landmark == "search" && (p.takesText() || p.Submits)) {
		p.note(fromType, named("search"))
	}
	p.readOptions(texts)
	classes := fromClasses
	if labelled {
		// Classes are shared by all that is styled alike.
		classes.trust = 0.4
	} else if !p.holdsData() {
		// An icon button has nothing else to go by.
		classes.channel = iconText
	}
	p.hear(texts, fromDescription, p.Description)
	p.note(fromIcon, symbols(p.Name+p.Label)...)
	p.hear(texts, fromIcon, p.Icon)
	p.hear(texts, fromIcon, iconNames)
	p.hear(texts, fromIcon, p.stepInPager())
	p.hear(texts, fromHref, pathOf(p.Href))
	p.hear(texts, fromHooks, p.Hooks)
	p.hear(texts, classes, p.Classes)
	p.hear(texts, fromNature, p.nature())
	if p.Submits && p.InFilledForm {
		p.readAsSender(texts)
	}
}

// onlyPrompts is true of "Select…" and "Please type here", which any field may say. A lone "Type" is a label.
func onlyPrompts(texts reader, text string) bool {
	terms := texts.read(text, false).terms
	asks := func(t term) bool { return t.is("choose") || t.is("write") && len(terms) > 1 }
	saysMore := func(t term) bool {
		return !asks(t) && !t.in(classStop, classRelation) && !t.is("anyRole") && !slices.Contains([]string{"here", "value"}, t.spelling)
	}
	return slices.ContainsFunc(terms, asks) && !slices.ContainsFunc(terms, saysMore)
}

// nameAndIcons parts "settings Preferences expand_more" into the text on show and the names of the icons around it.
func (c *Candidate) nameAndIcons() (name, icons string) {
	before, after, found := strings.Cut(c.Name, c.Label)
	isIcon := func(text string) bool { return text == strings.ToLower(text) && len(strings.Fields(text)) <= 1 }
	if found && c.Label != "" && c.Icon != "" && !c.isField() && isIcon(before) && isIcon(after) {
		return c.Label, before + after
	}
	return cmp.Or(c.Name, c.Text), ""
}

// readAsSender lets the button of the form just filled submit it and, if it says no more than "Continue", do what the form is for.
func (p *profile) readAsSender(texts reader) {
	p.note(fromDescription, named("submit"))
	saysMore := slices.ContainsFunc(p.title().terms, func(t term) bool { return t.meaning() != "" && !t.is("proceed") && !t.is("next") && !t.is("submit") })
	if !saysMore && len(p.Headings) > 0 {
		p.hear(texts, fromLabel, p.Headings[0])
	}
}

// pathOf is the end of an address, which says most about where it leads.
func pathOf(address string) string {
	path, query, _ := strings.Cut(address, "?")
	steps := strings.Split(strings.Trim(path, "/"), "/")
	return strings.Join(append(steps[max(len(steps)-2, 0):], query), " ")
}

// natures are what any control of a shape does, in the thesaurus's words.
var natures = map[string]string{
	"header": "sort column", "opener": "menu expand collapse", "choice": "menu filter edit", "editor": "content editor edit", "box": "edit",
	"tick": "select toggle enable disable", "radio": "select", "file": "upload file", "row": "view details row",
}

func (p *profile) nature() string {
	nature := natures[p.shape()]
	if p.Submits {
		nature += " submit run confirm"
	} else if title := p.title().terms; p.Landmark == "dialog" && p.Role == "button" && len(title) > 0 && title[0].isDeed() && !title[0].hasSense("cancel") && !title[0].hasSense("close") {
		nature += " confirm"
	}
	if p.Role == "searchbox" {
		nature += " search filter"
	}
	if p.Href == "/" {
		nature += " home"
	}
	return nature
}

// A box that says "Type a value" is not about a type.
var askToType = regexp.MustCompile(`^Type (a|an|the|your|to|here|in) `)

// withoutExample reads the sample in "name@example.com" as what it is a sample of.
func withoutExample(text string) string {
	return askToType.ReplaceAllString(emailShape.ReplaceAllString(text, "email"), "")
}

func symbols(text string) []*concept {
	const longestSymbol = 6 // bytes
	if len(text) > 2*longestSymbol {
		return nil
	}
	var concepts []*concept
	for _, r := range text {
		concepts = append(concepts, vocabulary().bySymbol[r]...)
	}
	return concepts
}

func (p *profile) readSurroundings(texts reader) {
	p.hear(texts, fromColumn, p.Column)
	if p.Column == "" {
		p.hear(texts, fromShared, p.SharedCaption)
	}
	for i, group := range p.Groups {
		p.hear(texts, nearest(i, fromGroup), group)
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
	return &signal{reading: blank}
}
