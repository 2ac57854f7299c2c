package resolve

import (
	"fmt"
	"io/fs"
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
	patterns, err := loadSensitive(vocabularyFiles)
	if err != nil {
		panic(fmt.Sprintf("resolve: the embedded vocabulary is broken: %v", err))
	}
	return patterns
}

func loadSensitive(files fs.FS) (SensitivePatterns, error) {
	var rules struct {
		Concepts            []string
		Also, Alone, Expiry string
	}
	if err := decodeFile(files, "vocabulary/sensitive.toml", &rules); err != nil {
		return SensitivePatterns{}, err
	}
	languages, err := fs.Glob(files, "vocabulary/??.toml")
	if err != nil {
		return SensitivePatterns{}, err
	}
	secret, cardNumber, expiry := []string{rules.Also, rules.Alone}, []string{}, []string{rules.Expiry}
	for _, file := range languages {
		var spellings map[string]string
		if err := decodeFile(files, file, &spellings); err != nil {
			return SensitivePatterns{}, err
		}
		for _, id := range rules.Concepts {
			secret = append(secret, spellings[id])
		}
		cardNumber = append(cardNumber, spellings["cardNumber"])
		expiry = append(expiry, spellings["expiry"])
	}
	alone := labelPhrases(rules.Alone)
	return SensitivePatterns{labelPattern(secret, alone), labelPattern(cardNumber, alone), labelPattern(expiry, nil)}, nil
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
