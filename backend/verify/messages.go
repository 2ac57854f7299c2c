package verify

import (
	"cmp"
	"regexp"
	"slices"
)

// tone is what a message says of the submit. Later ones speak more plainly against it.
type tone int

const (
	neutral tone = iota
	pleased
	// demanding asks for other input, as a form's hints do too.
	demanding
	// alarmed looks like an error, in words that bobby does not know.
	alarmed
	// troubled reports a fault, or both good and bad news. Anything may have been stored.
	troubled
	refusing
)

var clauseEnd = regexp.MustCompile(`[.,;:!?。，！\n]| but | and `)

func toneOfWords(text string) tone {
	text = harmlessWords.without(text)
	if troubleWords.in(text) {
		return troubled
	}
	var good, bad, demands bool
	for _, clause := range clauseEnd.Split(text, -1) {
		done := successWords.in(clause)
		switch {
		case refusalWords.in(clause), done && negationWords.in(clause):
			bad = true
		case demandWords.in(clause):
			demands = true
		case done:
			good = true
		}
	}
	switch {
	case bad && good:
		return troubled
	case bad:
		return refusing
	case good:
		return pleased
	case demands:
		return demanding
	case errorWords.in(text):
		return alarmed
	default:
		return neutral
	}
}

// IsNotice reports whether the line is marked up as a message to the visitor.
func (m Message) IsNotice() bool {
	return noticeMarkup.in(m.Markup) || errorMarkup.in(m.Markup) || successMarkup.in(m.Markup)
}

// remark is a message with what it means.
type remark struct {
	Message
	tone tone
	// styled means that it is dressed as an error, and notice, as any message to the visitor.
	styled, notice bool
}

func (j *judge) readMessages() (remarks []remark) {
	for _, m := range j.Messages {
		text := m.Text
		// After a press on Decline, "declined" is good news.
		if refusingDeedWords.in(j.Control) {
			text = refusingDeedWords.without(text)
		}
		r := remark{Message: m, tone: toneOfWords(text), styled: errorMarkup.in(m.Markup) || m.Red && m.InForm}
		r.notice = r.styled || m.IsNotice()
		switch {
		case !r.styled && successMarkup.in(m.Markup) && r.tone < troubled:
			r.tone = pleased
		case !r.styled && successMarkup.in(m.Markup):
			r.tone = troubled
		case r.tone == neutral && (r.styled || m.Red && r.notice):
			r.tone = alarmed
		case r.tone == pleased && r.styled && m.InForm:
			r.tone = alarmed
		}
		// A repeated line that is no notice is part of the page.
		if r.tone != neutral && (!m.Repeated || r.notice) {
			remarks = append(remarks, r)
		}
	}
	return remarks
}

// praise is when the page last said that all went well, if it has not taken that back, or 0.
func (j *judge) praise() (at Millis) {
	for _, r := range j.remarks {
		if r.tone == pleased && r.Gone == 0 && (r.notice || !r.InForm || j.page.Arrived == 0) {
			at = max(at, r.At)
		}
	}
	return at
}

// weight is how much a sign against the submit counts.
type weight int

const (
	nothing weight = iota
	// slight may be about something else. It keeps a submit from completing only if nothing confirms that.
	slight
	// serious is about the submit, but does not show that nothing was stored.
	serious
	// decisive shows that the submit was turned down.
	decisive
)

// objection is what the page holds against the submit.
type objection struct {
	weight weight
	at     Millis
	// quotes are the page's words, the weightiest first. With none, it is the marks.
	quotes []string
}

func (j *judge) readObjection() objection {
	const mostQuotes = 3
	o := objection{weight: j.weighMarks(), at: j.since(func(l Look) bool { return l.Marks != "" })}
	if o.weight == nothing {
		o.at = 0
	}
	against := where(j.remarks, func(r remark) bool { return j.weigh(r) > nothing })
	slices.SortStableFunc(against, func(a, b remark) int { return cmp.Or(int(j.weigh(b)-j.weigh(a)), int(b.tone-a.tone)) })
	for _, r := range against[:min(len(against), mostQuotes)] {
		o.weight, o.at, o.quotes = max(o.weight, j.weigh(r)), max(o.at, r.At), append(o.quotes, r.Text)
	}
	// A page that speaks of a fault does not know what became of the submit.
	if slices.ContainsFunc(against, func(r remark) bool { return r.tone == troubled && !r.Repeated }) {
		o.weight = min(o.weight, serious)
	}
	return o
}

func (j *judge) weighMarks() weight {
	switch marks := j.page.Marks; {
	case marks == "", marks == OldMarks && j.own != nil:
		return nothing
	case j.page.Form == Kept, j.page.Form == "" && j.own == nil && !j.page.Moved && marks != OldMarks:
		return decisive
	default:
		// Forms often flag their fields as they reset.
		return slight
	}
}

func (j *judge) weigh(r remark) weight {
	sameDocument, form := j.page.Arrived == 0, j.page.Form
	switch {
	// What was said before the answer came, and has gone since, was not about it.
	case r.tone == pleased, r.Gone != 0 && r.At < lastAnswer(j.own)-j.Reaction:
		return nothing
	case r.Repeated && form == "", r.Repeated && !r.styled && r.tone != refusing:
		return nothing
	case r.Repeated && (j.own != nil || form != Kept || !r.InForm):
		return slight
	case r.tone == troubled && (r.notice || form != ""):
		return serious
	case r.tone == refusing && (form != "" || j.page.SignIn):
		return decisive
	case r.tone == refusing && r.notice:
		return serious
	case r.tone >= troubled:
		return slight
	case form == "" && !r.styled, !r.notice && !sameDocument && r.tone == alarmed:
		return nothing
	case form == "", form == Emptied && (sameDocument || !r.notice):
		return slight
	// What only looks like an error is a rejection where rejections are shown: in a form that was not sent, or was sent back.
	case r.tone == alarmed && j.own != nil && (sameDocument || !r.InForm && j.own[0].LedTo != ""):
		return serious
	case !r.notice && j.own != nil && !r.InForm:
		return slight
	default:
		return decisive
	}
}
