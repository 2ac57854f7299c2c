package resolve

import "slices"

// runsOnPage finds the words of the purpose that some text of the page has in the same order.
// A run that begins with a capital, as "Sales by shop", or that is all a row is called, is quoted as a name.
func (p *purpose) runsOnPage(start int, texts []*Part) []span {
	var runs []span
	for from := start; from < len(p.terms); from++ {
		if p.terms[from].in(classStop, classRelation) && !p.isLiteral(from) {
			continue
		}
		to, isWhole := from+1, false
		for _, text := range texts {
			length := sharedLength(p.terms[from:], text.reading.terms)
			to = max(to, from+length)
			isWhole = isWhole || length == len(text.reading.terms) && length > 0 && from+length == to && isRowName(text, p.terms[from:to])
		}
		for to > from+1 && p.terms[to-1].in(classStop, classRelation) {
			to--
		}
		if isWhole || p.isLiteral(from) && to > from+1 && !p.terms[from].in(classField) {
			for at := from; at < to; at++ {
				p.terms[at].words[0].quoted = true
			}
		}
		// A name that the page lacks still has its capitals.
		for p.isLiteral(from) && to < len(p.terms) && p.isLiteral(to) {
			to++
		}
		runs, from = append(runs, span{from, to}), to-1
	}
	return runs
}

// isRowName is true of a row's text in lower case, or with words that no interface uses: "stale", "corvin".
func isRowName(text *Part, terms []term) bool {
	isOdd := !terms[0].words[0].capital && !text.reading.terms[0].words[0].capital && !terms[0].isDeed() || slices.ContainsFunc(terms, func(t term) bool { return t.meaning() == "" })
	item := text.item()
	return isOdd && item != nil && item.isRepeated() && (item.Role == "row" || len(item.parent.Parts) > 2) && item.up(func(a *Part) bool { return a.Tag == "form" && item.Role != "row" }) == nil
}

// quoteColumn takes the "area" of "the area of Fuse" for a name, where a column is called so. Elsewhere it is a part of the page.
func (p *purpose) quoteColumn(start int, candidates []*profile) {
	at := start + slices.IndexFunc(p.terms[start:], func(t term) bool { return !t.is("article") })
	if at < start || !p.terms[at].is("section") && !p.terms[at].is("row") || !p.wantsField() && p.Want != WantValue {
		return
	}
	if slices.ContainsFunc(candidates, func(c *profile) bool { return fold(c.Column) == p.terms[at].spelling }) {
		p.terms[at].words[0].quoted = true
	}
}

// sharedLength is how many of the first wanted terms a text has in a row.
func sharedLength(wanted, text []term) int {
	longest := 0
	for at := range text {
		length := 0
		for length < len(wanted) && at+length < len(text) && text[at+length].spelling == wanted[length].spelling {
			length++
		}
		longest = max(longest, length)
	}
	return longest
}

// shareWeight makes a name of three words count as much as one of one.
func (p *purpose) shareWeight(runs []span) {
	for _, run := range runs {
		isIn := func(d demand) bool { return run.from <= d.at && d.at < run.to && d.use.isStrong() }
		for i, d := range p.demands {
			if isIn(d) {
				p.demands[i].sharers = len(keep(p.demands, isIn)) - 1
			}
		}
	}
	// So does a deed such as "stop following".
	for i, d := range p.demands {
		if d.inPhrase && d.sharers == 0 {
			p.demands[i].sharers = len(keep(p.demands, func(other demand) bool { return other.inPhrase && slices.Equal(other.senses, d.senses) })) - 1
		}
	}
}
