package widget

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestLayoutOf(t *testing.T) {
	for _, tc := range []struct{ name, hint, held, want string }{
		{"a placeholder", "mm/dd/yyyy", "", "01/02/2006"},
		{"German", "TT.MM.JJJJ", "", "02.01.2006"},
		{"French", "jj/mm/aaaa", "", "02/01/2006"},
		{"within a label", "Born (DD-MM-YY)", "", "02-01-06"},
		{"a held date with its day first", "Select a date", "24/12/2026", "02/01/2006"},
		{"a held date with its month first", "", "12/24/2026", "01/02/2006"},
		{"a held date with its year first", "", "2026/01/02", "2006/01/02"},
		{"a held date that reads both ways", "", "03/04/2026", ""},
	} {
		if got := layoutOf([]string{tc.hint}, tc.held); got != tc.want {
			t.Errorf("%s: layoutOf(%q, %q) = %q, want %q", tc.name, tc.hint, tc.held, got, tc.want)
		}
	}
}

func TestShowsDays(t *testing.T) {
	months := [][]string{{"january"}, {"february"}, {"march", "märz"}}
	for _, tc := range []struct {
		name, asked, shown, layout string
		want                       bool
	}{
		{"a month's name", "2027-03-04", "Thursday, March 4th, 2027", "", true},
		{"another language", "2027-03-04", "4. März 2027", "", true},
		{"a range", "2027-03-01 - 2027-03-09", "2027-03-01 to 2027-03-09", "", true},
		{"half a range", "2027-03-01 - 2027-03-09", "2027-03-01", "", false},
		{"the day before", "2027-03-04", "03/03/2027", "", false},
		{"day and month swapped", "2027-03-04", "03/04/2027", "02/01/2006", false},
		{"a time that the widget adds", "2027-03-04", "2027-03-04 12:00", "", true},
		{"an afternoon", "2027-03-04T15:30", "03/04/2027 3:30 PM", "", true},
		{"the wrong half of the day", "2027-03-04T15:30", "03/04/2027 3:30 AM", "", false},
		{"a lost time", "2027-03-04 15:30:00", "2027-03-04 00:00:00", "", false},
		{"nothing", "2027-03-04", "", "", false},
	} {
		if got := showsDays(tc.shown, parseMoments(tc.asked), tc.layout, months); got != tc.want {
			t.Errorf("%s: showsDays(%q) for %q = %v", tc.name, tc.shown, tc.asked, got)
		}
	}
}

func TestAFormattedDayShowsThatDayAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day := func(name string) moment {
			return moment{day: time.Date(1950, 1, rapid.IntRange(1, 36_000).Draw(t, name), 0, 0, 0, 0, time.UTC)}
		}
		asked, other := day("asked"), day("other")
		layout := layoutOf([]string{rapid.SampledFrom([]string{"dd/mm/yyyy", "MM/DD/YYYY", "yyyy-mm-dd", "d.m.yy"}).Draw(t, "hint")}, "")
		if got := showsDays(other.format(layout), []moment{asked}, layout, nil); got != (asked == other) {
			t.Fatalf("%s taken for %s: %v", other.format(layout), asked.format(layout), got)
		}
	})
}
