package uitest

import (
	"fmt"
	"testing"

	"bobby/backend/config"
	"bobby/backend/memory"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const defaultProfile = "managed-chromium"

// remembered fills a profile's store before the app starts, as earlier agents would have.
func (o owner) remembered(profile string, fill func(note func(intent, url, form, role string, names ...string))) {
	o.t.Helper()
	all := memory.New(memory.Options{Dir: o.home.ContextDir(), Settings: func() config.Context { return config.Default().Context }})
	store, err := all.Store(profile)
	must(o.t, err)
	fill(func(intent, url, form, role string, names ...string) {
		steps := make([]memory.Step, len(names))
		for i, name := range names {
			control := &resolve.Candidate{Role: role, Name: name, Form: form, Target: wire.Target{Role: role, AccessibleName: name}}
			steps[i] = memory.Step{URL: url, Control: control, Verified: true}
		}
		must(o.t, store.Remember(intent, steps, nil))
	})
	must(o.t, all.Close())
}

func (o owner) rememberedErrands() {
	o.t.Helper()
	o.remembered(defaultProfile, func(note func(intent, url, form, role string, names ...string)) {
		for range 3 {
			note("completeForm", "https://books.example/checkout", "Delivery", "textbox", "Full name", "Street address", "Postcode")
			note("submitAndVerify", "https://books.example/checkout", "Payment", "button", "Place order")
		}
		note("fill", "https://books.example/checkout", "Payment", "textbox", "Discount code")
		note("follow", "https://books.example/orders/1042", "", "link", "Download invoice")
		note("completeForm", "https://payroll.example/login", "Sign in", "textbox", "Email address", "Password")
		note("submitAndVerify", "https://payroll.example/login", "Sign in", "button", "Continue")
		note("completeForm", "https://rail.example/tickets", "Journey", "combobox", "From", "To")
		note("submitAndVerify", "https://rail.example/tickets", "Journey", "button", "Find trains")
	})
}

func (w *window) seeNode(label string, drawn bool) {
	w.t.Helper()
	w.until("Boolean(probe.nodeCentre(%q)) === %t", label, drawn)
}

func TestTheGraphIsExploredSearchedAndAsked(t *testing.T) {
	o := newOwner(t)
	o.rememberedErrands()
	w := o.openWindow("Memory")
	w.see("3 sites · 12 controls")
	w.clickNode("Place order")
	w.see("Submit and verify", "Successes\n3", "Last verified", "Observed")
	w.audit("memory")

	w.clickNode("rail.example")
	w.see("Forget this site")
	w.clickNode("rail.example")
	w.seeNode("Find trains", false)
	zoom := evaluate[float64](w, "probe.graph().zoom()")
	w.click("Zoom in")
	w.until("probe.graph().zoom() > %v", zoom)

	w.fill("Search", "invoice")
	w.see("Found 1 control in 1 site")
	w.seeNode("Download invoice", true)
	w.seeNode("Postcode", false)
	w.fill("Search", "zeppelin")
	w.see("Nothing matches")

	w.fill("Ask memory", "Where is the find trains button?")
	w.press("Enter")
	w.click("Ask about rail.example")
	w.see("The button “Find trains”", "3 sites", "Forget this control")
	w.audit("memory-answer")
	w.fill("Ask memory", "passport number")
	w.press("Enter")
	w.see("Memory has no sure answer")
}

func TestTheListIsWalkedWithTheKeyboardAndForgetsAtEveryLevel(t *testing.T) {
	o := newOwner(t)
	o.rememberedErrands()
	w := o.openWindow("Memory")
	w.see("12 controls")
	w.click("List", "Postcode")
	w.audit("memory-list")
	w.press("ArrowLeft")
	w.until(`probe.focused() === "Delivery"`)
	w.press("ArrowLeft")
	w.seeNo("Postcode")
	w.press("ArrowRight", "End")
	w.see("Postcode", "Forget this control")

	w.click("Forget this control", "Cancel")
	w.see("12 controls")
	for _, step := range []struct{ node, button, erased, left string }{
		{"Postcode", "Forget this control", "Erased 1 record.", "3 sites · 11 controls"},
		{"/checkout", "Forget this page", "Erased 4 records.", "3 sites · 7 controls"},
		{"payroll.example", "Forget this site", "Erased 3 records.", "2 sites · 4 controls"},
		{"rail.example", "Forget everything", "Erased 4 records.", "Nothing is remembered yet"},
	} {
		w.click(step.node, step.button, "Forget")
		w.see(step.erased, "Verified")
		w.click("Done")
		w.see(step.left)
		w.until(`!document.querySelector("[role=alert]")`)
	}
	o.checkNotOnDisk("Street address")
}

func TestMemoryFollowsAgentsAndKeepsProfilesApart(t *testing.T) {
	o := newOwner(t)
	o.rememberedErrands()
	o.remembered("work", func(note func(intent, url, form, role string, names ...string)) {
		note("fill", "https://intranet.example/", "", "textbox", markup)
	})
	w := o.openWindow("Memory")
	ask(o, wire.OpProfilePair, wire.Pairing{ID: "work", Engine: wire.Chromium})
	w.see("3 sites")
	o.fillIn("local", o.browse("local", startShop(t)), "email", "ada@example.com")
	w.see("4 sites · 13 controls")
	w.seeNode("http://127.0.0.1", true)

	w.pick("Profile", "work")
	w.click("List")
	w.see("1 site · 1 control", markup)
	w.audit("memory-markup")
}

// word spells a number in letters, since memory keeps no name that looks like personal data.
func word(n int) string {
	const syllables = "badefikolumanepirosutavewizoyuha"
	var spelled string
	for range 3 {
		spelled, n = spelled+syllables[n%16*2:][:2], n/16
	}
	return spelled
}

func TestALargeMemoryIsDrawnAPartAtATime(t *testing.T) {
	const sites, pages, controlsPerPage = 1000, 16, 1024
	o := newOwner(t)
	o.remembered(defaultProfile, func(note func(intent, url, form, role string, names ...string)) {
		names := make([]string, controlsPerPage)
		for i := range names {
			names[i] = word(i)
		}
		for page := range pages {
			note("fill", "https://archive.example/"+word(page), "", "textbox", names...)
		}
		for site := range sites - 1 {
			note("fill", fmt.Sprintf("https://%s.example/", word(site)), "", "textbox", "Search")
		}
	})
	w := o.openWindow("Memory")
	w.see("1,000 sites · 17,383 controls")
	w.clickNode("/" + word(0))
	w.seeNode("1,000 more", true)
	w.audit("memory-large")
	if drawn := evaluate[int](w, "probe.graph().nodes().length"); drawn > 100 {
		t.Errorf("%d nodes are drawn", drawn)
	}

	w.click("List", "976 more…")
	w.see("952 more…")
	w.fill("Search", word(sites-2)+".example")
	w.see("Found 1 control in 1 site", word(sites-2))
}

func TestAQuestionIsAboutOneSiteAndASearchCountsWhatItLists(t *testing.T) {
	o := newOwner(t)
	o.rememberedErrands()
	w := o.openWindow("Memory")
	w.fill("Ask memory", "the password field")
	w.press("Enter")
	w.see("Which site do you mean?", "Ask about payroll.example")
	w.seeNo("% sure")
	w.audit("memory-which-site")

	w.click("List", "Postcode", "Ask")
	w.see("Nothing on books.example matches well")

	w.fill("Search", "address")
	w.see("Found 2 controls in 2 sites")
	w.until(`document.querySelectorAll(".tree .dot.control").length === 2`)
	w.until(`[...document.querySelectorAll(".tree [aria-level='1'] .hint")].every(count => count.innerText === "1 control")`)
}
