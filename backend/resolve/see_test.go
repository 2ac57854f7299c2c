package resolve_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func eachTab(t *testing.T, test func(tab tab)) {
	browsertest.Each(t, func(t *testing.T, browser driver.Browser) { test(newTab(t, browser)) })
}

func namesOf(candidates []resolve.Candidate) []string {
	names := make([]string, len(candidates))
	for i, c := range candidates {
		names[i] = c.Name
	}
	return names
}

func TestOnlyWhatAPersonCouldUseIsACandidate(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body>
			<input aria-label="no" hidden><input aria-label="no" style="visibility: hidden"><input aria-label="no" style="opacity: 0">
			<input aria-label="no" style="position: absolute; left: -9999px"><input aria-label="no" style="position: absolute; top: -500px">
			<input aria-label="no" style="position: fixed; left: 100vw"><input aria-label="no" style="position: absolute; left: 99999px">
			<input aria-label="no" style="width: 0; height: 0; padding: 0; border: 0"><input aria-label="no" style="transform: scale(0)">
			<div style="position: absolute; clip: rect(0 0 0 0)"><input aria-label="no"></div>
			<div style="clip-path: inset(50%)"><input aria-label="no"></div>
			<div style="max-height: 0; overflow: hidden"><input aria-label="no"></div>
			<div style="width: 200px; overflow: hidden"><input aria-label="no" style="margin-left: 300px"></div>
			<details><summary></summary><input aria-label="no"></details>
			<input aria-label="no" aria-hidden="true" tabindex="-1"><input aria-label="no" name="honeypot">
			<div aria-hidden="true"><input aria-label="no" tabindex="-1"></div>
			<div hidden><label><input type="checkbox" aria-label="no"> x</label><input type="file" aria-label="no"></div>
			<p><input type="checkbox" aria-label="no" style="position: absolute; left: -9999px"></p>
			<p>Text <input type="checkbox" aria-label="no" style="display: none"></p>

			<div style="height: 40px; overflow: auto"><p style="height: 900px"></p><input aria-label="scrolled"></div>
			<div style="height: 0; overflow: hidden"><input aria-label="escapes" style="position: absolute; top: 10px"></div>
			<div style="display: contents"><input aria-label="boxless parent"></div>
			<label><input type="checkbox" style="display: none"> styled</label>
			<span style="display: inline-block; position: relative; width: 20px; height: 20px"><input type="radio" aria-label="transparent" style="opacity: 0; position: absolute"></span>
			<div><button>Browse</button><input type="file" aria-label="upload" hidden></div>
			<p style="height: 3000px"></p><input aria-label="below the fold">`)
		want := []string{"scrolled", "escapes", "boxless parent", "styled", "transparent", "upload", "below the fold"}
		if got := namesOf(tab.collect(resolve.Query{Want: resolve.WantText, Purpose: "it"})); !slices.Equal(got, want) {
			tab.Errorf("candidates are %q, want %q", got, want)
		}
		if got := tab.find(wire.Target{CSS: "[aria-label=no]"}); len(got) > 0 {
			tab.Errorf("hints reached the hidden %v", got[0].Target)
		}
	})
}

func TestEveryTargetFindsItsElementAgain(t *testing.T) {
	pages, err := filepath.Glob("testdata/*.html")
	if err != nil {
		t.Fatal(err)
	}
	eachTab(t, func(tab tab) {
		for _, page := range pages {
			tab.show(readPage(tab, filepath.Base(page)))
			for _, c := range tab.find(wire.Target{CSS: controlSelector + ", td"}) {
				// A plain name is the easy case, and the bulk.
				if c.Target.CSS == "" && c.Target.Ordinal == nil && !strings.HasSuffix(page, "names.html") {
					continue
				}
				if again := tab.find(c.Target); len(again) != 1 || again[0].Ref != c.Ref {
					tab.Errorf("%s: %v found %d elements", page, c.Target, len(again))
				}
			}
		}
	})
}

func TestHintsAreConstraints(t *testing.T) {
	near := func(kind wire.MatchKind, value string) *wire.TextMatch {
		return &wire.TextMatch{Kind: kind, Value: value}
	}
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body>
			<label>Email address * <input data-is="email"></label><label>Email address of a friend <input data-is="friend" data-testid="pal"></label>
			<fieldset><legend>Billing</legend><label>Postcode <input data-is="billing"></label></fieldset>
			<fieldset><legend>Shipping</legend><label>Postcode <input data-is="shipping"></label></fieldset>
			<fieldset><legend>Speed</legend><label><input type="radio" name="s" data-is="slow"> Slow</label><label><input type="radio" name="s"> Fast</label></fieldset>
			<p>Nickname <input data-is="nick"></p>
			<ul><li>Ada <button data-is="ada"><span>Remove</span></button><li>Grace <button data-is="grace">Remove</button></ul>
			<button data-is="save"><b>Save</b></button><button>Save all</button><a href="#">Nickname rules</a><div id="card"></div>
			<script>card.attachShadow({ mode: "open" }).innerHTML = '<label>Postcode <input data-is="inner"></label>'</script>`)
		for _, tc := range []struct {
			want    resolve.Want
			purpose string
			hints   wire.Target
			outcome string
		}{
			{resolve.WantText, "anything", wire.Target{Role: "textbox", NearText: near(wire.MatchExact, "Email address")}, "#email"},
			{resolve.WantText, "anything", wire.Target{AccessibleName: "email ADDRESS"}, "#email"},
			{resolve.WantText, "email address", wire.Target{AccessibleName: "Email"}, "notFound"},
			{resolve.WantText, "email address", wire.Target{Role: "combobox"}, "notFound"},
			{resolve.WantText, "anything", wire.Target{TestID: "pal"}, "#friend"},
			{resolve.WantText, "anything", wire.Target{Label: "Nickname"}, "#nick"},
			{resolve.WantText, "anything", wire.Target{NearText: near(wire.MatchRegex, `(?i)fri.nd$`)}, "#friend"},
			{resolve.WantText, "anything", wire.Target{AccessibleName: "Postcode"}, "ambiguous"},
			{resolve.WantText, "shipping postcode", wire.Target{AccessibleName: "Postcode"}, "#shipping"},
			{resolve.WantText, "anything", wire.Target{AccessibleName: "Postcode", NearText: near(wire.MatchContains, "Bill")}, "#billing"},
			{resolve.WantText, "anything", wire.Target{Role: "textbox", AccessibleName: "Postcode", Ordinal: new(1)}, "#shipping"},
			{resolve.WantText, "postcode", wire.Target{Role: "textbox", AccessibleName: "Postcode", Ordinal: new(3)}, "notFound"},
			{resolve.WantText, "postcode", wire.Target{Role: "textbox", Ordinal: new(1)}, "#shipping"},
			{resolve.WantText, "postcode", wire.Target{Ordinal: new(0)}, "#billing"},
			{resolve.WantText, "passport number", wire.Target{Role: "textbox", Ordinal: new(0)}, "notFound"},
			{resolve.WantText, "anything", wire.Target{NearText: near(wire.MatchContains, "Nick")}, "#nick"},
			{resolve.WantText, "postcode", wire.Target{ShadowPath: []string{"#card"}}, "#inner"},
			{resolve.WantCheck, "anything", wire.Target{Label: "Nickname"}, "wrongKind"},
			{resolve.WantSelect, "anything", wire.Target{Role: "group", AccessibleName: "Speed"}, "#slow"},
			{resolve.WantSelect, "speed", wire.Target{Role: "radiogroup", AccessibleName: "Speed"}, "#slow"},
			{resolve.WantActivate, "anything", wire.Target{Role: "button", NearText: near(wire.MatchExact, "Grace")}, "#grace"},
			{resolve.WantActivate, "remove Ada", wire.Target{Text: "Remove"}, "#ada"},
			{resolve.WantActivate, "", wire.Target{CSS: "[data-is=ada], [data-is=save]"}, "ambiguous"},
			{resolve.WantActivate, "remove Ada Byron", wire.Target{Text: "Remove"}, "ambiguous"},
			{resolve.WantActivate, "anything", wire.Target{Text: "Save"}, "#save"},
		} {
			tab.expect(resolve.Query{Want: tc.want, Purpose: tc.purpose, Hints: tc.hints}, tc.outcome)
		}
	})
}

