package resolve_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/resolve"
)

func TestPreparedCandidatesAreRankedAsAnyOthers(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("Email e-mail address phone mobile Postcode zip first last name username login password " +
		"confirm billing search Save checkout sign in up permit permits number Bestellung Bestellungen 住所 2 the for second button field link"))
	phrase := rapid.Map(rapid.SliceOfN(words, 1, 3), func(parts []string) string { return strings.Join(parts, " ") })
	candidate := rapid.Custom(func(t *rapid.T) resolve.Candidate {
		return resolve.Candidate{
			Role: rapid.SampledFrom([]string{"textbox", "searchbox", "combobox", "button", "link", "checkbox"}).Draw(t, "role"),
			Name: phrase.Draw(t, "name"),
			Form: rapid.SampledFrom([]string{"", "login", "billing"}).Draw(t, "form"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		candidates := rapid.SliceOfN(candidate, 1, 8).Draw(t, "candidates")
		prepared := resolve.Prepare(candidates)
		for _, purpose := range rapid.SliceOfN(phrase, 10, 10).Draw(t, "purposes") {
			q := resolve.Query{Want: resolve.WantAny, Purpose: purpose}
			got, want := prepared.Rank(q), resolve.Rank(q, candidates)
			if got.Verdict != want.Verdict || (want.Verdict == resolve.Chosen && got.Matches[0].Name != want.Matches[0].Name) {
				t.Fatalf("for %q got %+v, want %+v", purpose, got, want)
			}
		}
	})
}
