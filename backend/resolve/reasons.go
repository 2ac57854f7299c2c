package resolve

import (
	"fmt"
	"slices"
	"strings"
)

// reasons say where a candidate has the purpose's words. Only words that the page
// has too are repeated, since a purpose may hold a value.
func (e *Entry) reasons() []string {
	var order []mention
	words, missing := map[mention][]string{}, 0
	for i, d := range e.search.demands {
		where := e.mentions[i]
		switch {
		case !d.use.isStrong():
		case where.isMissing():
			missing++
		default:
			if where.isOwn() && where != inTip && where != inIcon {
				where = inName
			}
			if !slices.Contains(order, where) {
				order = append(order, where)
			}
			words[where] = append(words[where], d.String())
		}
	}
	var reasons []string
	for _, where := range order {
		reasons = append(reasons, fmt.Sprintf("%s: %s", where, strings.Join(words[where], " ")))
	}
	switch {
	case e.Hidden == UntilOpened:
		reasons = append(reasons, "it is in a closed menu or tab")
	case e.Veto != "":
		reasons = append(reasons, e.Veto)
	case missing > 0:
		reasons = append(reasons, fmt.Sprintf("lacks %d of the words", missing))
	}
	return reasons
}

// Trace shows how each term was parsed and where the candidate says it. It repeats the purpose, so it is for the trainer alone.
func (e *Entry) Trace() string {
	var terms []string
	for i, d := range e.search.demands {
		terms = append(terms, fmt.Sprintf("%s/%s=%s", d, d.use, e.mentions[i]))
	}
	return strings.TrimSpace(strings.Join(terms, " ") + " " + e.Veto)
}