func TestAnExactNameIsTakenOnlyWhenOneUsableControlHasIt(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body><label hidden>Email <input></label><label>Email <input data-is="email"></label><label>Email again <input></label>
			<label>Town <input></label><label>Town <input role="combobox"></label><p inert><label>Pet <input></label></p><button data-is="save">Save</button>`)
		for name, want := range map[string]string{"Email": "#email", "Town": "ambiguous", "Pet": "blocked", "e-mail": "#email"} {
			tab.expect(resolve.Query{Want: resolve.WantText, Name: name, Purpose: "fill this in"}, want)
		}
		tab.expect(resolve.Query{Want: resolve.WantSubmit, Purpose: "Save"}, "#save")
	})
}

func TestAClickIsSettledByAName(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><style>tr:not(:first-child) a { visibility: hidden }</style><body><a href=/new data-is=new>New Issue</a> <a href=/old>New issues since May</a>
			<p hidden><a href=/draft>New issue</a></p><table><tr><td>Mint<td><a href=/1>Remove</a><tr><td>Sencha<td><a href=/2>Remove</a></table>`)
		named := resolve.Query{Want: resolve.WantActivate, Purpose: "new issue"}
		if got := tab.collect(named); len(got) != 1 {
			tab.Errorf("a name that one link has gave %d candidates", len(got))
		}
		tab.expect(named, "#new")
		// The other row's twin only waits for the pointer.
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "Remove"}, "ambiguous")
	})
}

