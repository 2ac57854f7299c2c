package resolve

import (
	"slices"
	"strings"
)

// A term is a phrase of the vocabulary, or a word that it does not list.
type term struct {
	words    []word
	concepts []*concept // every meaning that the phrase can have

	// The thesaurus adds these.
	spelling, stems string // of its words together
	senses          []*sense
	inPhrase        bool // its senses are those of a longer phrase
}

// termFor is a term that means a concept, whatever the page's words were.
func termFor(c *concept) term {
	id := strings.ToLower(c.id)
	return term{words: []word{{text: id, stem: id}}, concepts: []*concept{c}, spelling: " " + id, stems: " " + id, senses: c.senses}
}

func (t term) means(c *concept) bool { return slices.Contains(t.concepts, c) }

func (t term) is(id string) bool {
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return c.id == id })
}

// as returns the term's meaning of one class, or nil.
func (t term) as(wanted class) *concept {
	for _, c := range t.concepts {
		if c.Class == wanted {
			return c
		}
	}
	return nil
}

func (t term) in(classes ...class) bool {
	return slices.ContainsFunc(t.concepts, func(c *concept) bool { return slices.Contains(classes, c.Class) })
}

// substantial reports whether the term says what a thing is, rather than padding the phrase.
func (t term) substantial() bool {
	if len(t.concepts) == 0 {
		return len(t.words) > 1 || len(t.words[0].text) > 1 || isNumber(t.words[0].text)
	}
	return t.in(classTopic, classField, classAction, classQualifier, classOrdinal)
}

