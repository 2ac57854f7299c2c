package memory

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"bobby/backend/resolve"
)

const (
	// maxNameRunes tells a label from a paragraph.
	maxNameRunes     = 160
	maxSelectorBytes = 256
	// someForm stands for a form whose key may not be kept.
	someForm = "form"
)

// personal finds the ways in which a caption names its reader or their things.
var personal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@\S|://|[•●*]{2,} ?\d|(?i:\bending (?:in |with )?\d)` +
		`|(?i:\b(?:(?:signed|logged) in|angemeldet|connectée?|conectad[oa]|ingelogd) (?:as|als|en tant que|como) )` +
		`|(?i:\b(?:continue|sign in|log in|post|comment) as |\b(?:hi|hello|hey|welcome|welcome back|hallo|bonjour|hola|ciao|olá|deliver to|account:|profile:),? )\p{Lu}` +
		`|\p{Lu}\pL+['’]s (?i:account|profile|avatar)|\pL ?(?:さん|様)`)
})

var childStep = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:nth-(?:child|of-type)\(\d+\)`) })

// describe is the one way from an element to what is stored of it. With
// extracted set, its name was read as a value, and so is page text.
func describe(candidate resolve.Candidate, typed *Typed, extracted bool) control {
	c := control{Role: candidate.Role, Kind: resolve.KindOf(candidate), Form: candidate.Form, InRow: candidate.MovesWithRows()}
	if !isPlainWord(c.Role) {
		c.Role = ""
	}
	if !isImpersonal(c.Form, typed) {
		c.Form = someForm
	}
	target := candidate.Target
	// Only these have names that are labels. Any other's is page text.
	isField, isAction := slices.Contains(resolve.FieldRoles, c.Role), slices.Contains(resolve.ActionRoles, c.Role)
	name := target.AccessibleName
	isLabel := isField || (isAction && !extracted && !typed.names(name))
	switch {
	case name != "" && isLabel && isImpersonal(name, typed):
		c.Name, c.Ordinal = name, target.Ordinal
	case isPlainSelector(target.CSS, typed) && (isField || !spells(target.CSS, candidate.Name+" "+candidate.Text)):
		c.Place = target.CSS
	}
	// Frames and shadow roots are searched without paths, so a path can go.
	if allPlain(target.FramePath, typed) {
		c.Frames = target.FramePath
	}
	if allPlain(target.ShadowPath, typed) {
		c.Shadows = target.ShadowPath
	}
	return c
}

func isPlainWord(text string) bool {
	const maxBytes = 32
	return len(text) <= maxBytes && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz_-") == ""
}

// isImpersonal reports whether text is free of typed values and of anything that
// looks like personal data, a number that identifies something, or a token.
func isImpersonal(text string, typed *Typed) bool {
	const maxDigits, minTokenBytes = 3, 10
	return utf8.RuneCountInString(text) <= maxNameRunes && countDigits(text) <= maxDigits &&
		!personal().MatchString(text) && !typed.holds(text) &&
		!slices.ContainsFunc(wordsOf(text), func(word string) bool { return len(word) >= minTokenBytes && isToken(word) })
}

func isPlainSelector(selector string, typed *Typed) bool {
	return len(selector) <= maxSelectorBytes && !strings.ContainsAny(selector, "/?") &&
		isImpersonal(childStep().ReplaceAllString(selector, ""), typed)
}

func allPlain(selectors []string, typed *Typed) bool {
	return !slices.ContainsFunc(selectors, func(selector string) bool { return !isPlainSelector(selector, typed) })
}

// spells reports whether a selector repeats a word of an element's text, as the
// id of a heading often does.
func spells(selector, text string) bool {
	const minWordBytes = 3
	var ids strings.Builder
	for step := range strings.SplitSeq(selector, ">") {
		if at := strings.IndexAny(step, "#["); at >= 0 {
			ids.WriteString(strings.ToLower(step[at:]))
		}
	}
	return slices.ContainsFunc(wordsOf(strings.ToLower(text)), func(word string) bool {
		return len(word) >= minWordBytes && strings.Contains(ids.String(), word)
	})
}