func TestALongMenuGivesOnlyTheValuesThatAreAskedFor(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body><nav>` + strings.Repeat(`<a href=/aisle>Garden</a> `, 40) + `<a href=/basket>Basket (3)</a></nav><h1>Teapot</h1>`)
		var texts []string
		for _, c := range tab.collect(resolve.Query{Want: resolve.WantValue, Purpose: "number of items in the cart"}) {
			texts = append(texts, c.Text)
		}
		if got := strings.Join(texts, "|"); got != "Basket (3)|Teapot" {
			tab.Errorf("got %s", got)
		}
	})
}

func TestACandidateNeverHoldsWhatWasTyped(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body><form><ul><li>
			<label id="l">Repeat <input value="canary"> times <input type="checkbox"></label><button aria-labelledby="l">Go</button>
			<label>Notes <textarea>canary</textarea></label><div contenteditable><p>canary <a href="#">canary</a></p><h2>canary</h2></div><input>
			<label hidden for="x">Old <textarea>canary</textarea></label><input id="x"><div role="textbox">canary</div><input type="password" value="canary"></ul></form>`)
		for _, want := range []resolve.Want{resolve.WantAny, resolve.WantValue} {
			got, err := json.Marshal(tab.collect(resolve.Query{Want: want, Purpose: "notes"}))
			if err != nil || strings.Contains(string(got), "canary") || !strings.Contains(string(got), "Notes") {
				tab.Errorf("%s: %s %v", want, got, err)
			}
		}
	})
}

