// Package likeness finds a control again on a page that has changed.
//
// It compares many weak properties at once, and chooses only a control that
// something identifies: its name, a mark in its markup, or its meaning. Looks and
// place alone never do, since a stranger may stand where the control stood. It does no I/O.
package likeness

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"bobby/backend/wire"
)

// Control describes a control, and never what was typed into it.
type Control struct {
	Target wire.Target `json:"target"`
	// Kind is press, text, password, choice, tick or file.
	Kind string `json:"kind"`
	Role string `json:"role,omitempty"`
	// Name is what a person would call it: its accessible name, or else its caption or text.
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty"` // an input's type, or the tag
	// Marks are what scripts and servers know it by, such as name=email.
	Marks   []string `json:"marks,omitempty"`
	Href    string   `json:"href,omitempty"`
	Icon    string   `json:"icon,omitempty"`
	Classes string   `json:"classes,omitempty"`
	Submits bool     `json:"submits,omitempty"`
	// Sensitive marks a password, one-time code or card field.
	Sensitive bool `json:"sensitive,omitempty"`

	// Form is its form's id or action, or "form" for one that has neither.
	Form    string `json:"form,omitempty"`
	Section string `json:"section,omitempty"` // its group's name, or the heading over it
	// Row is the text of its row or card. A kept control has only the line that names the row.
	Row []string `json:"row,omitempty"`
	At  [2]int   `json:"at,omitzero"` // its middle, in CSS pixels from the top of the page
	// Twins is how many other controls have its role and name.
	Twins int `json:"twins,omitempty"`

	// Apart lists the properties in which a kept control differed from all its twins.
	Apart []string `json:"apart,omitempty"`
	// Mates and Others are digests of names: of the nearest controls in its form, and on its page.
	Mates  string `json:"mates,omitempty"`
	Others string `json:"others,omitempty"`
	// TwinRows are digests of the lines that named its twins' rows. RowlessTwin means that one had no such line.
	TwinRows    string `json:"twinRows,omitempty"`
	RowlessTwin bool   `json:"rowlessTwin,omitempty"`
}

// Seen is a control on a live page.
type Seen struct {
	Control
	Ref        int       `json:"ref"`
	MateNames  []string  `json:"mateNames"`
	OtherNames []string  `json:"otherNames"`
	Namesakes  []Control `json:"namesakes"`
}

// Keep is what may be stored of a control that served a purpose. No text that
// isPrivate reports is in it. It fails if the control's own name is such a text.
func (s Seen) Keep(purpose string, isPrivate func(string) bool) (Control, bool) {
	kept := s.Control
	if slices.ContainsFunc(slices.Concat([]string{s.Name, s.Target.AccessibleName, s.Target.CSS}, s.Target.FramePath, s.Target.ShadowPath), isPrivate) {
		return Control{}, false
	}
	for _, text := range []*string{&kept.Href, &kept.Icon, &kept.Classes, &kept.Form, &kept.Section} {
		if isPrivate(*text) {
			*text = ""
		}
	}
	public := func(texts []string) []string { return slices.DeleteFunc(slices.Clone(texts), isPrivate) }
	kept.Marks, kept.Row = public(s.Marks), s.rowName(purpose, public(s.Row))
	kept.Mates, kept.Others = digests(public(s.MateNames)), digests(public(s.OtherNames))
	var twinRows []string
	for _, twin := range s.Namesakes {
		name := nameOfRow(slices.DeleteFunc(public(twin.Row), func(line string) bool { return slices.Contains(s.Row, line) }))
		twinRows, kept.RowlessTwin = append(twinRows, name...), kept.RowlessTwin || name == nil
	}
	kept.TwinRows = digests(twinRows)
	for _, property := range identifying {
		shared := func(twin Control) bool { return property.agrees(kept, twin) }
		if s.Twins > 0 && property.agrees(kept, s.Control) && !slices.ContainsFunc(s.Namesakes, shared) {
			kept.Apart = append(kept.Apart, property.name)
		}
	}
	return kept, true
}

// rowName is the line that says which row was meant. A lone control's row counts only if the purpose names it.
func (s Seen) rowName(purpose string, lines []string) []string {
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return slices.ContainsFunc(s.Namesakes, func(twin Control) bool { return slices.Contains(twin.Row, line) })
	})
	asked := slices.DeleteFunc(wordsOf(purpose), func(word string) bool {
		return slices.Contains(wordsOf(s.Name), word) || len(word) <= 3 && !hasDigit(word)
	})
	best, most := -1, 0.0
	for i, line := range lines {
		if share := overlap(asked, wordsOf(line)); share > most {
			best, most = i, share
		}
	}
	if best < 0 && (s.Twins > 0 || purpose == "" && s.Kind == kindPress) {
		return nameOfRow(lines)
	}
	if best < 0 {
		return nil
	}
	return lines[best : best+1]
}

// nameOfRow is the first line, if any, but for a short number, which may be only the row's position.
func nameOfRow(lines []string) []string {
	at := slices.IndexFunc(lines, func(line string) bool { return len(line) > 3 || strings.ContainsFunc(line, unicode.IsLetter) })
	if at < 0 {
		return nil
	}
	return lines[at : at+1]
}

const kindPress = "press"

// String is the control as a person would point it out.
func (c Control) String() string {
	if c.Name == "" {
		return "a nameless " + c.Type
	}
	return wire.Quote(c.Name)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// plain leaves out letter case and punctuation, unless that is all there is.
func plain(text string) string {
	if words := wordsOf(text); len(words) > 0 {
		return strings.Join(words, " ")
	}
	return strings.TrimSpace(text)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// overlap is the share of all the items that both lists have.
func overlap(a, b []string) float64 {
	a, b = slices.Compact(slices.Sorted(slices.Values(a))), slices.Compact(slices.Sorted(slices.Values(b)))
	both := 0
	for _, item := range a {
		if _, found := slices.BinarySearch(b, item); found {
			both++
		}
	}
	return float64(both) / float64(max(len(a)+len(b)-both, 1))
}

// digest is short, since a collision only makes a step stop.
func digest(name string) string {
	sum := fnv.New32a()
	sum.Write([]byte(plain(name)))
	return fmt.Sprintf("%04x", sum.Sum32()>>16)
}

func digests(names []string) string {
	var all []string
	for _, name := range names {
		if each := digest(name); name != "" && !slices.Contains(all, each) {
			all = append(all, each)
		}
	}
	return strings.Join(all, " ")
}
