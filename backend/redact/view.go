package redact

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

// span is a range of bytes in the original text.
type span struct{ start, end int }

// view is text in a normal form. A traced one knows the origin of each of its
// bytes, which takes many times the text's own size.
type view struct {
	text   string
	traced bool
	from   []span
	// breaks marks the bytes before which folding dropped a separator.
	breaks []bool
}

// decode undoes percent-encoding, however many times it was applied, and reads
// a plus sign as the space that it is in a query.
func decode(text string, traced bool) view {
	out := make([]byte, 0, len(text))
	var from []span
	for i := range len(text) {
		if out = append(out, text[i]); traced {
			from = append(from, span{i, i + 1})
		}
		for n := len(out) - 3; n >= 0 && out[n] == '%'; n = len(out) - 3 {
			var decoded [1]byte
			if _, err := hex.Decode(decoded[:], out[n+1:]); err != nil {
				break
			}
			if out = append(out[:n], decoded[0]); traced {
				from = append(from[:n], span{from[n].start, i + 1})
			}
		}
	}
	return view{text: strings.ReplaceAll(string(out), "+", " "), traced: traced, from: from}
}

// fold keeps only letters and digits, in lower case.
func fold(v view) view {
	out := make([]byte, 0, len(v.text))
	folded := view{traced: v.traced}
	dropped := false
	for i, r := range v.text {
		if !isWordRune(r) {
			dropped = true
			continue
		}
		out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
		for v.traced && len(folded.from) < len(out) {
			folded.from = append(folded.from, span{v.from[i].start, v.from[i+utf8.RuneLen(r)-1].end})
			folded.breaks, dropped = append(folded.breaks, dropped), false
		}
	}
	folded.text = string(out)
	return folded
}

// views are the two forms in which a text is searched.
type views struct{ exact, loose view }

func viewsOf(text string, traced bool) views {
	exact := decode(text, traced)
	return views{exact, fold(exact)}
}

func (v views) of(n needle) view {
	if n.loose {
		return v.loose
	}
	return v.exact
}

func prefixOf(needle string) string { return needle[:min(len(needle), prefixBytes)] }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// find returns where the needle is, whole or cut short after its first bytes.
func (v view) find(n needle) []span {
	needle := n.text
	prefix := prefixOf(needle)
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
		if n.base64 && start > 0 && isBase64(v.text[start-1]) {
			start--
		}
		if n.base64 && end < len(v.text) && isBase64(v.text[end]) {
			end++
		}
		if n.base64 || len(needle) >= minInnerBytes || (v.wordEdge(start) && v.wordEdge(end)) {
			spans = append(spans, span{v.from[start].start, v.from[end-1].end})
			at = max(end-1, at+i+1) // the last character may begin the next copy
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
