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
	signInWords           words = "signIn"
	signUpWords           words = "signUp"
	returnWords           words = "return"
	telemetryWords        words = "telemetry"
	telemetryServiceWords words = "telemetryService"
	successWords          words = "success"
	negationWords         words = "negation"
	refusalWords          words = "refusal"
	refusingDeedWords     words = "refusingDeed"
	demandWords           words = "demand"
	troubleWords          words = "trouble"
	errorWords            words = "error"
	harmlessWords         words = "harmless"
	errorMarkup           words = "errorMarkup"
	successMarkup         words = "successMarkup"
	noticeMarkup          words = "noticeMarkup"
)

// wordEdge is a space, a punctuation mark or a symbol. Spelt as [^\pL\pN], its many copies would take megabytes.
const wordEdge = `[\x00-/:-@\[-\x60{-\x{bf}\x{2000}-\x{2bff}\x{3000}-\x{3004}\x{3008}-\x{3020}\x{fe00}-\x{ff0f}\x{ff1a}-\x{ff20}\x{1f000}-\x{1faff}]`

var patterns = sync.OnceValue(func() map[words]*regexp.Regexp {
	edges := strings.NewReplacer("<", wordEdge, ">", wordEdge)
	all := map[words]*regexp.Regexp{}
	for _, section := range strings.Split(wordsFile, "\n[")[1:] {
		name, lines, _ := strings.Cut(section, "]\n")
		alternatives := where(strings.Split(withoutAccents(lines), "\n"), func(line string) bool { return line != "" && line[0] != '#' })
		all[words(name)] = regexp.MustCompile(edges.Replace(strings.Join(alternatives, "|")))
	}
	return all
})

// NoticeClasses are the parts of a class name by which the page script picks out a notice.
func NoticeClasses() (parts []string) {
	for _, section := range []words{errorMarkup, successMarkup, noticeMarkup} {
		_, lines, _ := strings.Cut(wordsFile, "\n["+string(section)+"]\n")
		first, _, _ := strings.Cut(lines, "\n")
		parts = append(parts, strings.FieldsFunc(first, func(r rune) bool { return !unicode.IsLetter(r) })...)
	}
	return parts
}

func (w words) in(text string) bool { return text != "" && patterns()[w].MatchString(padded(text)) }

func (w words) without(text string) string { return patterns()[w].ReplaceAllString(padded(text), " ") }

// padded gives the first and the last word their outer edge.
func padded(text string) string { return " " + fold(text) + " " }

func fold(text string) string { return plainPunctuation.Replace(withoutAccents(strings.ToLower(text))) }

var plainPunctuation = strings.NewReplacer("’", "'", "_", " ", "-", " ", "\u00a0", " ")

func withoutAccents(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn))), text) // neither step can fail
	return plain
}
