package routine

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bobby/backend/wire"
)

// placeholder is {{name}}, or {{name|spelling}} for a value as an address spells it.
var placeholder = regexp.MustCompile(`\{\{([^{}|]+)(?:\|(\w+))?\}\}`)

func placeholderFor(name, spelling string) string {
	if spelling != "" {
		name += "|" + spelling
	}
	return "{{" + name + "}}"
}

var spellings = map[string]func(string) string{
	"query":   url.QueryEscape,
	"path":    escapeSegment,
	"folders": func(value string) string { return strings.ReplaceAll(escapeSegment(value), "%2F", "/") },
}

var keptInPaths = strings.NewReplacer("+", "%20")

// escapeSegment also escapes what would end a query's value, so it is safe anywhere in an address.
func escapeSegment(value string) string { return keptInPaths.Replace(url.QueryEscape(value)) }

func escapeCSS(value string) string {
	var escaped strings.Builder
	for _, r := range value {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, `\%x `, r)
		}
	}
	return escaped.String()
}

// filler puts one run's values into a step's texts, and keeps the first thing that is wrong.
type filler struct {
	inputs []Input
	values wire.RoutineInputs
	err    error
}

func (f *filler) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func (f *filler) fill(text string, at place, inList bool) []string {
	isList := func(input Input) bool { return input.List && text == placeholderFor(input.Name, "") }
	if i := slices.IndexFunc(f.inputs, isList); i >= 0 && inList && at == inEntry {
		return itemsOf(f.values[f.inputs[i].Name])
	}
	return []string{placeholder.ReplaceAllStringFunc(text, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		return f.spell(parts[1], parts[2], at, found == text)
	})}
}

func (f *filler) spell(name, spelling string, at place, alone bool) string {
	value, known := f.values[name]
	switch {
	case !known:
		f.fail("{{%s}} is not one of the inputs", name)
	case spelling != "" && spellings[spelling] == nil:
		f.fail("{{%s|%s}} must end in query, path or folders", name, spelling)
	case at == inCode:
		f.fail("a script cannot hold an input")
	case at != inEntry && strings.TrimSpace(value) == "":
		f.fail("the input %s is empty, and the step needs it to find or prove something", name)
	case at == inAddress && !alone && spelling != "query" && slices.Contains(strings.Split(value, "/"), ".."):
		f.fail("the input %s would lead out of its address", name)
	case spelling != "":
		value = spellings[spelling](value)
	case at == inAddress && !alone:
		value = escapeSegment(value)
	}
	switch at {
	case inSelector:
		return escapeCSS(value)
	case inPattern:
		return regexp.QuoteMeta(value)
	default:
		return value
	}
}

// itemsOf reads a list: JSON, or else items between commas or on lines of their own.
func itemsOf(value string) []string {
	var items []string
	if json.Unmarshal([]byte(value), &items) == nil {
		return items
	}
	items = nil
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '\n' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

var ticks = map[string]bool{"true": true, "yes": true, "y": true, "x": true, "1": true, "false": false, "no": false, "n": false, "0": false, "": false}

func tickOf(value string) (checked, known bool) {
	checked, known = ticks[strings.ToLower(strings.TrimSpace(value))]
	return checked, known
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// SameName reports whether two spellings name one input, as "First name" and first_name do.
func SameName(a, b string) bool { return strings.Join(wordsOf(a), "") == strings.Join(wordsOf(b), "") }
