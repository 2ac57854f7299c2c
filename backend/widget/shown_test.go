package widget

import "testing"

func TestChoiceIsTaken(t *testing.T) {
	red, blue := option{Value: "1", Label: "Red"}, option{Value: "2", Label: "Blue"}
	for _, tc := range []struct {
		name   string
		now    Reading
		marked bool
		want   bool
	}{
		{name: "it shows the label", now: Reading{Items: []string{"Red"}}, want: true},
		{name: "it still shows another", now: Reading{Items: []string{"Red", "Blue"}}},
		{name: "it shows what it did", now: Reading{Items: []string{"Colour"}}},
		{name: "its select has it", now: Reading{Held: []option{red}}, want: true},
		{name: "it shows what its select lacks", now: Reading{Items: []string{"Red"}, Held: []option{}}},
		{name: "its select has more", now: Reading{Held: []option{red, blue}}},
		{name: "its hidden input has the value", now: Reading{Tokens: []string{"1"}}, want: true},
		{name: "its hidden input has more", now: Reading{Tokens: []string{"1", "2"}}},
		{name: "it shows a tag that it did not store", now: Reading{Items: []string{"Red"}, Stored: new("")}},
		{name: "it only counts what its list marked", now: Reading{Items: []string{"1 selected"}}, marked: true, want: true},
		{name: "it only counts", now: Reading{Items: []string{"1 selected"}}},
	} {
		c := choice{chosen: []option{red}, others: []option{red, blue}, before: Reading{Items: []string{"Colour"}}, changed: true, marked: tc.marked}
		if got := c.isTaken(tc.now); got != tc.want {
			t.Errorf("%s: isTaken = %v", tc.name, got)
		}
	}
}
