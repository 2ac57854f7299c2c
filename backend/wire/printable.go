package wire

import (
	"strings"
	"unicode"
)

// Printable makes text safe for a terminal. It keeps newlines and tabs, and drops
// every other control character and those that reorder or hide text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if Unprintable(r) {
			return -1
		}
		return r
	}, text)
}

// Unprintable reports whether Printable drops a character.
func Unprintable(r rune) bool {
	const firstTag, lastTag = 0xE0000, 0xE007F // invisible copies of ASCII
	return unicode.IsControl(r) && r != '\n' && r != '\t' ||
		unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r >= firstTag && r <= lastTag
}
