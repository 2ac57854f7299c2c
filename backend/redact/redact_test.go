package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"

	"bobby/backend/wire"
)

type scrubCase struct{ name, value, text, want string }

func checkScrub(t *testing.T, add func(*Values, string), cases []scrubCase) {
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			var values Values
			add(&values, tc.value)
			if got, want := values.Scrub(tc.text), strings.ReplaceAll(tc.want, "█", Mark); got != want {
				t.Errorf("Scrub(%q) = %q, want %q", tc.text, got, want)
			}
		})
	}
}

func TestASecretIsFoundHoweverAPageRepeatsIt(t *testing.T) {
	checkScrub(t, (*Values).AddSecret, []scrubCase{
		{"as typed", "hunter2", "wrong: hunter2.", "wrong: █."},
		{"in a query", "p@ss w&rd", "/in?pw=p%40ss+w%26rd&go=1", "/in?pw=█&go=1"},
		{"encoded twice", "p@ss!", "next=%2Fin%3Fpw%3Dp%2540ss%2521", "next=%2Fin%3Fpw%3D█"},
		{"with a percent sign of its own", "a%41b-c", "a%41b-c or a%2541b-c", "█ or █"},
		{"in markup", `a<b&"c`, `<input value="a&lt;b&amp;&#34;c">`, `<input value="█">`},
		{"quoted in a message", `say "hi"\`, `no "say \"hi\"\\" here`, `no "█" here`},
		{"in base64", "hunter22", "token=aHVudGVyMjI=", "token=█="},
		{"in base64 after a user name", "hunter22", "YWRhQGV4YW1wbGUuY29tOmh1bnRlcjIy", "YWRhQGV4YW1wbGUuY29tO█"},
		{"from a windows-1252 form", "Grünwälder42", "?pw=Gr%FCnw%E4lder42&go", "?pw=█&go"},
		{"with a letter that the form's set lacks", "山田-pass", "?pw=%26%2323665%3B%26%2330000%3B-pass", "?pw=█"},
		{"in ASCII JSON", "Grün-42", `{"pw":"Gr\u00fcn-42"}`, `{"pw":"█"}`},
		{"in capitals", "made-up-Walrus-58", "MADE-UP-WALRUS-58", "█"},
		{"with a card's spaces", "4242424242424242", "Card 4242 4242 4242 4242 ok", "Card █ ok"},
		{"a code in groups", "481516", "Code 481 516 sent", "Code █ sent"},
		{"cut short", "correct-horse-battery-7", "is correct-horse-batt…", "is █…"},
		{"a short code stands alone", "737", "cvc=737, order 17370", "cvc=█, order 17370"},
		{"an ordinary word keeps its label", "password", "Password: password", "Password: █"},
		{"two characters tell nothing", "12", "12 items", "12 items"},
	})
}

func TestATypedValueIsFoundInEverySpelling(t *testing.T) {
	checkScrub(t, (*Values).AddTyped, []scrubCase{
		{"in a purpose", "ada@example.com", "enter ADA@example.com here", "enter █ here"},
		{"in a regex", "ada@example.com", `^ada@example\.com$`, "^█$"},
		{"as a slug", "Ada Lovelace", "/people/ada-lovelace/edit", "/people/█/edit"},
		{"behind a mask", "2025550143", "(202) 555-0143", "(█"},
		{"short, as a word", "US", "ship to US for a customer", "ship to █ for a customer"},
		{"without spaces", "山", "氏名は山です", "氏名は█です"},
		{"only punctuation", "!?!", "say !?!", "say █"},
		{"from a windows-1252 form", "Grünwälder", "?name=Gr%FCnw%E4lder", "?name=█"},
		{"empty", "", "anything", "anything"},
	})
}

func TestNoValueOutlivesScrubbing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[!-~]{0,4}[XYZ]{3}[ -~äß山]{2,20}[QK]`).Draw(t, "value")
		write := rapid.SampledFrom([]func(string) string{strings.Clone, url.QueryEscape, url.PathEscape}).Draw(t, "encoding")
		text := rapid.String().Draw(t, "before") + " " + write(value) + " " + rapid.String().Draw(t, "after")
		var secrets, typed Values
		secrets.AddSecret(value)
		typed.AddTyped(value)
		for _, values := range []*Values{&secrets, &typed} {
			if got := values.Scrub(text); strings.Contains(got, write(value)) || !utf8.ValidString(got) {
				t.Fatalf("Scrub(%q) = %q", text, got)
			}
		}
	})
}

