package resolve

import (
	"fmt"
	"slices"
	"strings"
)

// A sense is one line of thesaurus.txt: the ways in which interfaces say one thing.
type sense struct {
	id       string // its first phrase
	phrases  []string
	isDeed   bool
	related  []*sense // what will do in its place
	opposite []*sense
}

type thesaurus struct {
	senses     map[string]*sense
	bySpelling map[string][]*sense
	byStem     map[string][]*sense
}

const longestSense = 4 // in terms

// parseThesaurus reads the format that the head of thesaurus.txt describes.
func parseThesaurus(text string) (*thesaurus, error) {
	t := &thesaurus{senses: map[string]*sense{}, bySpelling: map[string][]*sense{}, byStem: map[string][]*sense{}}
	related, opposite, section := map[*sense]string{}, map[*sense]string{}, ""
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if line[0] == '[' {
			section = line
			continue
		}
		line, against, _ := strings.Cut(line, " ! ")
		line, near, _ := strings.Cut(line, " > ")
		s := &sense{phrases: listed(line), isDeed: section == "[deeds]"}
		if s.id = s.phrases[0]; t.senses[s.id] != nil {
			return nil, fmt.Errorf("two lines begin with %q", s.id)
		}
		t.add(s)
		related[s], opposite[s] = near, against
	}
	for s := range related {
		for _, id := range slices.Concat(listed(related[s]), listed(opposite[s])) {
			if t.senses[id] == nil {
				return nil, fmt.Errorf("%q refers to %q, which begins no line", s.id, id)
			}
		}
		for _, id := range listed(related[s]) {
			s.related = append(s.related, t.senses[id])
		}
		for _, id := range listed(opposite[s]) {
			s.opposite, t.senses[id].opposite = append(s.opposite, t.senses[id]), append(t.senses[id].opposite, s)
		}
	}
	return t, nil
}

func listed(phrases string) []string {
	if phrases == "" {
		return nil
	}
	return strings.Split(phrases, ", ")
}

func (t *thesaurus) add(s *sense) {
	t.senses[s.id] = s
	for _, phrase := range s.phrases {
		words := split(phrase)
		addTo(t.bySpelling, spell(words), s)
		// "Settings" and "closed" mean something else than "set" and "close".
		if last := words[len(words)-1].text; !isInflected(last) {
			addTo(t.byStem, spellStems(words), s)
		}
	}
}

func isInflected(text string) bool {
	return slices.ContainsFunc([]string{"ing", "ings", "ed", "er", "ers", "ion", "ions"}, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

func (t *thesaurus) lookUp(spelling, stems string) []*sense {
	if found := t.bySpelling[spelling]; found != nil {
		return found
	}
	if found := t.bySpelling[strings.TrimSuffix(spelling, "s")]; found != nil {
		return found
	}
	if strings.HasSuffix(spelling, "er") {
		return nil // a photographer is no photograph
	}
	return t.byStem[stems]
}

// annotate gives each term the senses of the longest phrase that it is in. Articles inside a phrase do not count.
func (t *thesaurus) annotate(terms []term) {
	for i := range terms {
		terms[i].spelling, terms[i].stems = spell(terms[i].words), spellStems(terms[i].words)
	}
	for at := 0; at < len(terms); {
		length, senses := t.phraseAt(terms[at:])
		if senses == nil {
			for _, c := range terms[at].concepts {
				senses = append(senses, c.senses...)
			}
		}
		for i := range terms[at : at+length] {
			terms[at+i].senses, terms[at+i].inPhrase = senses, length > 1
		}
		at += length
	}
}

func (t *thesaurus) phraseAt(terms []term) (length int, senses []*sense) {
	length = 1
	spelling, stems, taken := "", "", 0
	for i, each := range terms {
		if i > 0 && each.spelling == "s" {
			break
		} else if i > 0 && each.is("article") {
			continue
		}
		spelling, stems = spelling+each.spelling, stems+each.stems
		if found := t.lookUp(spelling, stems); found != nil {
			length, senses = i+1, found
		}
		if taken++; taken == longestSense {
			break
		}
	}
	return length, senses
}

func (t term) hasSense(id string) bool {
	return slices.ContainsFunc(t.senses, func(s *sense) bool { return s.id == id })
}

// isDeed reports whether the term, as it is written, could be an order: "Delete", and not "Deleted" or "Orders".
func (t term) isDeed() bool {
	first := t.words[0].text
	bare := first == t.words[0].stem || !strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ed") && !strings.HasSuffix(first, "ing") && !strings.HasSuffix(first, "ion")
	return bare && (t.in(classAction) || slices.ContainsFunc(t.senses, func(s *sense) bool { return s.isDeed }))
}

// meaning names the term in a feature, if the vocabulary lists it.
func (t term) meaning() string {
	if len(t.senses) > 0 {
		return strings.ReplaceAll(t.senses[0].id, " ", "-")
	}
	if len(t.concepts) > 0 {
		return t.concepts[0].id
	}
	return ""
}
