package routine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bobby/backend/likeness"
	"bobby/backend/wire"
)

// A text this short may stand in an address or a label by chance.
const shortRunes = 2

var errHoldsValue = errors.New("holds a password or a typed value where an input cannot stand for it")

// value is what an input held while the workflow ran.
type value struct {
	Input
	text string
	// typedAt is the first step that typed or chose it; usedAt, the first that holds it. Each is -1 until there is one.
	typedAt, usedAt int
	// inherited marks a name from an earlier run, which need not be used.
	inherited bool
	field     string // where it was typed
}

// values are the inputs, as one step may hold them.
type values struct {
	all  []*value
	step int
}

func (v values) at(step int) values { return values{v.all, step} }

// takeValues makes an input of everything that was typed or chosen.
func takeValues(drafts []draft, named, inherited wire.RoutineInputs) (values, error) {
	var v values
	for _, name := range slices.Sorted(maps.Keys(named)) {
		v.all = append(v.all, &value{Input: Input{Name: name}, text: named[name], typedAt: -1, usedAt: -1})
	}
	for _, name := range slices.Sorted(maps.Keys(inherited)) {
		if !slices.ContainsFunc(v.all, func(given *value) bool {
			return SameName(given.Name, name) || !given.inherited && given.text == inherited[name]
		}) {
			v.all = append(v.all, &value{Input: Input{Name: name}, text: inherited[name], typedAt: -1, usedAt: -1, inherited: true})
		}
	}
	for i, d := range drafts {
		v.step = i
		for _, a := range d.aims() {
			if err := v.take(a, d.Controls[a.key]); err != nil {
				return v, err
			}
		}
	}
	return v, nil
}

func (v *values) take(a aim, seen likeness.Seen) error {
	key := a.entryKey()
	label := cmp.Or(a.text("name"), seen.Name, a.target().text("accessibleName"), a.target().text("label"), a.text("purpose"), key)
	about := label + " " + a.text("purpose") + " " + seen.Name + " " + strings.Join(seen.Marks, " ")
	if checked, isTick := a.entry["checked"].(bool); isTick {
		v.takeTick(a, checked, about)
	}
	use := func(text string, isList bool) (string, error) {
		chosen, err := v.valueFor(text, isList, label, about)
		if err != nil {
			return "", err
		}
		chosen.List, chosen.Sensitive = isList, chosen.Sensitive || seen.Sensitive
		return placeholderFor(chosen.Name, ""), nil
	}
	var err error
	items := a.entry.list(key)
	switch {
	case key == "" || len(items) == 0 && a.entry.text(key) == "":
	case len(items) == 0:
		a.entry[key], err = use(a.entry.text(key), false)
	case len(items) > 1 && !slices.ContainsFunc(items, v.isNamed), len(items) == 1 && !strings.Contains(fmt.Sprint(items[0]), ","):
		list, _ := json.Marshal(items) // they came from JSON
		items[0], err = use(string(list), true)
		a.entry[key] = items[:1]
	default:
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = use(fmt.Sprint(items[i]), false)
		}
	}
	return err
}

func (v *values) isNamed(item any) bool {
	return slices.ContainsFunc(v.all, func(each *value) bool { return each.text == item })
}

// takeTick makes an input of a checkbox only if one is named after it.
func (v *values) takeTick(a aim, checked bool, about string) {
	for _, each := range v.all {
		if was, isTick := tickOf(each.text); isTick && was == checked && each.typedAt < 0 && fit(each.Name, about) == 1 {
			// Words such as "yes" in the other steps are not this input.
			each.text = ""
			v.noteTyped(each)
			a.entry["checked"] = placeholderFor(each.Name, "")
			return
		}
	}
}

// fit is the share of a name's words that a description has.
func fit(name, about string) float64 {
	words, text := wordsOf(camelHumps.ReplaceAllString(name, "$1 $2")), strings.Join(wordsOf(about), "")
	found := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.Contains(text, word) })
	return float64(len(found)) / float64(max(len(words), 1))
}

var camelHumps = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// valueFor is the input that the caller named for a text, or else a new one named after its field.
func (v *values) valueFor(text string, isList bool, label, about string) (*value, error) {
	holds := func(each *value) bool {
		if each.field != "" && each.field != label {
			return false
		}
		return each.text == text || isList && slices.Equal(itemsOf(each.text), itemsOf(text))
	}
	rivals := slices.DeleteFunc(slices.Clone(v.all), func(each *value) bool { return !holds(each) })
	slices.SortStableFunc(rivals, func(a, b *value) int { return cmp.Compare(fit(b.Name, about), fit(a.Name, about)) })
	if len(rivals) > 1 && fit(rivals[0].Name, about) == fit(rivals[1].Name, about) {
		return nil, wire.Invalid("inputs", "gives %s and %s the same value, so it is not known which goes where", rivals[0].Name, rivals[1].Name).
			WithRepair("name each after its field, or leave them out")
	}
	if len(rivals) == 0 {
		rivals = []*value{{Input: Input{Name: v.unusedName(label, text)}, text: text, typedAt: -1, field: label}}
		v.all = append(v.all, rivals[0])
	}
	chosen := rivals[0]
	if chosen.typedAt < 0 {
		v.noteTyped(chosen)
	}
	if items := itemsOf(text); isList && len(items) == 1 {
		chosen.text = items[0]
	}
	return chosen, nil
}

// noteTyped also moves a value to the end, so that a form's inputs are in the order of its fields.
func (v *values) noteTyped(typed *value) {
	typed.typedAt, typed.usedAt = v.step, v.step
	v.all = append(slices.DeleteFunc(v.all, func(each *value) bool { return each == typed }), typed)
}

