package verify

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

//go:embed words.txt
var wordsFile string

// words names a section of words.txt.
type words string

const (
	signInWords words = "signIn"
	signUpWords words = "signUp"
)

var patterns = sync.OnceValue(func() map[words]*regexp.Regexp {
	edges := strings.NewReplacer("<", `(?:^|[^\pL\pN])`, ">", `(?:$|[^\pL\pN])`)
	all := map[words]*regexp.Regexp{}
	for _, section := range strings.Split(wordsFile, "\n[")[1:] {
		name, lines, _ := strings.Cut(section, "]\n")
		all[words(name)] = regexp.MustCompile(edges.Replace(strings.ReplaceAll(withoutAccents(strings.TrimSpace(lines)), "\n", "|")))
	}
	return all
})

func (w words) in(text string) bool {
	return patterns()[w].MatchString(plainPunctuation.Replace(withoutAccents(strings.ToLower(text))))
}

var plainPunctuation = strings.NewReplacer("’", "'", "_", " ", "-", " ", "\u00a0", " ")

func withoutAccents(text string) string {
	plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn))), text) // neither step can fail
	return plain
}
