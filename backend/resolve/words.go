package resolve

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// A word is a run of letters or of digits, or one CJK character.
type word struct {
	text    string // folded
	stem    string
	capital bool // it began with a capital letter
	joined  bool // no white space parts it from the word before
	coded   bool // a dot, slash or the like ties it to the word before, as in a file name
	quoted  bool
	unit    bool // it is short and stands alone in brackets, as in "Height (cm)"
}

// Folding is what fold does beyond lower case and Unicode's normal forms. The page script is handed it.
var Folding = struct {
	// The accents are the code points from FirstAccent to LastAccent.
	FirstAccent rune `json:"firstAccent"`
	LastAccent  rune `json:"lastAccent"`
	// Spellings replace the letters that no normal form takes apart.
	Spellings map[string]string `json:"spellings"`
}{0x300, 0x36f, map[string]string{"ß": "ss"}}

// fold removes differences of case, accent and width.
func fold(text string) string {
	text = strings.ToLower(text)
	if len(text) == utf8.RuneCountInString(text) {
		return text
	}
	bare := strings.Map(func(r rune) rune {
		if r >= Folding.FirstAccent && r <= Folding.LastAccent {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	text = norm.NFC.String(bare)
	for letter, spelling := range Folding.Spellings {
		text = strings.ReplaceAll(text, letter, spelling)
	}
	return text
}

func isCJK(r rune) bool {
	return r >= 0x1100 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func startsCJK(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return isCJK(first)
}

func isNumber(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// split cuts text into words, at camelCase humps and between letters and digits too.
func split(text string) []word {
	letters := []rune(norm.NFKC.String(text))
	var words []word
	joined, quoted := false, false
	for at := 0; at < len(letters); {
		r := letters[at]
		if !inWord(r) {
			joined = joined && !unicode.IsSpace(r)
			quoted = quoted != strings.ContainsRune(`"“”「」«»`, r)
			at++
			continue
		}
		end := at + 1
		for end < len(letters) && !breaksBefore(letters, end) {
			end++
		}
		folded := fold(string(letters[at:end]))
		unit := end-at <= 3 && at > 0 && end < len(letters) && letters[at-1] == '(' && letters[end] == ')'
		coded := at > 0 && (letters[at-1] == '/' && !joined || joined && strings.ContainsRune("._@", letters[at-1]))
		words = append(words, word{text: folded, stem: stem(folded), capital: unicode.IsUpper(r), joined: joined, coded: coded, quoted: quoted, unit: unit})
		at, joined = end, true
	}
	return words
}

func breaksBefore(letters []rune, at int) bool {
	before, r := letters[at-1], letters[at]
	switch {
	case !inWord(r), isCJK(r), isCJK(before), unicode.IsDigit(r) != unicode.IsDigit(before):
		return true
	case !unicode.IsUpper(r):
		return false
	default:
		// "firstName" and "ZIPCode" break; "IDs" does not.
		startsWord := at+2 < len(letters) && unicode.IsLower(letters[at+1]) && unicode.IsLower(letters[at+2])
		return unicode.IsLower(before) || startsWord
	}
}

// irregular holds the past forms that the stemmer leaves apart from their verbs.
var irregular = map[string]string{
	"heard": "hear", "taken": "take", "paid": "pay", "bought": "buy", "sold": "sell", "spent": "spend", "built": "build", "began": "begin", "held": "hold",
}

func stem(text string) string {
	if verb := irregular[text]; verb != "" {
		return verb
	}
	if isNumber(text) {
		return strings.TrimLeft(text[:len(text)-1], "0") + text[len(text)-1:]
	}
	if len(text) <= 3 || startsCJK(text) {
		return text
	}
	env := snowballstem.NewEnv(text)
	english.Stem(env)
	return env.Current()
}

// respell evens out British and American spelling.
var respell = strings.NewReplacer("our", "or", "ence", "ense", "iz", "is", "ll", "l", "tre", "ter", "logue", "log")

// akin reports whether two words look like forms of one, in a language that the
// stemmer does not know: "bestellung" and "bestellungen", "factura" and "facturas".
func akin(a, b string) bool {
	const shortestRoot, longestEnding = 6, 2
	if isNumber(a) {
		return false
	}
	if min(len(a), len(b)) >= shortestRoot && a[0] == b[0] && respell.Replace(a) == respell.Replace(b) {
		return true
	}
	if isNounOf(a, b) || isNounOf(b, a) {
		return true
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared >= shortestRoot && min(len(a), len(b))-shared <= 1 && max(len(a), len(b))-shared <= longestEnding
}

// isNounOf is true of "departure" and "departs", which the stemmer keeps apart.
func isNounOf(noun, verb string) bool {
	root, derived := strings.CutSuffix(noun, "ure")
	return derived && len(root) > 4 && root == stem(verb)
}

func spell(words []word) string {
	if len(words) == 1 {
		return words[0].text
	}
	var text strings.Builder
	for _, w := range words {
		text.WriteString(w.text)
	}
	return text.String()
}

func spellStems(words []word) string {
	var text strings.Builder
	for _, w := range words {
		text.WriteString(w.stem)
	}
	return text.String()
}