func (t term) String() string {
	var text strings.Builder
	for i, w := range t.words {
		if i > 0 && !startsCJK(w.text) {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
	}
	return text.String()
}

const (
	longestPhrase    = 6
	longestCJKPhrase = 14
)

// termsOf reads words as terms, taking the longest known phrase at each step.
// Identifiers run their words together, so they are cut up more boldly.
func termsOf(words []word, identifier bool) []term {
	terms := make([]term, 0, len(words))
	for len(words) > 0 {
		next := phraseAt(words)
		if next.is("beside") && !slices.ContainsFunc(terms, opensClause) {
			// Nothing is beside anything in "click Next to continue".
			next = phraseAt(words[:1])
		}
		if w := next.words[0]; w.joined && !identifier && len(next.words) == 1 && next.in(classRelation) && !startsCJK(w.text) {
			// Nor is there a preposition in "LinkedIn" or "drop-in".
			next.concepts = nil
		}
		words = words[len(next.words):]
		switch last := len(terms) - 1; {
		case len(next.concepts) > 0:
			terms = append(terms, next)
		case !startsCJK(next.words[0].text):
			terms = append(terms, compound(next.words[0], identifier)...)
		case last >= 0 && len(terms[last].concepts) == 0 && next.words[0].joined && startsCJK(terms[last].words[0].text):
			// Unlisted CJK characters in a row are taken for one word.
			terms[last].words = append(slices.Clip(terms[last].words), next.words...)
		default:
			terms = append(terms, next)
		}
	}
	combine(terms)
	return terms
}

func namesSomething(t term) bool { return !t.in(classVerb, classStop, classRole, classRelation) }

// A relation word starts a new clause only after some thing, and not in "click on" or "go to".
func opensClause(t term) bool { return namesSomething(t) || t.in(classRole, classAction) }

var (
	bareEnds    = map[string]string{"from": "start", "to": "end"}
	bareParties = map[string]string{"from": "sender", "to": "recipient"}
)

func isBareEnd(terms []term, at int) bool {
	before, after := terms[:at], terms[at+1:]
	return !slices.ContainsFunc(before, opensClause) && len(after) <= 2 && (at == 0 || before[at-1].in(classStop)) &&
		!slices.ContainsFunc(after, func(t term) bool { return !t.in(classField, classRole, classGeneric) })
}

func isNumberSign(terms []term, at int) bool {
	if at+1 < len(terms) {
		return isNumber(terms[at+1].words[0].text) || (at > 0 && terms[at+1].in(classRole) && namesSomething(terms[at-1]))
	}
	return at > 0 && namesSomething(terms[at-1]) && !terms[at-1].is("or")
}

// combine narrows a term by another in the same short text: with "card", a name is the cardholder's.
func combine(terms []term) {
	const longestText = 12
	if len(terms) > longestText {
		return
	}
	for i, t := range terms {
		// In "permit no." and "No 12" it is a number.
		if t.words[0].text == "no" && len(t.words) == 1 && isNumberSign(terms, i) {
			terms[i].concepts = []*concept{named("number")}
		}
		// In "From" and "the to date" they are no prepositions.
		if end := bareEnds[t.words[0].text]; end != "" && len(t.words) == 1 && isBareEnd(terms, i) {
			terms[i].concepts = []*concept{named(end)}
			if len(terms) == 1 {
				terms[i].concepts = append(terms[i].concepts, named(bareParties[t.words[0].text]))
			}
		}
		for _, c := range terms[i].concepts {
			for other, result := range c.With {
				if slices.ContainsFunc(terms, func(each term) bool { return each.is(other) }) {
					terms[i].concepts = []*concept{named(result)}
				}
			}
		}
	}
}

func phraseAt(words []word) term {
	longest := longestPhrase
	if startsCJK(words[0].text) {
		longest = longestCJKPhrase
	}
	found := term{words: words[:1]}
	var spelling, stems []byte
	for n, w := range words[:min(longest, len(words))] {
		spelling, stems = append(spelling, w.text...), append(stems, w.stem...)
		concepts := vocabulary().bySpelling[string(spelling)]
		if concepts == nil {
			concepts = vocabulary().byStem[string(stems)]
		}
		if concepts != nil && (n == 0 || !vocabulary().solid[string(spelling)]) {
			found = term{words: words[:n+1], concepts: concepts}
		}
	}
	return found
}

// compound cuts an unlisted word, such as "billingzip" or "Rechnungsadresse",
// where a listed one begins or ends it.
func compound(w word, identifier bool) []term {
	const shortestPart, longestWord = 3, 40
	// A part this long is no accident, whatever the rest is; "city" in "capacity" is.
	surePart := 6
	if identifier {
		surePart = 5
	}
	whole := []term{{words: []word{w}}}
	if len(w.text) < 2*shortestPart || len(w.text) > longestWord || isNumber(w.text) {
		return whole
	}
	best, bestLength := whole, 0
	for cut := 1; cut < len(w.text); cut++ {
		head, tail := w.text[:cut], w.text[cut:]
		known := [2]int{knownLength(head), knownLength(tail)}
		// English does not run words together, so "automobile" holds no "mobile".
		sure := max(known[0], known[1]) >= surePart && (identifier || len(head) > shortestPart && len(tail) > shortestPart && !isEnglish(head) && !isEnglish(tail))
		sure = sure && !slices.Contains(englishEndings, tail)
		both := min(known[0], known[1]) >= shortestPart && (identifier || len(w.text) >= 9)
		if length := known[0] + known[1]; (sure || both) && length > bestLength {
			best, bestLength = slices.Concat(partOf(head, w, identifier), partOf(tail, word{joined: true}, identifier)), length
		}
	}
	return best
}

// englishEndings are no words, so "confirmation" is not cut after the Spanish "confirma".
var englishEndings = []string{"tion", "tions", "ment", "ments", "ness", "ting", "tive", "able"}

func isEnglish(text string) bool { return vocabulary().byStem[stem(text)] != nil }

func knownLength(text string) int {
	if vocabulary().bySpelling[text] == nil {
		return 0
	}
	return len(text)
}

func partOf(text string, like word, identifier bool) []term {
	like.text, like.stem = text, stem(text)
	if concepts := vocabulary().bySpelling[text]; concepts != nil {
		return []term{{words: []word{like}, concepts: concepts}}
	}
	return compound(like, identifier)
}

// kindsIn lists the field kinds that terms name, without those that yield to
// another: "email address" is no street, and "birthday month" no whole date.
func kindsIn(terms []term) []*concept {
	var kinds []*concept
	for _, t := range terms {
		for _, c := range t.concepts {
			if c.Class == classField && !slices.Contains(kinds, c) {
				kinds = append(kinds, c)
			}
		}
	}
	if len(kinds) < 2 {
		return kinds
	}
	// "MM/YY" and "day, month, year" ask for a whole date.
	if slices.Contains(kinds, named("month")) && (slices.Contains(kinds, named("year")) || slices.Contains(kinds, named("day"))) {
		return []*concept{named("date")}
	}
	all := slices.Clone(kinds)
	return slices.DeleteFunc(kinds, func(c *concept) bool { return slices.ContainsFunc(all, c.yieldsTo) })
}
