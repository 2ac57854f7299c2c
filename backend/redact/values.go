// Package redact keeps known values out of text.
//
// It finds a value as it was typed and as pages and URLs repeat it: in another
// letter case, with other punctuation, percent-encoded, HTML-escaped, in a
// legacy character set, in base64 at any offset, or cut short.
// It cannot find one that a page has otherwise transformed.
// Values are held in memory only. A Values is safe for concurrent use.
package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Mark stands where a value was.
const Mark = "[redacted]"

const (
	// maxNeedles bounds a Values; past it, the oldest are let go.
	maxNeedles = 16384
	// maxValueBytes is how much of a long value is kept.
	maxValueBytes = 4096
	// minSecretRunes is the shortest secret that is sought: a card's security code.
	minSecretRunes = 3
	// minInnerBytes is the shortest value that is sought inside longer words.
	minInnerBytes = 5
	// minLooseBytes is the shortest secret that is sought in other spellings.
	minLooseBytes = 8
	// prefixBytes is how much of a value must be there for a cut copy to count.
	prefixBytes = 12
)

// needle is one way of writing a value.
type needle struct {
	text string
	// loose needles are sought in text that has only its letters and digits, in lower case.
	loose bool
	// base64 needles share the characters at their ends with their neighbours.
	base64 bool
}

// Values is a set of values to keep out of text. The zero value is empty.
type Values struct {
	mu      sync.RWMutex
	needles []needle
}

// AddTyped adds a value to be found in every spelling, at the price of hiding
// ordinary words that equal it. It suits records that nobody acts on.
func (v *Values) AddTyped(value string) {
	value = clip(value)
	if folded := fold(decode(value, false)).text; folded != "" {
		v.add(needle{text: folded, loose: true})
	} else if literal := strings.TrimSpace(value); len(literal) > 1 {
		v.add(needle{text: literal})
	}
	for _, spelling := range legacySpellings(value) {
		v.add(needle{text: decode(spelling, false).text})
	}
}

// AddSecret adds a value to be kept out of replies. One that could be an
// ordinary word is found only as it was typed, so that a password of
// "password" does not hide the label "Password".
func (v *Values) AddSecret(value string) {
	value = clip(value)
	if utf8.RuneCountInString(strings.TrimSpace(value)) < minSecretRunes {
		return
	}
	for _, spelling := range spellingsOf(value) {
		v.add(needle{text: decode(spelling, false).text})
	}
	folded := fold(decode(value, false)).text
	isCode := len(folded) >= minInnerBytes && strings.Trim(folded, "0123456789") == ""
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	if isCode || (len(folded) >= minLooseBytes && !isWord) {
		v.add(needle{text: folded, loose: true})
	}
	v.add(base64Needles(value)...)
}

func (v *Values) add(needles ...needle) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, n := range needles {
		if !slices.Contains(v.needles, n) {
			v.needles = append(v.needles, n)
		}
	}
	v.needles = slices.Delete(v.needles, 0, max(0, len(v.needles)-maxNeedles))
}

func clip(value string) string {
	if len(value) > maxValueBytes {
		return strings.ToValidUTF8(strings.Clone(value[:maxValueBytes]), "")
	}
	return value
}

// Empty reports whether there is no value to find.
func (v *Values) Empty() bool {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return len(v.needles) == 0
}

// Holds reports whether the text carries one of the values.
func (v *Values) Holds(text string) bool { return len(v.find(text)) > 0 }

// Scrub returns the text with Mark in place of each value.
func (v *Values) Scrub(text string) string {
	spans := v.find(text)
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(text[done:s.start])
			out.WriteString(Mark)
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

func (v *Values) find(text string) []span {
	v.mu.RLock()
	defer v.mu.RUnlock()
	if len(v.needles) == 0 || text == "" {
		return nil
	}
	// Nearly all text holds no value, and is spared the tracing.
	plain := viewsOf(text, false)
	if !slices.ContainsFunc(v.needles, func(n needle) bool { return strings.Contains(plain.of(n).text, prefixOf(n.text)) }) {
		return nil
	}
	traced := viewsOf(text, true)
	var spans []span
	for _, n := range v.needles {
		spans = append(spans, traced.of(n).find(n)...)
	}
	return spans
}
