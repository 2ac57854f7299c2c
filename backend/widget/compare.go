package widget

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// landing is what a field made of the text that was typed.
type landing int

const (
	altered     landing = iota // it dropped, added or changed something that matters
	reformatted                // it changed only punctuation, spacing or letter case
	intact
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// compareText judges what a field holds against what was typed, given what it held before.
func compareText(want, got, before string) landing {
	hasDigits := strings.ContainsFunc(want, unicode.IsDigit)
	// Retyping a number rightly gives the same mask again; with words, it is an edit undone.
	reverted := got == before && !hasDigits && strings.TrimSpace(want) != got
	want, got = norm.NFC.String(lineEndings.Replace(want)), norm.NFC.String(lineEndings.Replace(got))
	switch {
	case want == got:
		return intact
	case !reverted && isReformatted(strings.TrimSpace(want), strings.TrimSpace(got), hasDigits):
		return reformatted
	default:
		return altered
	}
}

var (
	// An amount is a sign, a currency, whole digits that may be in groups of three, and decimals.
	amount      = regexp.MustCompile(`^(-?)[^\d\-+(]{0,4}?(-?)(0|[1-9]\d*|[1-9]\d{0,2}(?:[,. '’]\d{3})+)(?:[.,](\d+))?[^\d]{0,4}$`)
	countryCode = regexp.MustCompile(`^\+\d{1,3}[ (-]`)
)

func isReformatted(want, got string, hasDigits bool) bool {
	if strings.Contains(want, "\n") && !strings.Contains(got, "\n") {
		return false
	}
	if want == "" {
		return essence(got) == "" // an empty mask may show its punctuation
	}
	// Punctuation carries meaning in an amount: 1250 is not 12.50.
	if typed := worths(want); typed != nil && !strings.ContainsFunc(want, unicode.IsLetter) {
		if shown := worths(got); shown != nil {
			return slices.ContainsFunc(typed, func(worth string) bool { return slices.Contains(shown, worth) })
		}
		if len(typed) == 1 && strings.ContainsAny(typed[0], "-.") {
			return false
		}
	}
	numeric := hasDigits && !strings.ContainsFunc(want, unicode.IsLetter)
	const shortestPhone = 7
	if numeric && len(want) >= shortestPhone && essence(want) != essence(got) && want[0] != '+' {
		got = countryCode.ReplaceAllString(got, "")
	}
	// Separators may go from a number, and spaces from a code; all else must stay.
	droppable := func(r rune) bool {
		return hasDigits && unicode.IsSpace(r) || numeric && strings.ContainsRune("-()/.", r)
	}
	return essence(want) == essence(got) && isSubsequence(folded(want), folded(got), droppable)
}

// worths are the numbers that text could stand for, or nil if it is no amount.
// More than two decimals may be a group of digits instead, as in "1,250".
func worths(text string) []string {
	const centDigits = 2
	parts := amount.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	whole, decimals := parts[1]+parts[2]+essence(parts[3]), parts[4]
	readings := []string{strings.TrimSuffix(strings.TrimRight(whole+"."+decimals, "0"), ".")}
	if len(decimals) > centDigits {
		readings = append(readings, whole+decimals)
	}
	return readings
}

func folded(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// essence is a text's letters and digits, in lower case.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func isSubsequence(part, whole string, skip func(rune) bool) bool {
	for _, r := range part {
		if skip(r) {
			continue
		}
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}
