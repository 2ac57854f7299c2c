package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

// Labelled questions are too few to teach what a page's structure alone settles, such
// as that "Edit in the row for Ada" is the Edit in Ada's row. These are made from templates
// and used for fitting only, never for a figure.

const perView = 6 // questions of each sort

var (
	byName = map[string][]string{
		"link":     {"%s", "Open %s", "Go to %s", "the %s link", "Click %s", "Open the %s page"},
		"tab":      {"%s", "Open the %s tab", "Switch to %s"},
		"button":   {"%s", "Click %s", "the %s button", "Press %s"},
		"menuitem": {"%s", "Click %s", "%s in the menu"},
		"textbox":  {"%s", "Enter the %s", "the %s field", "Set the %s", "Change the %s"},
		"combobox": {"%s", "Choose the %s", "the %s dropdown", "Set the %s"},
		"checkbox": {"Tick %s", "the %s checkbox", "Turn on %s", "Turn off %s"},
	}
	byRow     = []string{"%s in the row for %s", "%s %s", "%s next to %s", "%s for %s", "Click %s in the %s row", "%s on %s"}
	tickByRow = []string{"Select %[2]s", "Tick the %[2]s row", "the checkbox for %[2]s", "Select the %[2]s row"}
	byOrdinal = []string{"the %[2]s %[1]s", "%[1]s in the %[2]s row"}
	byTitle   = []string{"Open %s", "View %s", "%s in the list"}
	byColumn  = []string{"the %s of %s", "%[2]s's %[1]s", "the %s in the row for %s", "%s for %s"}
	ordinals  = []string{"first", "second", "third", "fourth", "fifth"}
	isLabel   = regexp.MustCompile(`^\p{L}[\p{L} -]{2,28}$`).MatchString
	isRowName = regexp.MustCompile(`^[\p{L}#][\p{L}\d .#-]{3,32}$`).MatchString
)

type deriver struct {
	*rand.Rand
	// The names, rows and columns of all applications. One that a page lacks makes a question without an answer.
	names, rows, columns []string
}

func derive(sets []*corpus.Set) []*example {
	d := &deriver{Rand: rand.New(rand.NewPCG(2, 2))}
	type page struct {
		set *corpus.Set
		corpus.Question
	}
	var pages []page
	for _, set := range sets {
		for _, q := range set.Questions {
			seen := slices.ContainsFunc(pages, func(p page) bool { return p.set == set && p.Page == q.Page && p.Query.Want == q.Query.Want })
			if !set.IsApplication || q.IsStep || seen {
				continue
			}
			pages = append(pages, page{set, q})
			for _, c := range set.Views[q.View].Candidates {
				d.names, d.rows, d.columns = append(d.names, nameOf(c)), append(d.rows, c.Row()...), append(d.columns, c.Column)
			}
		}
	}
	d.names, d.rows, d.columns = distinct(d.names, isLabel), distinct(d.rows, isRowName), distinct(d.columns, isLabel)
	var examples []*example
	for _, p := range pages {
		for _, q := range d.questionsOn(p.set.Views[p.View], p.Query.Want) {
			q.View, q.Query.Want, q.Absent = p.View, p.Query.Want, q.Right == nil
			examples = append(examples, &example{Question: &q, set: p.set, weight: derivedWeight})
		}
	}
	return examples
}

func distinct(texts []string, fits func(string) bool) []string {
	slices.Sort(texts)
	return slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return !fits(text) })
}

func nameOf(c resolve.Candidate) string {
	return strings.Trim(cmp.Or(strings.TrimFunc(c.Name, func(r rune) bool { return r >= 0xe000 }), c.Label, c.Description), " :*")
}

func (d *deriver) pick(from []string) string { return from[d.IntN(len(from))] }