func TestSecretFieldsAreSensitive(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><meta charset="utf-8"><body>
			<input type="password" id="revealed"><input autocomplete="one-time-code"><input autocomplete="billing cc-number"><input name="cardNumber">
			<input name="cvv"><label>Security code <input></label><label>Prüfnummer <input></label><input placeholder="请输入验证码">
			<p>Card number <input></p><label>Expiry date <input></label><p><input maxlength="1"><input maxlength="1"><input maxlength="1"><input maxlength="1"></p>
			<label>plain postcode <input></label><label>plain shipping pincher <input name="passenger"></label><label>plain: show password <input type="checkbox"></label>`)
		tab.collect(resolve.Query{Want: resolve.WantActivate, Purpose: "it", Hints: wire.Target{CSS: "p"}})
		tab.evaluate(`revealed.type = "text"`)
		fields := tab.collect(resolve.Query{Want: resolve.WantText, Purpose: "it"})
		if len(fields) != 14 {
			tab.Errorf("got %d fields; a row of boxes is one", len(fields))
		}
		for _, c := range fields {
			if c.Sensitive == strings.HasPrefix(c.Name, "plain") {
				tab.Errorf("%v: sensitive is %v", c.Target, c.Sensitive)
			}
		}
	})
}

func TestAModalBlocksWhatIsBehindIt(t *testing.T) {
	const behind = `<!doctype html><h1>Page</h1><label>City <input data-is="city"></label>`
	const form = `<label>Email <input data-is="email"></label>`
	eachTab(t, func(tab tab) {
		for layer, city := range map[string]string{
			`<dialog id="d">` + form + `</dialog><script>d.showModal()</script>`:                                        "blocked",
			`<div role="dialog" aria-modal="true" style="position: fixed; top: 40%">` + form + `</div>`:                 "blocked",
			`<div style="position: fixed; inset: 0; background: white">` + form + `</div>`:                              "blocked",
			`<dialog open style="top: 300px">` + form + `</dialog>`:                                                     "#city",
			`<div style="position: fixed; inset: 0; background: #0001; pointer-events: none"></div>` + form:             "#city",
			`<div style="position: fixed; inset: 0; z-index: -1; background: #0003"></div>` + form:                      "#city",
			`<div role="dialog" aria-modal="true" style="position: fixed; inset: 0; visibility: hidden">x</div>` + form: "#city",
			`<div style="position: fixed; inset: auto 0 0; background: wheat">Cookies <button>OK</button></div>` + form: "#city",
		} {
			tab.show(behind + layer)
			tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "email"}, "#email")
			tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "city"}, city)
		}
		tab.show(`<!doctype html><div style="position: fixed; inset: 0; overflow: auto; background: white">` + behind + `</div>`)
		tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "city"}, "#city")
	})
}

func TestSlottedControlsBelongToTheComponentThatDrawsThem(t *testing.T) {
	eachTab(t, func(tab tab) {
		tab.show(`<!doctype html><body>
			<div id="group"><span role="radio" aria-checked="false">Small</span> <span role="radio" aria-checked="false">Large</span></div>
			<div id="notice">We use cookies. <button data-is="reject">Reject</button></div>
			<script>
				group.attachShadow({ mode: "open" }).innerHTML = '<div role="radiogroup" aria-label="Size" data-is="size"><slot></slot></div>';
				notice.attachShadow({ mode: "open" }).innerHTML = '<div style="position: fixed; bottom: 0"><slot></slot></div>';
			</script>`)
		got := tab.rank(resolve.Query{Want: resolve.WantSelect, Purpose: "size"})
		if got.Verdict != resolve.Chosen || !slices.Equal(got.Matches[0].Options, []string{"Small", "Large"}) {
			tab.Errorf("got %+v", got)
		}
		tab.expect(resolve.Query{Want: resolve.WantDismiss, Purpose: "dismiss the cookie banner"}, "#reject")
	})
}

func TestNoticesAreToldFromThePagesOwnFurniture(t *testing.T) {
	const page = `<!doctype html><meta charset="utf-8"><h1>News</h1><p>A story <button>Close</button></p>`
	eachTab(t, func(tab tab) {
		for notice, want := range map[string]string{
			`<div class="cookie-bar">This site uses cookies. <button data-is="it">Got it</button></div>`:                                                                      "#it",
			`<div role="alert">Your trial ends soon <button data-is="it" aria-label="Dismiss">×</button></div>`:                                                               "#it",
			`<div style="position: sticky; top: 0">Spring sale! <button data-is="it">✕</button></div>`:                                                                        "#it",
			`<div style="position: fixed; inset: 0; background: #0008"><div>Join us <a href="#" data-is="it">No, thanks</a> <button>Join</button></div></div>`:                "#it",
			`<div style="position: fixed; inset: 0; background: #0008"><div>Get the app <button data-is="it" class="modal__close-btn"><i></i></button></div></div>`:           "#it",
			`<div style="position: fixed; inset: 0; background: #0008"><div>Get the app <div data-is="it" class="close" style="width: 20px; height: 20px"></div></div></div>`: "#it",
			`<div style="position: absolute; inset: 20%; z-index: 9; background: white">Survey <button data-is="it">Not now</button> <button>Start</button></div>`:            "#it",
			`<dialog id="d">You will be charged $40 <button>Continue</button> <button>Change plan</button></dialog><script>d.showModal()</script>`:                            "notFound",
			`<header style="position: fixed; top: 0"><a href="/">A long site name</a> <button>Cancel</button></header>`:                                                       "notFound",
			`<div style="position: fixed; bottom: 0"><button>Cancel</button> <button>Save</button></div>`:                                                                     "notFound",
			`<div style="position: fixed; bottom: 0; display: none">Cookies <button>Reject</button></div>`:                                                                    "notFound",
		} {
			tab.show(page + notice)
			tab.Log(notice)
			tab.expect(resolve.Query{Want: resolve.WantDismiss, Purpose: "dismiss what is in the way"}, want)
		}
	})
}