func (v *values) unusedName(label, text string) string {
	const mostWords, mostRunes = 4, 40
	words := wordsOf(label)
	// A purpose may quote what it types.
	if typed := wordsOf(text); !slices.Equal(words, typed) {
		words = slices.DeleteFunc(words, func(word string) bool {
			return len(word) > shortRunes && slices.Contains(typed, word) && !SameName(label, word)
		})
	}
	base := cmp.Or(strings.TrimRight(fmt.Sprintf("%.*s", mostRunes, strings.Join(words[:min(len(words), mostWords)], "_")), "_"), "value")
	for n, name := 2, base; ; n++ {
		if !slices.ContainsFunc(v.all, func(each *value) bool { return SameName(each.Name, name) }) {
			return name
		}
		name = fmt.Sprintf("%s_%d", base, n)
	}
}

// inputs lists the inputs in the order of their first use, and refuses a named value that no step used.
func (v values) inputs() ([]Input, error) {
	inputs := []Input{}
	for _, each := range slices.SortedStableFunc(slices.Values(v.all), func(a, b *value) int { return cmp.Compare(a.usedAt, b.usedAt) }) {
		switch {
		case each.usedAt >= 0:
			inputs = append(inputs, each.Input)
		case !each.inherited:
			return nil, wire.Invalid("inputs", "names %.64q, whose value no completed step typed, chose or mentioned", each.Name).
				WithRepair("give the value exactly as it was used, or leave it out")
		}
	}
	return inputs, nil
}

func (e *value) noteUse(step int) {
	if e.usedAt < 0 || step < e.usedAt {
		e.usedAt = step
	}
}

func (e *value) isShort() bool { return utf8.RuneCountInString(e.text) <= shortRunes }

// apartFromLabel leaves out the values that a field's own label has by chance, as "Address line 2" has a quantity.
func (v values) apartFromLabel(field likeness.Seen, a aim) values {
	if field.Kind == "press" || field.Kind == "tick" {
		return v
	}
	v.all = slices.DeleteFunc(slices.Clone(v.all), func(each *value) bool {
		isOwn := a.entry[a.entryKey()] == placeholderFor(each.Name, "")
		return (each.isShort() || isOwn) && values{[]*value{each}, each.typedAt}.heldBy(field.Name)
	})
	return v
}

// inRow is the input that a control's row shows and its twins' rows do not, or "".
func (v values) inRow(seen likeness.Seen) string {
	for _, each := range v.all {
		shows := func(c likeness.Control) bool {
			return slices.ContainsFunc(c.Row, values{[]*value{each}, v.step}.heldBy)
		}
		if (!each.isShort() || each.typedAt < 0) && shows(seen.Control) && !slices.ContainsFunc(seen.Namesakes, shows) {
			each.noteUse(v.step)
			return each.Name
		}
	}
	return ""
}

func (v values) heldBy(text string) bool {
	for at := range text {
		if found, _, _ := v.match(text, at, inWords); found != nil {
			return true
		}
	}
	return false
}

// replace puts placeholders where a text holds values as whole words.
func (v values) replace(text string, at place, _ bool) []string {
	if at == inEntry || at == inCode {
		return []string{text}
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		found, spelling, length := v.match(text, i, at)
		if found == nil || at == inAddress && i < originLength(text) && length < len(text) {
			out.WriteByte(text[i])
			i++
			continue
		}
		found.noteUse(v.step)
		out.WriteString(placeholderFor(found.Name, spelling))
		i += length
	}
	return []string{out.String()}
}

var origin = regexp.MustCompile(`^[a-z]+://[^/?#]*`)

func originLength(address string) int { return len(origin.FindString(address)) }

// match finds the longest value that starts at an offset, in any of its spellings.
func (v values) match(text string, offset int, at place) (found *value, spelling string, length int) {
	for _, each := range v.all {
		byChance := each.isShort() && each.typedAt >= 0 && (at == inSelector || v.step < each.typedAt)
		if strings.TrimSpace(each.text) == "" || byChance || len(each.text) > len(text)-offset {
			continue
		}
		for _, form := range each.forms(at) {
			end := offset + len(form.text)
			if end > len(text) || len(form.text) <= length || !isWholeWord(text, offset, end) {
				continue
			}
			// A page may show a value in capitals; a short word in another case is another word.
			if part := text[offset:end]; part == form.text || len(part) > 4 && strings.EqualFold(part, form.text) {
				found, spelling, length = each, form.spelling, len(form.text)
			}
		}
	}
	return found, spelling, length
}

type form struct{ text, spelling string }

func (e *value) forms(at place) []form {
	forms := []form{{e.text, ""}, {url.QueryEscape(e.text), "query"}, {escapeSegment(e.text), "path"}, {url.PathEscape(e.text), "path"}}
	if at == inAddress && strings.Contains(e.text, "/") && originLength(e.text) == 0 {
		forms[0].spelling = "folders"
	}
	for i := 0; at == inPattern && i < 4; i++ {
		forms = append(forms, form{regexp.QuoteMeta(forms[i].text), forms[i].spelling})
	}
	return forms
}

func isWholeWord(text string, start, end int) bool {
	joins := func(a, b rune) bool { return isSpacedLetter(a) && isSpacedLetter(b) }
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	first, _ := utf8.DecodeRuneInString(text[start:])
	last, _ := utf8.DecodeLastRuneInString(text[:end])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return !joins(before, first) && !joins(last, after)
}

// isSpacedLetter reports whether r is a digit, or a letter of a script that puts spaces between words.
func isSpacedLetter(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
