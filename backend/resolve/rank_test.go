package resolve_test

import (
	"testing"

	"bobby/backend/resolve"
)

func TestProseFindsALabel(t *testing.T) {
	page := []resolve.Candidate{{Role: "textbox", Name: "Email address"}, {Role: "textbox", Name: "Phone"}}
	got := resolve.Rank(resolve.Query{Want: resolve.WantText, Purpose: "enter the applicant email"}, page)
	if got.Verdict != resolve.Chosen || got.Matches[0].Name != "Email address" {
		t.Errorf("got %+v", got)
	}
}
