package resolve_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
	"bobby/backend/wire"
)

func explain(r resolve.Ranking) string {
	text := cmp.Or(verdicts[r.Verdict], "chosen")
	for _, m := range r.Matches[:min(len(r.Matches), 3)] {
		text += fmt.Sprintf("\n\t%.2f %q %v %.30s: %s", m.Confidence, m.Name, m.Target, m.Text, strings.Join(m.Reasons, "; "))
	}
	return text
}

// outcome is the chosen control's name, or the verdict.
func outcome(r resolve.Ranking) string {
	if r.Verdict == resolve.Chosen {
		return r.Matches[0].Name
	}
	return verdicts[r.Verdict]
}

// expectLine fails on a miss that is not a known one. A known one must still never choose the wrong control.
func expectLine(t testing.TB, line corpus.Line, passed bool, got resolve.Ranking) {
	t.Helper()
	switch q := line.Query; {
	case !passed && (!line.Known || got.Verdict == resolve.Chosen && !line.KnownWrong):
		t.Errorf("%s %q %v%s: want %s, got %s", q.Want, q.Purpose, q.Hints, line.Names, line.Outcome, explain(got))
	case passed && line.Known:
		t.Logf("%s %q is marked as a known failure, and passes", q.Want, q.Purpose)
	}
}

func TestControlsAreFoundByTheirMeaning(t *testing.T) {
	for _, line := range corpus.ParseScript(readPage(t, "wording.list")) {
		got := resolve.Rank(line.Query, corpus.Controls(line.Query.Want, line.Names))
		expectLine(t, line, outcome(got) == line.Outcome, got)
	}
}

func TestANoticeIsDismissedByItsLeastCommittingControl(t *testing.T) {
	const cookies, offer = "We use cookies.", "Get 10% off your first order."
	for _, tc := range []struct{ purpose, notice, page, want string }{
		{"dismiss the banner", cookies, "Accept all, Manage preferences, Reject all", "Reject all"},
		{"dismiss the banner", cookies, "Accept all, Close", "Close"},
		{"dismiss the banner", cookies, "Alle akzeptieren, Nur notwendige", "Nur notwendige"},
		{"dismiss the banner", cookies, "Tout accepter, Continuer sans accepter", "Continuer sans accepter"},
		{"dismiss the banner", cookies, "同意する, 同意しない", "同意しない"},
		{"dismiss the banner", cookies, "Learn more, Got it", "Got it"},
		{"dismiss the banner", cookies, "Accept", "Accept"},
		{"dismiss the banner", cookies, "Accept all, Cookie settings", "notFound"},
		{"reject the cookies", cookies, "Accept", "notFound"},
		{"accept the cookies", cookies, "Necessary only, Allow all", "Allow all"},
		{"accept the cookies", cookies, "Accept selected, Accept all, Reject", "Accept all"},
		{"close the popup", offer, "Yes please, No thanks", "No thanks"},
		{"close the popup", offer, "Claim my discount, No - I'd rather pay full price", "No - I'd rather pay full price"},
		{"close the popup", offer, "Subscribe", "notFound"},
		{"close the popup", "Delete this project?", "OK, Cancel", "Cancel"},
		{"close the popup", "Your plan ends soon.", "Cancel subscription, Renew", "notFound"},
		{"close the popup", "Your plan ends soon.", "Close account, Renew", "notFound"},
		{"close the popup", "You have unsaved work.", "Keep editing, Cancel order", "notFound"},
		{"dismiss the cookie banner", "Join our newsletter", "Close, Subscribe", "notFound"},
	} {
		page := corpus.Controls(resolve.WantSubmit, tc.page)
		for i := range page {
			page[i].Obstruction, page[i].ScopeText = 99, tc.notice
		}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantDismiss, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.page, tc.want, explain(got))
		}
	}
}

func TestAFormFieldsNameIsTriedExactlyThenRankedWithItsPurpose(t *testing.T) {
	page := corpus.Controls(resolve.WantText, "Email, Work email, Postcode")
	for _, tc := range []struct{ name, purpose, want string }{
		{"Work email", "the email", "Work email"},
		{"zip", "fill this in", "Postcode"},
		{"field_3", "postal code", "Postcode"},
		{"workEmail", "enter the email", "Work email"},
		{"confirm_email", "enter the email", "notFound"},
	} {
		if got := resolve.Rank(resolve.Query{Want: resolve.WantText, Name: tc.name, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q, %q: want %s, got %s", tc.name, tc.purpose, tc.want, explain(got))
		}
	}
}

func TestASubmitPrefersTheFormFilledLast(t *testing.T) {
	for purpose, names := range map[string]string{"Save": "Save, Save", "submit the form": "Search, Request a quote"} {
		page := corpus.Controls(resolve.WantSubmit, names)
		page[0].Submits, page[1].Submits, page[1].InFilledForm = true, true, true
		if got := resolve.Rank(resolve.Query{Want: resolve.WantSubmit, Purpose: purpose}, page); got.Verdict != resolve.Chosen || got.Matches[0].Ref != 2 {
			t.Errorf("%q: got %s", purpose, explain(got))
		}
	}
}

func TestTheFilledFormsPlainButtonDoesWhatItsFormIsFor(t *testing.T) {
	for _, tc := range []struct{ purpose, buttons, want string }{
		{"sign in", "Continue", "Continue"},
		{"submit login", "Войти", "Войти"},
		{"submit login", "Login, Clear", "Login"},
		{"submit login", "Create account", "notFound"},
		{"Pay now", "Continue", "notFound"},
		{"sign out", "Continue", "notFound"},
	} {
		page := corpus.Controls(resolve.WantSubmit, tc.buttons)
		for i := range page {
			page[i].Submits, page[i].InFilledForm, page[i].Headings = true, true, []string{"Sign in"}
		}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantSubmit, Purpose: tc.purpose}, page); outcome(got) != tc.want {
			t.Errorf("%q among %s: want %s, got %s", tc.purpose, tc.buttons, tc.want, explain(got))
		}
	}
}

