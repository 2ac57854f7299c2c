package redact

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

// span is a range of bytes in the original text.
type span struct{ start, end int }

// view is text in a normal form, with the origin of each of its bytes.
type view struct {
	text string
	from []span
	// breaks marks the bytes before which folding dropped a separator.
	breaks []bool
}

// decode undoes percent-encoding, however many times it was applied, and reads
// a plus sign as the space that it is in a query.
func decode(text string) view {
	out, from := make([]byte, 0, len(text)), make([]span, 0, len(text))
	for i := range len(text) {
		out, from = append(out, text[i]), append(from, span{i, i + 1})
		for n := len(out) - 3; n >= 0 && out[n] == '%'; n = len(out) - 3 {
			var decoded [1]byte
			if _, err := hex.Decode(decoded[:], out[n+1:]); err != nil {
				break
			}
			out, from = append(out[:n], decoded[0]), append(from[:n], span{from[n].start, i + 1})
		}
	}
	return view{text: strings.ReplaceAll(string(out), "+", " "), from: from}
}

// fold keeps only letters and digits, in lower case.
func fold(v view) view {
	out := make([]byte, 0, len(v.text))
	folded := view{from: make([]span, 0, len(v.text)), breaks: make([]bool, 0, len(v.text))}
	dropped := false
	for i, r := range v.text {
		if !isWordRune(r) {
			dropped = true
			continue
		}
		origin := span{v.from[i].start, v.from[i+utf8.RuneLen(r)-1].end}
		out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
		for len(folded.from) < len(out) {
			folded.from, folded.breaks = append(folded.from, origin), append(folded.breaks, dropped)
			dropped = false
		}
	}
	folded.text = string(out)
	return folded
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// find returns where the needle is, whole or cut short after its first bytes.
func (v view) find(needle string) []span {
	prefix := needle[:min(len(needle), prefixBytes)]
	var spans []span
	for at := 0; ; {
		i := strings.Index(v.text[at:], prefix)
		if i < 0 {
			return spans
		}
		start := at + i
		end := start + len(prefix)
		for end < len(v.text) && end-start < len(needle) && v.text[end] == needle[end-start] {
			end++
		}
		for end < len(v.text) && !utf8.RuneStart(v.text[end]) {
			end++
		}
		if len(needle) >= minInnerBytes || (v.wordEdge(start) && v.wordEdge(end)) {
			spans = append(spans, span{v.from[start].start, v.from[end-1].end})
			at = end
		} else {
			at = start + 1
		}
	}
}

// wordEdge reports whether a word can start or end before byte i. Digits next
// to letters are two words.
func (v view) wordEdge(i int) bool {
	if i == 0 || i == len(v.text) || (v.breaks != nil && v.breaks[i]) {
		return true
	}
	before, _ := utf8.DecodeLastRuneInString(v.text[:i])
	after, _ := utf8.DecodeRuneInString(v.text[i:])
	// Scripts with no letter case mostly have no spaces either.
	cased := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	joined := (cased(before) && cased(after)) || (unicode.IsDigit(before) && unicode.IsDigit(after))
	return !joined
}
