package memory

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	sites "bobby/backend/site"
)

const (
	placeholder     = "{id}"
	maxSegments     = 16
	maxSegmentBytes = 64
)

// address is a URL as memory knows it. An empty site is one that is never remembered.
type address struct{ site, pattern string }

// addressOf drops the query and fragment, and templates every path segment
// that may stand for a person or a thing rather than for a kind of page.
func addressOf(link string, typed *Typed) address {
	_, path := sites.Split(link)
	var segments []string
	for escaped := range strings.SplitSeq(path, "/") {
		escaped, _, _ = strings.Cut(escaped, ";") // as in ;jsessionid=
		segment, err := url.PathUnescape(escaped)
		if err != nil || isParticular(segment) || typed.holds(segment) {
			segment = placeholder
		}
		if segment != "" && len(segments) < maxSegments {
			segments = append(segments, segment)
		}
	}
	return address{siteKey(link), "/" + strings.Join(segments, "/")}
}

func isParticular(segment string) bool {
	const maxDigits = 2 // as in "v2" and "step-10"
	foreign := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !strings.ContainsRune("-_.", r)
	}
	digits, words := countDigits(segment), wordsOf(segment)
	return len(segment) > maxSegmentBytes || strings.ContainsFunc(segment, foreign) || digits > maxDigits ||
		(digits > 0 && !strings.ContainsFunc(words[0], unicode.IsLetter)) || slices.ContainsFunc(words, isToken)
}

func countDigits(text string) int {
	count := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

// isToken reports whether a run of letters and digits looks generated: it is
// very long, all hexadecimal, unpronounceable, or keeps changing between
// capitals, small letters and digits.
func isToken(word string) bool {
	const minLength, minHex, maxLength, maxConsonants, lettersPerPart = 6, 10, 28, 6, 3
	if len(word) < minLength || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return false
	}
	lower := strings.ToLower(word)
	if len(word) > maxLength || (len(word) >= minHex && strings.Trim(lower, "0123456789abcdef") == "") {
		return true
	}
	for run := range strings.FieldsFuncSeq(lower, func(r rune) bool { return strings.ContainsRune("aeiouy", r) }) {
		if len(run) > maxConsonants {
			return true
		}
	}
	parts := 1
	for i := 1; i < len(word); i++ {
		before, after := rune(word[i-1]), rune(word[i])
		if unicode.IsDigit(before) != unicode.IsDigit(after) || (unicode.IsUpper(after) && (unicode.IsLower(before) || word != strings.ToUpper(word))) {
			parts++
		}
	}
	return parts > 2 && len(word) < parts*lettersPerPart+1
}