func TestATieIsBrokenOnlyWhenTheCallerAllowsIt(t *testing.T) {
	page := corpus.Controls(resolve.WantText, "Postcode, Postcode")
	page[0].Groups, page[1].Groups = []string{"Billing"}, []string{"Shipping"}
	q := resolve.Query{Want: resolve.WantText, Purpose: "postcode"}
	got := resolve.Rank(q, page)
	if got.Verdict != resolve.Ambiguous || got.Matches[0].Context != "Billing" || got.Matches[1].Context != "Shipping" || len(got.Matches[0].Reasons) == 0 {
		t.Errorf("a refusal must tell the twins apart, with reasons: %+v", got)
	}
	q.Hints = wire.Target{AllowBestMatch: true}
	if got := resolve.Rank(q, page); got.Verdict != resolve.Chosen {
		t.Errorf("with allowBestMatch: %s", explain(got))
	}
	q.Purpose = "passport number"
	if got := resolve.Rank(q, page); got.Verdict != resolve.NotFound {
		t.Errorf("allowBestMatch must not lower the bar: %s", explain(got))
	}
}

func TestAKindStandsInForANamelessField(t *testing.T) {
	for purpose, traits := range map[string]resolve.Traits{
		"Email address field": {Type: "text", IDs: "user_email"},
		"repeat the password": {Type: "password", Caption: "Confirm password"},
		"billing zip":         {Type: "text", Autocomplete: "billing postal-code"},
	} {
		kind := resolve.KindOf(resolve.Candidate{Ref: 1, Role: "textbox", Traits: traits})
		remembered := []resolve.Candidate{{Role: "textbox", Kind: "phone"}, {Role: "textbox", Kind: kind}}
		if got := resolve.Rank(resolve.Query{Want: resolve.WantAny, Purpose: purpose}, remembered); got.Verdict != resolve.Chosen || got.Matches[0].Kind != kind {
			t.Errorf("%q with kind %q: %s", purpose, kind, explain(got))
		}
	}
	for _, name := range []string{"Favourite tree", "Project name"} {
		if kind := resolve.KindOf(corpus.Controls(resolve.WantText, name)[0]); kind != "" {
			t.Errorf("KindOf(%q) = %q", name, kind)
		}
	}
}

func TestAValueLosesTheLabelThatItStartsWith(t *testing.T) {
	if got := (resolve.Reading{Prefix: "Weight:"}).Value("Weight: 820 g"); got != "820 g" {
		t.Errorf("got %q", got)
	}
}

func TestAnyWordsGiveASoundRanking(t *testing.T) {
	vocabulary := strings.Fields(`enter the in for to or no row second last email password confirm name card 1437 SKU-9 " Ada 's × を 名 入力 search sign in delete field link 6 digit é ß`)
	phrase := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 6), func(words []string) string { return strings.Join(words, " ") })
	text := rapid.OneOf(phrase, phrase, rapid.String())
	candidate := rapid.Custom(func(t *rapid.T) resolve.Candidate {
		c := resolve.Candidate{
			Role: rapid.SampledFrom([]string{"textbox", "button", "link", "checkbox", "combobox", ""}).Draw(t, "role"),
			Name: text.Draw(t, "name"), BehindModal: rapid.Bool().Draw(t, "behind"),
		}
		c.Type = rapid.SampledFrom([]string{"", "text", "password", "select", "boxes"}).Draw(t, "type")
		c.IDs, c.Text, c.Headings, c.Options = text.Draw(t, "ids"), text.Draw(t, "text"), []string{text.Draw(t, "heading")}, []string{text.Draw(t, "option")}
		return c
	})
	wants := []resolve.Want{resolve.WantAny, resolve.WantText, resolve.WantSelect, resolve.WantCheck, resolve.WantSubmit, resolve.WantActivate, resolve.WantDismiss, resolve.WantValue}
	rapid.Check(t, func(t *rapid.T) {
		q := resolve.Query{Want: rapid.SampledFrom(wants).Draw(t, "want"), Purpose: text.Draw(t, "purpose"), Name: rapid.OneOf(rapid.Just(""), text).Draw(t, "field")}
		page := rapid.SliceOfN(candidate, 0, 12).Draw(t, "page")
		resolve.Scan(q)
		got := resolve.Rank(q, page)
		if len(got.Matches) > 10 || (got.Verdict != resolve.NotFound && len(got.Matches) == 0) {
			t.Fatalf("%d matches under verdict %d", len(got.Matches), got.Verdict)
		}
		if slices.ContainsFunc(got.Matches, func(m resolve.Match) bool { return !(m.Confidence >= 0 && m.Confidence <= 1) }) {
			t.Fatalf("a confidence is out of range: %s", explain(got))
		}
		if got.Verdict == resolve.Chosen && got.Matches[0].BehindModal {
			t.Fatalf("chose what is behind a modal: %s", explain(got))
		}
		if again := resolve.Rank(q, page); explain(again) != explain(got) {
			t.Fatalf("first %s\nthen %s", explain(got), explain(again))
		}
	})
}
