package resolve

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A format is a way in which values of some kinds are written.
type format struct {
	name     string
	source   source
	concepts []string
	pattern  *regexp.Regexp
}

var (
	emailShape = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)

	formats = sync.OnceValue(func() []format {
		return []format{
			{"money", fromFormat, []string{"price", "amount"}, regexp.MustCompile(`^-?(\p{L}{0,5} ?\p{Sc} ?-?\d[\d., ]*|\d[\d., ]* ?(\p{Sc}|円|元|USD|EUR|GBP|CHF|kr)|(USD|EUR|GBP|CHF) ?\d[\d.,]*)( ?(/|per |a )\p{L}+| pcm| pw| each)?$`)},
			{"email", fromFormat, []string{"email"}, regexp.MustCompile(`^` + emailShape.String() + `$`)},
			{"phone", fromFormat, []string{"phone"}, regexp.MustCompile(`^(\+\d[\d ().-]{7,}|\(\d{2,4}\)[\d .-]{6,})$`)},
			{"date", fromTag, []string{"date"}, regexp.MustCompile(`^(\d{4}[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?\.? \p{L}{3,9},? \d{4}|\p{L}{3,9}\.? \d\d?,? \d{4})([ ,T].{0,20})?$|^.{1,16} ago$`)},
			{"rating", fromFormat, []string{"rating"}, regexp.MustCompile(`^\d([.,]\d)? ?(out of|/) ?(5|10)\b`)},
			{"size", fromFormat, []string{"size"}, regexp.MustCompile(`^[\d.,]+ ?([kKMGT]i?B|B|bytes)$`)},
			{"percent", fromFormat, nil, regexp.MustCompile(`^[-+]?[\d.,]+ ?%$`)},
			{"duration", fromFormat, nil, regexp.MustCompile(`^([\d.]+ ?(ms|s|sec|m|min|h|hr|d|seconds?|minutes?|hours?|days?),? ?)+$|^\d+:\d\d(:\d\d)?$`)},
			{"address", fromFormat, []string{"website"}, regexp.MustCompile(`^https?://\S+$`)},
			{"number", fromTag, []string{"count"}, regexp.MustCompile(`^\(?[-+#]?\d[\d.,]*[%kM]?\)?$`)},
			{"counted", fromTag, []string{"count"}, regexp.MustCompile(`^\d[\d.,]* \p{L}[\p{L} ]{1,24}$|^\p{L}[\p{L} ]{1,24}[ (]+\d[\d.,]*\)?$`)},
		}
	})

	fromFormat = source{"the look of its text", 0.78, markup, iconText}
	fromTag    = source{"its tag", 0.9, markup, natureText}
	fromLoose  = source{"the text before it", 0.7, markup, looseText}
	fromText   = source{"its text", 0.7, markup, valueText}
)

// readValue gathers what labels a piece of text. The text itself says little
// about what it is: the element that reads "Price" is not the price.
func (p *profile) readValue(texts reader) {
	value := p.Value(p.Text)
	if p.Prefix == "" && p.Part != nil && p.Part.followsControl() {
		p.Caption = ""
	}
	if p.Prefix != "" || p.hasRole("definition", "cell") || strings.HasSuffix(p.Caption, ":") || p.isPairedWith(p.Caption) {
		p.hear(texts, fromCaption, p.Caption)
	} else {
		p.hear(texts, fromLoose, p.Caption)
	}
	p.hear(texts, fromLabel, p.Label)
	if p.hasRole("link", "button") {
		p.hear(texts, fromDescription, p.Description)
	} else {
		p.hear(texts, fromCaption, p.Description)
	}
	p.hear(texts, fromIDs, p.IDs)
	p.hear(texts, fromClasses, p.Classes)
	p.hear(texts, fromIcon, p.Icon)
	p.hear(texts, fromHref, pathOf(p.Href))
	p.hear(texts, fromText, value)
	p.format = "words"
	if at := slices.IndexFunc(formats(), func(f format) bool { return f.pattern.MatchString(value) }); at >= 0 {
		p.format = formats()[at].name
		for _, id := range formats()[at].concepts {
			p.note(formats()[at].source, named(id))
		}
	} else if len(value) > 60 {
		p.format = "prose"
	} else if strings.ContainsAny(value, "0123456789") {
		p.format = "mixed"
	}
	if p.Struck {
		p.note(fromFormat, named("former"))
	}
	switch {
	case p.Level == 1:
		p.note(source{fromTag.name, fromTag.trust, markup, tipText}, named("title"))
		p.note(fromTag, named("name"))
	case p.Level > 0:
		p.note(fromTag, named("title"), named("name"))
	case p.hasRole("alert", "status"):
		p.note(fromTag, named("message"), named("status"), named("alert"))
	case p.Role == "time":
		p.note(fromTag, named("date"), named("time"), named("published"))
	case p.Role == "img":
		p.note(fromTag, named("image"))
	}
}