func TestNoSecretCanBeDecodedFromBase64OrALegacyForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[!-~äöüßé]{6,24}`).Draw(t, "value")
		latin, _ := charmap.Windows1252.NewEncoder().String(value)
		sent := rapid.SampledFrom([]string{value, latin}).Draw(t, "bytes")
		whole := rapid.StringMatching(`[a-z@.]{0,20}:`).Draw(t, "before") + sent + rapid.StringMatching(`[ -~]{0,5}`).Draw(t, "after")
		alphabet := rapid.SampledFrom([]*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding}).Draw(t, "alphabet")
		escape := rapid.SampledFrom([]func(string) string{strings.Clone, url.QueryEscape}).Draw(t, "escape")
		var secrets Values
		secrets.AddSecret(value)

		encoded := alphabet.EncodeToString([]byte(whole))
		left, _ := url.PathUnescape(strings.ReplaceAll(secrets.Scrub(escape(encoded)), Mark, ""))
		if hidden := len(encoded) - len(left); hidden < len(sent)*8/6-1 {
			t.Fatalf("only %d characters of %s are hidden: %s", hidden, encoded, left)
		}
		if got := secrets.Scrub("?p=" + url.QueryEscape(sent) + "&"); strings.Contains(got, url.QueryEscape(sent)) || !strings.Contains(got, Mark) {
			t.Fatalf("the form's query became %s", got)
		}
	})
}

func FuzzScrub(f *testing.F) {
	f.Add("p%2", "%25%32 p%2\xff")
	f.Add("İstanbul 12", "i̇stanbul12 ISTANBUL-12")
	f.Fuzz(func(t *testing.T, value, text string) {
		var values Values
		values.AddSecret(value)
		values.AddTyped(value)
		if got := values.Scrub(text); !values.Holds(text) && got != text {
			t.Errorf("Scrub(%q) = %q, although it holds no value", text, got)
		}
	})
}

func TestDeepRewritesTextAndLeavesTheRest(t *testing.T) {
	var values Values
	values.AddSecret("737")
	original := wire.Outcome{
		Status: wire.StatusFailed, CommandID: "a-737-b", Error: wire.Fail(wire.VerificationFailed, "saw 737"),
		Steps: []wire.Outcome{{Evidence: wire.EvidenceList{
			wire.Extraction{Field: "cvc", Value: new("737")},
			wire.Glance{URL: "/pay?cvc=737", Controls: []wire.Control{{Options: []string{"737"}}}},
			wire.ScriptResult{Value: json.RawMessage(`{"z":737, "737":["\u003737",1.50,null]}`)},
		}}},
	}
	before, _ := json.Marshal(original)
	scrubbed, err := json.Marshal(Deep(original, values.Scrub))
	if err != nil {
		t.Fatal(err)
	}
	if strings.Count(string(scrubbed), "737") != 1 || !strings.Contains(string(scrubbed), "a-737-b") {
		t.Errorf("only the command's id may keep the digits: %s", scrubbed)
	}
	if want := `{"z":"[redacted]","[redacted]":["[redacted]",1.50,null]}`; !strings.Contains(string(scrubbed), want) {
		t.Errorf("the script's result is not %s: %s", want, scrubbed)
	}
	if after, _ := json.Marshal(original); string(after) != string(before) {
		t.Errorf("the original changed: %s", after)
	}
}

func TestPersonalHidesAddressesAndLongNumbers(t *testing.T) {
	got := Personal("Pay ada@example.com with 4242 4242, step 2 of 12")
	if want := "Pay [redacted] with [redacted], step 2 of 12"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestURLSecretsGoByTheirNames(t *testing.T) {
	for text, want := range map[string]string{
		"https://ada:hunter2@shop.example/":            "https://ada:█@shop.example/",
		"at /in?user%5Bpassword%5D=a%20b&next=1, then": "at /in?user%5Bpassword%5D=█&next=1, then",
		"/pay?cardNumber=4242&cvc=737#otp=123456":      "/pay?cardNumber=█&cvc=█#otp=█",
		"https://shop.example:8443/?pass=day&hotpot=2": "https://shop.example:8443/?pass=day&hotpot=2",
	} {
		if got, want := URLSecrets(text), strings.ReplaceAll(want, "█", Mark); got != want {
			t.Errorf("URLSecrets(%q) = %q, want %q", text, got, want)
		}
	}
}

func BenchmarkScrubALongPage(b *testing.B) {
	var values Values
	values.AddSecret("made-up-Walrus-58")
	text := strings.Repeat("SKU-1437 Blue kettle 19.99 Edit\n", 2000)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		values.Scrub(text)
	}
}
