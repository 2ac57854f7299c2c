package tomledit_test

import (
	"testing"

	"bobby/backend/tomledit"
)

func TestSet(t *testing.T) {
	for _, tc := range []struct{ name, before, after string }{
		{"empty file", "", "[a.b]\nc = \"x\"\n"},
		{"value beside a comment", "[a.b]\nc = 1 # why\n", "[a.b]\nc = \"x\" # why\n"},
		{"value over several lines", "[a.b]\nc = [\n1,\n]\nd = 2", "[a.b]\nc = \"x\"\nd = 2"},
		{"new key before the next table", "[a.b]\n\n# next\n[z]\n", "[a.b]\nc = \"x\"\n\n# next\n[z]\n"},
		{"dotted keys", "[a]\nb.d = 1", "[a]\nb.d = 1\nb.c = \"x\"\n"},
		{"inline table", "a = {z = 1}\n", "a = {b = {c = 'x'}, z = 1}\n"},
		{"mark and CRLF", "\uFEFFz = 1\r\n", "\uFEFFz = 1\r\n\r\n[a.b]\r\nc = \"x\"\r\n"},
		{"broken file", "[a", ""},
		{"array of tables elsewhere", "[[z]]\n", "[[z]]\n\n[a.b]\nc = \"x\"\n"},
		{"a value in the table's place", "a = 1\n", ""},
	} {
		got, err := tomledit.Set([]byte(tc.before), tomledit.Key{"a", "b", "c"}, "x")
		if string(got) != tc.after || (err != nil) != (tc.after == "") {
			t.Errorf("%s: got %q, %v; want %q", tc.name, got, err, tc.after)
		}
	}
}

func TestDelete(t *testing.T) {
	for _, tc := range []struct{ name, before, after string }{
		{"table and sub-table", "[a.b]\nc = 1\n[a.b.d]\ne = 1\n# next\n[a.bb]\n", "# next\n[a.bb]\n"},
		{"dotted key", "a.b = 1\na.c = 2\n", "a.c = 2\n"},
		{"inline member", "a = {b = 1, c = 2}\n", "a = {c = 2}\n"},
		{"absent", "z = 1\n", "z = 1\n"},
	} {
		if got, err := tomledit.Delete([]byte(tc.before), tomledit.Key{"a", "b"}); string(got) != tc.after || err != nil {
			t.Errorf("%s: got %q, %v; want %q", tc.name, got, err, tc.after)
		}
	}
}

func TestEditingAListKeepsItsComments(t *testing.T) {
	const before = "l = [ # top\n    'a#1', # first\n    # banks\n    \"b\" # second\n] # end\n"
	for after, items := range map[string][]string{
		"l = [ # top\n    'a#1', # first\n    # banks\n    \"b\", # second\n    \"c\",\n] # end\n": {"a#1", "b", "c"},
		"l = [ # top\n    # first\n    # banks\n    \"b\", # second\n] # end\n":                    {"b"},
		"l = [ # top\n    \"b\",\n    'a#1', # first\n    # banks\n    # second\n] # end\n":        {"b", "a#1"},
		"l = [ # top\n    # first\n    # banks\n    # second\n] # end\n":                           {},
	} {
		if got, err := tomledit.Set([]byte(before), tomledit.Key{"l"}, items); string(got) != after || err != nil {
			t.Errorf("%q: got %q, %v; want %q", items, got, err, after)
		}
	}
}
