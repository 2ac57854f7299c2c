package widget

import (
	"regexp"
	"slices"
	"strings"
)

// choice is what a list was asked for, and what was learned while it was operated.
type choice struct {
	chosen []option
	// others are the options and chips that must not stay chosen.
	others []option
	before Reading
	// changed means that something was pressed. marked means that the open list then marked exactly the chosen.
	changed, marked bool
	// adds means that what was chosen before stays.
	adds bool
}

// A count stands in for chips that do not fit: "+ 2", "3 selected".
var countOfChips = regexp.MustCompile(`^\+ ?\d|^\(?\+?\d+ \pL|\(\d+\)$`)

// isTaken reports whether a closed list holds the choice, by the best evidence that it gives.
func (c choice) isTaken(r Reading) bool {
	isChosen := func(o option) bool {
		return slices.ContainsFunc(c.chosen, func(own option) bool { return own.Value == o.Value || own.goesBy(o.Label) })
	}
	if r.Held != nil {
		own := len(slices.DeleteFunc(slices.Clone(r.Held), func(o option) bool { return !isChosen(o) }))
		return own == len(c.chosen) && (c.adds || own == len(r.Held))
	}
	if r.Stored != nil && slices.ContainsFunc(c.chosen, func(o option) bool {
		return !strings.Contains(essence(*r.Stored), essence(o.Value)) && !strings.Contains(essence(*r.Stored), essence(o.Label))
	}) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(c.others), func(o option) bool { return c.adds || isChosen(o) })
	stored := func(o option) bool {
		return o.Value != o.Label && o.Value != "" && o.Value != "0" && slices.Contains(r.Tokens, o.Value)
	}
	if len(c.chosen) > 0 && !slices.ContainsFunc(c.chosen, func(o option) bool { return !stored(o) }) {
		return !slices.ContainsFunc(others, stored)
	}
	if len(c.chosen) == 0 && len(others) == 0 {
		// With no options to go by, what it shows may be a prompt or a choice.
		return len(r.Items) == 0 || !slices.Equal(r.Items, c.before.Items)
	}
	if c.marked && slices.ContainsFunc(r.Items, countOfChips.MatchString) {
		return true
	}
	return showsExactly(r.Items, labelsOf(c.chosen), labelsOf(others), !c.changed || !slices.Equal(r.Items, c.before.Items))
}

// showsExactly reports whether a closed combobox shows the chosen labels and no
// other option's. One that dresses a label up, as in "Size: Large", or shortens
// it, counts only if what it shows is known to be current.
func showsExactly(pieces, chosen, offered []string, current bool) bool {
	var shown []string
	for _, piece := range pieces {
		shown = append(shown, folded(piece))
		if !slices.ContainsFunc(offered, func(label string) bool { return folded(label) == folded(piece) }) {
			shown = append(shown, strings.Split(folded(piece), ", ")...)
		}
	}
	for _, label := range offered {
		if label != "" && !slices.Contains(chosen, label) && slices.Contains(shown, folded(label)) &&
			!slices.ContainsFunc(chosen, func(own string) bool {
				return holdsWords(folded(own), folded(label)) && slices.Contains(shown, folded(own))
			}) {
			return false
		}
	}
	return !slices.ContainsFunc(chosen, func(label string) bool {
		label = folded(label)
		resembles := func(piece string) bool { return holdsWords(piece, label) || holdsWords(label, piece) }
		return !slices.Contains(shown, label) && (!current || !slices.ContainsFunc(shown, resembles))
	})
}

// holdsWords reports whether part's words stand together in text.
func holdsWords(text, part string) bool {
	spaced := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(s, func(r rune) bool { return essence(string(r)) == "" }), " ") + " "
	}
	return essence(part) != "" && strings.Contains(spaced(text), spaced(part))
}
