package resolve

import "slices"

// readOpener reads a purpose that opens with a phrase such as "go ahead with" or
// "look at", which says that a control is to be used and not which one.
func (p *purpose) readOpener(words []word) {
	for n := min(longestPhrase, len(words)-1); n >= 1 && n >= len(p.mentioned[0].words); n-- {
		at := slices.IndexFunc(vocabulary().fillers[spell(words[:n])], func(c *concept) bool { return slices.Contains(c.Wants, p.Want) })
		if at < 0 {
			continue
		}
		p.opener = vocabulary().fillers[spell(words[:n])][at]
		if n > len(p.mentioned[0].words) {
			p.mentioned = append([]term{{words: words[:n], concepts: p.mentioned[0].concepts}}, termsOf(words[n:], false)...)
		}
		if p.handsOver() {
			p.readNounsAsDeeds()
		}
		return
	}
}

// handsOver reports whether the purpose opens by asking that something be sent or done.
func (p *purpose) handsOver() bool {
	return p.opener == named("carryOut") || p.opener == named("handIn")
}

// readNounsAsDeeds lets "confirm the reservation" find "Book".
func (p *purpose) readNounsAsDeeds() {
	for i, t := range p.mentioned {
		for _, c := range t.concepts {
			if c.DoneBy != "" {
				p.mentioned[i].concepts = append(slices.Clip(t.concepts), named(c.DoneBy))
			}
		}
	}
}

// isOpening reports whether the term is the purpose's opener.
func (p *purpose) isOpening(t term) bool {
	return p.opener != nil && &t.words[0] == &p.mentioned[0].words[0]
}

// answersTo reports whether the control is of the sort that an opener speaks of.
func (c *Candidate) answersTo(opener *concept) bool {
	return c.hasRole(opener.Roles...) && (c.Submits || opener != named("handIn"))
}

// readDeedsAsNouns reads the "book" of "book title" as a thing, since a value does nothing.
func (p *purpose) readDeedsAsNouns() {
	for i, t := range p.mentioned {
		if t.in(classAction) && t.is("thing") {
			p.mentioned[i].concepts = []*concept{named("thing")}
		}
	}
}
