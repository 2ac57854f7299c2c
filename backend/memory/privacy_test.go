package memory

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func TestPagePatterns(t *testing.T) {
	typed := &Typed{}
	typed.Add("red shoes")
	for path, want := range map[string]string{
		"":                         "/",
		"/cart/?coupon=A#total":    "/cart",
		"/orders/7/items/1234.htm": "/orders/{id}/items/{id}",
		"/a/123e4567-e89b-12d3-a456-426614174000": "/a/{id}",
		"/u/ada@example.com/u/ada%40example.com":  "/u/{id}/u/{id}",
		"/@ada/~ada":                              "/{id}/{id}",
		"/reset/kQzXwPaRtYmN/aZbQcW":              "/reset/{id}/{id}",
		"/s/a8xk2p/deadbeefcafe/qwrtpsdfgh":       "/s/{id}/{id}/{id}",
		"/t/eyJhbGciOiJIUzI1NiJ9.e30.sig":         "/t/{id}",
		"/order-10482/SKU1437":                    "/{id}/{id}",
		"/login;jsessionid=ABC":                   "/login",
		"/search/Red-Shoes/red%20shoes":           "/search/{id}/{id}",
		"/sale/50%/%00":                           "/sale/{id}/{id}",
		"/api/v2/oauth2/2fa/step-3/index.html":    "/api/v2/oauth2/2fa/step-3/index.html",
		"/MyAccount/resetPassword/ContactUs.aspx": "/MyAccount/resetPassword/ContactUs.aspx",
		"/anmeldung/%E3%82%AB%E3%83%BC%E3%83%88":  "/anmeldung/カート",
	} {
		if got := addressOf("https://shop.example"+path, typed).pattern; got != want {
			t.Errorf("%s became %s, want %s", path, got, want)
		}
	}
}

func TestWhichNamesAreKept(t *testing.T) {
	typed := &Typed{}
	for _, value := range []string{"Grace Hopper", "2", "1 Main Street", "email@example.com"} {
		typed.Add(value)
	}
	kept := func(role, name string) bool { return describe(*element(role, name), typed, false).Name == name }
	for _, name := range []string{"Sign out", "Place order", "Cart (3)", "Continue with GitHub", "Pay & continue", "Email me", "注文を確定する"} {
		if !kept("button", name) {
			t.Errorf("the button %q lost its name", name)
		}
	}
	for _, name := range []string{"Address line 2", "Billing Street", "Email address", "Password (8-64 characters)"} {
		if !kept("textbox", name) {
			t.Errorf("the field %q lost its name", name)
		}
	}
	for _, name := range []string{
		"Sign out ada@example.com", "Card ending 4242", "Visa •••• 42", "Call +1 555 010 99", "Follow @ada",
		"Signed in as ada", "Hello, Ada", "Continue as Ada", "Ada's account", "Ship to grace hopper", "Remove Grace",
		"Copy kQzXwPaRtYmN", "Open https://example.com/x", strings.Repeat("long ", 40),
	} {
		if kept("button", name) {
			t.Errorf("the button %q kept its name", name)
		}
	}
	for _, role := range []string{"heading", "cell", "img", "option", ""} {
		if kept(role, "Quarterly results") {
			t.Errorf("a %q kept its text", role)
		}
	}
}

func TestNoCanaryReachesAnyByteOfTheStore(t *testing.T) {
	f := newFixture(t)
	typed := &Typed{Concealed: func(text string) bool { return strings.Contains(text, "canaryfile") }}
	typed.Add("Canary Typed")
	placed := func(role, text, css string) *resolve.Candidate {
		return &resolve.Candidate{Role: role, Reading: resolve.Reading{Text: text}, Target: wire.Target{Role: role, CSS: css}}
	}
	framed := element("textbox", "Stored label")
	framed.Form, framed.Target.FramePath = "order-90817", []string{`iframe[src="/pay?canaryframe"]`}
	const page = "https://canarysub.shop.example/u/canary@mail.example/canary-typed?q=canaryquery#canaryfragment"
	steps := []Step{
		{Control: framed},
		{Control: element("button", "Search for canary typed")},
		{Control: element("button", "Remove canaryfile.pdf")},
		{Control: element("link", "Canary link text"), Extracted: true},
		{Control: placed("heading", "Canary heading", "#canary"), Extracted: true},
		{Control: placed("cell", "Canary cell", "#totals>tr:nth-child(1437)>td"), Extracted: true},
	}
	for i := range steps {
		steps[i].URL, steps[i].Verified, steps[i].Asked = page, true, resolve.Query{Purpose: "canary purpose", Name: "canary name"}
	}
	f.must(f.Remember("extract", steps, typed))

	want := []string{"Stored label", "#totals>tr:nth-child(1437)>td", `"heading"`, "2030-01-01"}
	for _, when := range []string{"open", "closed"} {
		if got := f.onDisk(append(want, "canary", "90817", "13:47")...); !slices.Equal(got, want) {
			t.Errorf("the %s store holds %q, want only %q", when, got, want)
		}
		f.stop()
	}
}

func TestATypedValueIsNeverInANameOrAPattern(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-zé]{3,10}( [A-Z][a-z0-9]{1,8})?`).Draw(t, "value")
		typed := &Typed{}
		typed.Add(value)
		shown := rapid.SampledFrom([]string{value, strings.ToUpper(value), strings.ReplaceAll(value, " ", "-")}).Draw(t, "shown")
		if got := describe(*element("checkbox", "Notify "+shown+" too"), typed, false); got.Name != "" {
			t.Fatalf("kept the name %q", got.Name)
		}
		if got := addressOf("https://shop.example/"+url.PathEscape(shown), typed).pattern; got != "/{id}" {
			t.Fatalf("kept the pattern %q", got)
		}
	})
}
