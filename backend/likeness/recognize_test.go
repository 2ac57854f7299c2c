package likeness

import "testing"

func button(name string, marks ...string) Control {
	return Control{Kind: kindPress, Role: "button", Type: "submit", Submits: true, Name: name, Marks: marks, Form: "order"}
}

func field(name string, marks ...string) Control {
	return Control{Kind: "text", Role: "textbox", Type: "text", Name: name, Marks: marks, Form: "order"}
}

func link(name string) Control {
	return Control{Kind: kindPress, Role: "link", Type: "a", Name: name, Form: "order"}
}

// The resolver is played as one that takes any control for the intended one, so each refusal here is this package's own.
func TestWhichControlIsTheSavedOne(t *testing.T) {
	for _, tc := range []struct {
		name       string
		saved, now Control
		beside     string // a neighbour when it was saved
		same       bool
	}{
		{"a button in other words", button("Submit"), button("Send"), "", true},
		{"a button with a filler", button("Save"), button("Save your changes"), "", true},
		{"a button that says more", button("Save"), button("Save as draft"), "", false},
		{"one that says more under the same id", button("Pay", "id=pay"), button("Pay later", "id=pay"), "", false},
		{"one that says more without spaces", button("保存"), button("下書き保存"), "", false},
		{"one with another verb that says more", button("Save"), button("Store copy"), "", false},
		{"a button that was there before", button("Submit"), button("Send"), "Send", false},
		{"a button whose value is its label", button("Log in", "name=commit:Log in"), button("Sign in", "name=commit:Sign in"), "", true},
		{"a button with another value", button("Submit", "name=do:final"), button("Send", "name=do:test"), "", false},
		{"a button that became a link", button("Log in"), link("Log in"), "", true},
		{"a link that stood beside the button", button("Log in"), link("Log in"), "Log in", false},
		{"a field with the same name for the server", field("Email", "name=mail"), field("Where to reach you", "name=mail"), "", true},
		{"a field with another", field("Email", "name=mail"), field("E-mail", "name=backup"), "", false},
		{"an unmarked field that says more", field("Email"), field("Previous email"), "", false},
		{"a numbered mark that spells the name", field("Username", "name=ctl00$username"), field("Your login name", "name=ctl00$username"), "", true},
		{"a mark that is only a position", field("Email", "name=field_3"), field("Email of a friend", "name=field_3"), "", false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			mates := []string{"Quantity", "Cancel"}
			saved, _ := Seen{Control: tc.saved, MateNames: mates, OtherNames: []string{tc.beside}}.Keep(tc.saved.Name, func(string) bool { return false })
			got := Recognize(saved, []Seen{{Control: tc.now, MateNames: mates}}, func(int) Meaning { return Intended })
			if same := got.Index == 0; same != tc.same {
				t.Errorf("%s is taken for %s: %t", tc.now, tc.saved, same)
			}
		})
	}
}

func TestATwinWhoseRowHasGrownIsNotTheSavedOne(t *testing.T) {
	help := func(row ...string) Control {
		c := button("Help")
		c.Row = row
		return c
	}
	seen := Seen{Control: help("Card number"), Namesakes: []Control{help("Phone"), help("Security code")}}
	seen.Twins = 2
	saved, _ := seen.Keep("Help", func(string) bool { return false })
	find := func(other Control) int {
		return Recognize(saved, []Seen{{Control: help("Phone")}, {Control: other}}, func(int) Meaning { return Intended }).Index
	}
	if found := find(help("Card number")); found != 1 {
		t.Errorf("with another twin gone, it found %d", found)
	}
	if found := find(help("Card number", "Security code")); found >= 0 {
		t.Errorf("with itself gone, it found %d", found)
	}
	seen.Namesakes[1].Row = nil
	saved, _ = seen.Keep("Help", func(string) bool { return false })
	if found := find(help("Card number")); found >= 0 {
		t.Errorf("where a twin with no row of its own may have taken its row, it found %d", found)
	}
}
