package resolve

import (
	"slices"
	"strings"

	"bobby/backend/wire"
)

// scan is the argument of the page script's collect.
type scan struct {
	Want       Want        `json:"want"`
	Hints      wire.Target `json:"hints"`
	Words      [][]string  `json:"words,omitempty"`
	Literal    []string    `json:"literal,omitempty"`
	Exact      string      `json:"exact,omitempty"`
	ExactRoles []string    `json:"exactRoles,omitempty"`
	Attribute  string      `json:"attribute,omitempty"`
}

// Scan returns what the page needs to gather a query's candidates, ready to be
// sent as JSON. It lists each way to spell the purpose's words, so that a page
// with thousands of controls can leave out those that mention none.
func Scan(q Query) any {
	s := scan{Want: q.Want, Hints: q.Hints, Attribute: q.Attribute, Exact: q.ExactName(), ExactRoles: exactRoles[q.Want]}
	demands := understand(q, q.Purpose, nil).demands
	if q.Want != WantValue {
		demands = append(demands, understand(q, q.Name, nil).demands...)
	}
	for _, d := range demands {
		if d.use == useRole || d.use == useOrdinal || d.use == useTask {
			continue
		}
		spellings := d.spellings()
		s.Words = append(s.Words, spellings)
		if d.use.isLiteral() && d.meaning() == "" && (s.Literal == nil || isNumber(d.words[len(d.words)-1].text)) {
			s.Literal = spellings
		}
	}
	return s
}

// spellings are fragments of folded text, in which a space stands for any separator or none.
func (t term) spellings() []string {
	roots := make([]string, len(t.words))
	for i, w := range t.words {
		roots[i] = w.text
	}
	if last := t.words[len(t.words)-1]; len(t.words) == 1 || !isNumber(last.text) {
		roots[len(roots)-1] = rootOf(last)
	}
	spellings := []string{strings.Join(roots, " ")}
	for _, c := range keep(t.concepts, (*concept).hasSynonyms) {
		spellings = slices.Concat(spellings, c.spellings, c.Landmarks, strings.Split(c.Symbols, ""))
		for _, id := range c.Accepts {
			spellings = append(spellings, named(id).spellings...)
		}
	}
	for _, s := range t.senses {
		spellings = append(spellings, s.phrases...)
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}
