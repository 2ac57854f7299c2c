package redact

import (
	"encoding/base64"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
)

// minBase64Bytes is the shortest secret that is sought in base64: a PIN.
const minBase64Bytes = 4

// formCharsets are what forms that are not UTF-8 are mostly sent in. btoa uses the first.
var formCharsets = []encoding.Encoding{charmap.Windows1252, charmap.Windows1250, charmap.Windows1251, charmap.ISO8859_2, japanese.ShiftJIS}

// legacySpellings are the bytes that such a form sends for a value, where they differ from it.
func legacySpellings(value string) []string {
	var spellings []string
	for _, charset := range formCharsets {
		// As in a browser, a character that the set lacks becomes &#N;.
		sent, err := encoding.HTMLEscapeUnsupported(charset.NewEncoder()).String(value)
		if err == nil && sent != value && !slices.Contains(spellings, sent) {
			spellings = append(spellings, sent)
		}
	}
	return spellings
}

// spellingsOf is a value as it is, and as markup, JSON and legacy forms write it.
func spellingsOf(value string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	return append(legacySpellings(value), value, html.EscapeString(value), inner(strconv.Quote(value)), inner(strconv.QuoteToASCII(value)))
}

// base64Needles find a value anywhere inside a longer text that was encoded
// whole. What the value becomes depends on its offset, modulo three.
func base64Needles(value string) []needle {
	if len(value) < minBase64Bytes {
		return nil
	}
	var needles []needle
	for _, spelling := range append(spellingsOf(value), url.QueryEscape(value), strings.ReplaceAll(url.QueryEscape(value), "+", "%20")) {
		for offset := range 3 {
			padded := append(make([]byte, offset), spelling...)
			// Only the characters whose six bits are all the value's are sure.
			first, last := (offset*8+5)/6, len(padded)*8/6
			for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
				needles = append(needles, needle{text: decode(alphabet.EncodeToString(padded)[first:last], false).text, base64: true})
			}
		}
	}
	return needles
}

func isBase64(b byte) bool {
	return b < 0x80 && (isWordRune(rune(b)) || strings.IndexByte("/-_", b) >= 0)
}
