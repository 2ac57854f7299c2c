package resolve

import (
	"regexp"
	"slices"
	"strings"
)

type shape struct {
	concepts []string
	pattern  *regexp.Regexp
}

var (
	emailShape = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	priceShape = regexp.MustCompile(`^(\p{L}{0,5} ?\p{Sc} ?\d[\d., ]*|\d[\d., ]* ?(\p{Sc}|円|元|USD|EUR|GBP|CHF|kr)|(USD|EUR|GBP|CHF) ?\d[\d.,]*)( ?(/|per |a )\p{L}+| pcm| pw| each)?$`)

	// shapes say what an unlabelled value is by how it is written.
	shapes = []shape{
		{[]string{"price", "amount"}, priceShape},
		{[]string{"email"}, regexp.MustCompile(`^` + emailShape.String() + `$`)},
		{[]string{"phone"}, regexp.MustCompile(`^(\+\d[\d ().-]{7,}|\(\d{2,4}\)[\d .-]{6,})$`)},
		{[]string{"date"}, regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?\.? \p{L}{3,9} \d{4}|\p{L}{3,9} \d\d?, \d{4})$`)},
		{[]string{"year"}, regexp.MustCompile(`^(19|20)\d\d$`)},
		{[]string{"rating"}, regexp.MustCompile(`^\d([.,]\d)? ?(out of|/) ?(5|10)\b`)},
	}

	fromShape = source{"the look of its text", 0.78, markup}
	fromTag   = source{"its tag", 0.9, markup}
	fromText  = source{"its text", 0.7, markup}
)

// readValue gathers what labels a piece of text. The text itself says little
// about what it is: the element that reads "Price" is not the price.
func (p *profile) readValue(texts reader) {
	// A link that reads like an address or a price is a value, and not a way to one.
	shaped := slices.IndexFunc(shapes, func(s shape) bool { return s.pattern.MatchString(p.Value(p.Text)) })
	pressable := p.hasRole("link", "button") && shaped < 0
	if pressable {
		p.hear(texts, fromName, p.Name)
	}
	p.hear(texts, source{fromColumn.name, 1, shown}, p.Column)
	caption := fromCaption
	if pressable {
		caption = source{fromCaption.name, 0.6, markup}
	} else if p.Role == "definition" || p.Role == "cell" || p.Prefix != "" {
		caption = fromLabel
	}
	p.hear(texts, caption, p.Caption)
	p.hear(texts, fromLabel, p.Label)
	if !pressable {
		p.hear(texts, fromCaption, p.Description)
	}
	p.hear(texts, source{fromIDs.name, 0.9, markup}, p.IDs)
	p.hear(texts, source{fromClasses.name, 0.8, markup}, p.Classes)
	p.hear(texts, fromHref, p.Href)
	if shaped >= 0 {
		for _, id := range shapes[shaped].concepts {
			p.note(fromShape, named(id))
		}
	}
	p.noteTag()
	if p.Prefix == "" && !pressable && p.Type != "wrapper" {
		p.hear(texts, fromText, p.Text)
	}
}

func (p *profile) noteTag() {
	switch {
	case p.Level == 1:
		p.note(source{fromTag.name, 1, markup}, named("title"))
	case p.Level > 0:
		p.note(source{fromTag.name, 0.72, markup}, named("title"))
	case p.hasRole("alert", "status"):
		p.note(fromTag, named("message"), named("status"), named("alert"))
	case p.Role == "time":
		p.note(source{fromTag.name, 0.8, markup}, named("date"), named("time"), named("published"))
	case p.Role == "img":
		p.note(fromTag, named("image"))
	}
}

// weighValue sets aside what is not the value although it is described like it.
func (s *scored) weighValue(p *purpose) {
	// "Other rooms" is a heading about rooms, and not a room's name.
	subheading := s.Level > 1 && !p.mentions(named("title"))
	labelled := slices.ContainsFunc(s.found, func(e evidence) bool {
		return e.strength > 0 && e.from != fromText.name && e.from != fromHeading.name && (e.from != fromTag.name || !subheading)
	})
	counted := p.mentions(named("count")) && strings.ContainsAny(s.Text, "0123456789")
	if s.restsOn(fromText) && !labelled && !counted {
		s.doubt(oneOfMany, "it only mentions what was asked for")
	}
	if title := s.title(); title.trust == 1 && !s.hasRole("link", "button") && !s.restsOn(title.source) && s.restsOn(fromShape) && !s.restsOn(fromLabel) && (s.Column != "" || !s.restsOn(fromItem)) {
		s.doubt(unaskedKind, "it is labelled as something else")
	}
	if s.Type == "label" {
		s.doubt(unanchored, "it is a label")
	}
	if former := p.mentions(named("former")); s.Struck && !former {
		s.doubt(unanchored, "it is crossed out")
	} else if former && !s.Struck && s.says(named("former"), markup).strength == 0 {
		s.doubt(unanchored, "nothing marks it as an earlier one")
	}
	if p.Attribute == "" && s.hasRole("link", "button") && !s.hasRole(p.roles...) && s.title().name == fromName.name && s.Column == "" && s.restsOn(fromName) && !counted {
		s.doubt(unaskedName, "it only leads to what was asked for")
	}
	if slices.Contains([]string{"banner", "navigation", "contentinfo", "complementary"}, s.Landmark) && len(p.landmarks) == 0 {
		s.doubt(lessLikely, "it is outside the main content")
	}
	picks := p.position != 0 || slices.ContainsFunc(p.demands, func(d demand) bool { return d.need == literal })
	picks = picks || s.restsOn(fromItem) || (s.Role == "cell" && s.restsOn(fromLabel)) || (s.restsOn(fromCaption) && slices.Equal(s.Item, []string{s.Caption}))
	if len(s.Item) > 0 && (s.Role != "cell" || s.Column != "") && s.Level != 1 && !picks && p.Attribute == "" {
		s.doubt(oneOfMany, "it belongs to one of several items")
	}
}
