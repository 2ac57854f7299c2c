package memory

import (
	"strings"
	"unicode"

	"bobby/backend/redact"
)

const (
	// minTypedBytes leaves out values such as a quantity of 2, which say nothing
	// about a person and would cost the label "Address line 2".
	minTypedBytes = 3
	// maxNameWords is the most words in a value that may be someone's name.
	maxNameWords = 4
)

// Typed is what a session has entered into pages, held in memory only so that
// it can be kept out of the store. The zero value is empty.
type Typed struct {
	// Concealed, if set, reports whether text holds a secret that Add never saw.
	Concealed func(text string) bool

	whole redact.Values
	// parts are the words of names and the local parts of addresses, which a
	// page may repeat alone.
	parts redact.Values
}

// Add notes a value that was typed, chosen or uploaded.
func (t *Typed) Add(value string) {
	if value = strings.TrimSpace(value); len(value) < minTypedBytes {
		return
	}
	t.whole.AddTyped(value)
	local, _, _ := strings.Cut(value, "@")
	if words := wordsOf(local); len(words) <= maxNameWords {
		for _, word := range words {
			if len(word) >= minTypedBytes {
				t.parts.AddTyped(word)
			}
		}
	}
}

func (t *Typed) holds(text string) bool {
	return t != nil && (t.whole.Holds(text) || (t.Concealed != nil && t.Concealed(text)))
}

// names reports whether a caption uses part of a value as a proper noun, as
// "Remove Ada" does after "Ada Lovelace" was typed.
func (t *Typed) names(caption string) bool {
	for i, word := range wordsOf(caption) {
		if t != nil && i > 0 && word != strings.ToLower(word) && t.parts.Scrub(word) == redact.Mark {
			return true
		}
	}
	return false
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