func (d *deriver) questionsOn(view corpus.View, want resolve.Want) []corpus.Question {
	shown := slices.DeleteFunc(slices.Clone(view.Candidates), func(c resolve.Candidate) bool { return c.BehindModal || c.Hidden == resolve.UntilOpened })
	var text strings.Builder
	for _, c := range view.Candidates {
		fmt.Fprint(&text, c.Name, " ", c.Label, " ", c.Description, " ", c.Text, " ", c.Column, " ", c.Row(), " ")
	}
	onPage := strings.ToLower(text.String())
	foreign := func(from []string) string {
		for {
			pick := d.pick(from)
			if !slices.ContainsFunc(strings.Fields(strings.ToLower(pick)), func(word string) bool { return strings.Contains(onPage, word[:min(len(word), 4)]) }) {
				return pick
			}
		}
	}
	sorts := map[string][]corpus.Question{}
	add := func(sort, purpose string, right ...int) {
		sorts[sort] = append(sorts[sort], corpus.Question{Query: resolve.Query{Purpose: purpose}, Right: right})
	}
	for _, c := range shown {
		if want == resolve.WantValue {
			d.aboutValue(c, shown, foreign, add)
		} else {
			d.aboutControl(c, shown, foreign, add)
		}
	}
	var questions []corpus.Question
	for _, sort := range []string{"name", "row", "ordinal", "title", "absent", "absent row"} {
		some := sorts[sort]
		d.Shuffle(len(some), func(a, b int) { some[a], some[b] = some[b], some[a] })
		questions = append(questions, some[:min(len(some), perView/(1+strings.Count(sort, "absent")))]...)
	}
	return questions
}

type (
	adder     func(sort, purpose string, right ...int)
	foreigner func(from []string) string
)

// rowName is a line that only this one of the twins has in its row.
func rowName(c resolve.Candidate, twins []resolve.Candidate) string {
	for _, line := range c.Row() {
		inOthers := slices.ContainsFunc(twins, func(other resolve.Candidate) bool {
			return other.Ref != c.Ref && strings.Contains(strings.Join(other.Row(), " ")+other.Text, line)
		})
		if isRowName(line) && !inOthers {
			return line
		}
	}
	return ""
}

func (d *deriver) aboutControl(c resolve.Candidate, shown []resolve.Candidate, foreign foreigner, add adder) {
	name := nameOf(c)
	twins := slices.DeleteFunc(slices.Clone(shown), func(other resolve.Candidate) bool { return !strings.EqualFold(nameOf(other), name) })
	row, at := rowName(c, twins), slices.IndexFunc(twins, func(twin resolve.Candidate) bool { return twin.Ref == c.Ref })
	switch {
	case c.Role == "checkbox" && c.Part != nil && row != "" && (len(twins) > 1 || strings.Contains(name, row)):
		add("row", fmt.Sprintf(d.pick(tickByRow), name, row), c.Ref)
		add("absent row", fmt.Sprintf(d.pick(tickByRow), name, foreign(d.rows)))
	case !isLabel(name) || byName[c.Role] == nil:
	case len(twins) == 1 && c.Role == "link" && len(c.Row()) > 1:
		add("title", fmt.Sprintf(d.pick(byTitle), name), c.Ref)
	case len(twins) == 1:
		if c.Type != "" && c.Role != "checkbox" {
			name = strings.ToLower(name)
		}
		add("name", fmt.Sprintf(d.pick(byName[c.Role]), name), c.Ref)
		add("absent", fmt.Sprintf(d.pick(byName[c.Role]), foreign(d.names)))
	case row != "":
		add("row", fmt.Sprintf(d.pick(byRow), name, row), c.Ref)
		add("absent row", fmt.Sprintf(d.pick(byRow), name, foreign(d.rows)))
		if at < len(ordinals) && len(twins) > 2 {
			add("ordinal", fmt.Sprintf(d.pick(byOrdinal), name, ordinals[at]), c.Ref)
		}
	}
}

func (d *deriver) aboutValue(c resolve.Candidate, shown []resolve.Candidate, foreign foreigner, add adder) {
	var right []int
	var column []resolve.Candidate
	label := strings.Trim(cmp.Or(c.Prefix, c.Label), " :")
	if c.Role == "definition" {
		label = strings.Trim(c.Caption, " :")
	}
	for _, other := range shown {
		if other.Value(other.Text) == c.Value(c.Text) {
			right = append(right, other.Ref)
		} else if other.Column == c.Column && other.Role == c.Role {
			column = append(column, other)
		}
	}
	switch row := rowName(c, column); {
	case c.Text == "" || c.Type == "label":
	case isLabel(c.Column) && row != "" && c.Role == "cell":
		add("row", fmt.Sprintf(d.pick(byColumn), strings.ToLower(c.Column), row), right...)
		add("absent row", fmt.Sprintf(d.pick(byColumn), strings.ToLower(c.Column), foreign(d.rows)))
		add("absent", fmt.Sprintf(d.pick(byColumn), strings.ToLower(foreign(d.columns)), row))
	case isLabel(label) && c.Column == "" && label != c.Text:
		add("name", "the "+strings.ToLower(label), right...)
		add("absent", "the "+strings.ToLower(foreign(d.columns)))
	}
}