// isPairedWith reports whether a value and the text before it are all that some part holds.
func (c *Candidate) isPairedWith(caption string) bool {
	const slack = 12 // an icon's text, or "Edit"
	if c.Part == nil || caption == "" || strings.ContainsAny(caption, "0123456789") {
		return false
	}
	near := c.Part.neighbourhood()
	return near != nil && near.size <= c.Part.size+len(caption)+slack
}

// askedFormats are the senses that say how a value is written. The first that a purpose has counts.
var askedFormats = []string{"how many", "who", "when", "email", "phone", "price", "total", "amount", "percent", "duration", "size", "date", "url", "status", "description", "content", "title", "name", "version"}

func (p *purpose) askedFormat() string {
	for _, id := range askedFormats {
		for i, t := range p.terms {
			isContext := slices.ContainsFunc(p.demands, func(d demand) bool { return d.at == i && (d.use == useContext || d.use == useOwner) })
			if t.hasSense(id) && !isContext {
				return strings.ReplaceAll(id, " ", "-")
			}
		}
	}
	return "anything"
}

// valueLabelled tells a value from its label, and from a value with another label.
func (e *Entry) valueLabelled() {
	if e.family() != "value" {
		return
	}
	s := e.search
	for i := range e.signals {
		said := &e.signals[i]
		asked := slices.ContainsFunc(s.in(said.reading), func(h hit) bool { return h.likeness != unlike })
		switch others := len(e.unasked(said.reading)); said.channel {
		case valueText:
			e.flag(s.has(useCount) && e.counts(said.reading), "value counts what is asked for")
			e.flag(asked && others == 0, "value only repeats the purpose")
			e.flag(asked && others > 0, "value is in a text that repeats the purpose")
		case columnText:
			e.flag(!asked, "value is in another column")
			e.flag(asked && others == 0, "value's column is named in full")
			e.flag(asked && others > 0, "value's column has other words")
		case looseText:
			e.flag(asked && others == 0, "value's caption is named in full")
		case ownText:
			e.flag(!asked && (e.Prefix != "" || e.hasRole("definition", "cell") || e.isField()), "value has another label")
		default:
		}
	}
}

// counts is true of "3 rows" and "Rows (3)" when the purpose has that word.
func (e *Entry) counts(text *reading) bool {
	for i, h := range e.search.in(text) {
		for at, t := range text.terms[:min(len(text.terms), 8)] {
			if isNumber(t.spelling) && e.search.demands[i].use != useCount && h.likeness >= synonym && h.terms&(2<<at|1<<at>>1) != 0 {
				return true
			}
		}
	}
	return false
}

// valueLook weighs how a value is written against what was asked for.
func (e *Entry) valueLook() {
	if e.family() != "value" {
		return
	}
	asked, format := e.search.askedFormat(), e.format
	if e.isField() {
		format = e.shape()
	}
	e.add("value is "+format, 1)
	e.add("asked "+asked+", is "+format, 1)
	isFigure := !slices.Contains([]string{"words", "prose", "mixed", "counted", "email", "address"}, format) && !e.isField()
	switch asked {
	case "who", "status", "description", "content", "title", "name":
		e.flag(isFigure, "asked for words, is a figure")
	case "anything", "email", "url", "version":
	default:
		e.flag(!strings.ContainsAny(e.Text, "0123456789") && !e.isField(), "asked for a figure, has no digit")
		e.flag(format == "mixed" || format == "prose", "asked for a figure, is a phrase")
	}
	e.flag(e.isField() && e.Part != nil && len(e.Part.Parts) > 0, "value is a widget with text in it")
	e.flag(e.hasType("label", "wrapper"), "value is a "+e.Type)
	e.flag(e.hasRole("link", "button", "cell", "definition", "heading", "tab", "columnheader", "list", "paragraph"), "value is a "+e.Role)
	e.flag(e.Level == 1, "asked "+asked+", is the main heading")
	e.flag(e.Level > 1, "asked "+asked+", is a lesser heading")
	e.flag(e.FontSize >= 18, "asked "+asked+", is large")
	e.flag(e.Role == "link", "asked "+asked+", is a link")
	e.flag(e.isTitle, "asked "+asked+", is the title of its row")
}

// label is the page's own label for a value, if the purpose went by one.
func (e *Entry) label() string {
	for _, text := range []string{e.Column, e.Prefix, e.Label, e.Caption, e.Description, e.Name} {
		if slices.ContainsFunc(e.search.in(e.search.texts.read(text, false)), func(h hit) bool { return h.likeness != unlike }) {
			return strings.TrimRight(text, ":： ")
		}
	}
	return ""
}
