package resolve

import (
	"slices"
	"strings"
)

// SensitivePatterns tell the page script which fields must keep their values to
// themselves. Each is a regular expression, for Go and JavaScript alike, over a
// folded label whose words are joined by single spaces.
type SensitivePatterns struct {
	// Secret matches a password, a one-time code, card data or a key.
	Secret     string `json:"secret"`
	CardNumber string `json:"cardNumber"`
	// Expiry is sensitive only on a page that asks for a card number.
	Expiry string `json:"expiry"`
}

// Sensitive builds the patterns from the vocabulary; sensitive.toml says how.
func Sensitive() SensitivePatterns {
	var rules struct {
		Concepts            []string
		Also, Alone, Expiry string
	}
	mustDecode("vocabulary/sensitive.toml", &rules)
	spellings, secret := spellingsByConcept(), []string{rules.Also, rules.Alone}
	for _, id := range rules.Concepts {
		secret = append(secret, spellings[id])
	}
	alone := labelPhrases(rules.Alone)
	return SensitivePatterns{
		Secret:     labelPattern(secret, alone),
		CardNumber: labelPattern([]string{spellings["cardNumber"]}, alone),
		Expiry:     labelPattern([]string{spellings["expiry"], rules.Expiry}, nil),
	}
}

// labelPhrases splits lists of spellings, and writes each as the page script writes a label.
func labelPhrases(lists ...string) []string {
	var phrases []string
	for spelling := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		if words := strings.FieldsFunc(fold(spelling), func(r rune) bool { return !inWord(r) }); len(words) > 0 {
			phrases = append(phrases, strings.Join(words, " "))
		}
	}
	slices.Sort(phrases)
	return slices.Compact(phrases)
}

func labelPattern(lists, alone []string) string {
	// A short spelling must be a word: "pin" is in "shipping". A long one may be part of a compound.
	const longestWholeWord = 6
	var choices []string
	for _, phrase := range labelPhrases(lists...) {
		choice := strings.ReplaceAll(phrase, " ", " ?")
		isLatin := !strings.ContainsFunc(phrase, func(r rune) bool { return r > 'z' })
		switch {
		case slices.Contains(alone, phrase):
			choice = "^" + choice + `\d?$`
		case isLatin && len(phrase) <= longestWholeWord:
			choice = `\b` + choice + `\d?\b`
		case strings.HasSuffix(phrase, " no"):
			choice += `\b` // not "card note"
		}
		choices = append(choices, choice)
	}
	return strings.Join(choices, "|")
}
