package widget

import (
	"testing"

	"pgregory.net/rapid"
)

func TestCompareText(t *testing.T) {
	for _, tc := range []struct {
		name, typed, held, before string
		want                      landing
	}{
		{"the same", "Ely", "Ely", "", intact},
		{"line endings", "a\r\nb", "a\nb", "", intact},
		{"a phone mask", "2025550143", "(202) 555-0143", "", reformatted},
		{"other separators", "202-555-0143", "(202) 555 0143", "", reformatted},
		{"a fixed country code", "2025550143", "+1 (202) 555-0143", "", reformatted},
		{"the same mask again", "2025550143", "202.555.0143", "202.555.0143", reformatted},
		{"a card in groups", "4000000000001234", "4000 0000 0000 1234", "", reformatted},
		{"an expiry", "1231", "12/31", "", reformatted},
		{"a postcode in capitals", "sw1a1aa", "SW1A 1AA", "", reformatted},
		{"an account without spaces", "GB82 WEST 12", "GB82WEST12", "", reformatted},
		{"trimmed", " Ely ", "Ely", "", reformatted},
		{"thousands", "1250", "1,250", "", reformatted},
		{"thousands with a point", "1250", "1.250 €", "", reformatted},
		{"a currency and cents", "1234.5", "$1,234.50", "", reformatted},
		{"thousands typed", "1,250", "$1,250.00", "", reformatted},
		{"thousands removed", "1,250.50", "1250.50", "", reformatted},
		{"a date with points", "01022031", "01.02.2031", "", reformatted},
		{"a price multiplied", "$12.50", "$1,250", "", altered},
		{"an empty mask", "", "(___) ___", "12", reformatted},
		{"cut short", "INV-2031-457", "INV-2031-4", "", altered},
		{"a point dropped", "12.50", "1250", "", altered},
		{"a point added", "1250", "12.50", "", altered},
		{"a sign dropped", "-5", "5", "", altered},
		{"a sign added", "5", "-5", "", altered},
		{"a plus dropped", "+44 20 7946", "44 20 7946", "", altered},
		{"an apostrophe dropped", "O'Brien", "OBrien", "", altered},
		{"a space dropped", "Mary Ann", "MaryAnn", "", altered},
		{"an accent dropped", "Inès", "Ines", "", altered},
		{"an emoji dropped", "hi 🎂", "hi", "", altered},
		{"a line break dropped", "a\nb", "a b", "", altered},
		{"an edit of case undone", "Orchard", "orchard", "orchard", altered},
		{"old text kept", "Ely", "OldEly", "Old", altered},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := compareText(tc.typed, tc.held, tc.before); got != tc.want {
				t.Errorf("compareText(%q, %q, %q) = %d, want %d", tc.typed, tc.held, tc.before, got, tc.want)
			}
		})
	}
}

func TestLosingALetterOrDigitIsNeverAReformat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		around := rapid.StringMatching(`[a-zA-Z0-9 ()/.,@é-]{0,12}`)
		start, end := around.Draw(t, "start"), around.Draw(t, "end")
		lost := rapid.StringMatching(`[a-z1-9]`).Draw(t, "lost")
		if got := compareText(start+lost+end, start+end, ""); got != altered {
			t.Fatalf("compareText(%q, %q) = %d", start+lost+end, start+end, got)
		}
	})
}
