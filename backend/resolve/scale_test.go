package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
)

// orders is a page of rows that each hold two controls among twenty elements.
func orders(rows int) string {
	var page strings.Builder
	page.WriteString(`<!doctype html><title>Orders</title><label>Permit number <input data-is="permit"></label><main><h1>Orders</h1>`)
	for n := 1; n <= rows; n++ {
		fmt.Fprintf(&page, `<div class="order"><div class="about"><b>ORD-%04d</b>%s</div>`, n, strings.Repeat(`<p><span>packed</span> <i>today</i></p>`, 4))
		fmt.Fprintf(&page, `<div><label for="n%[1]d">Note</label><input id="n%[1]d" data-is="note-%[1]d"></div><p><button class="btn" data-is="ship-%[1]d">Dispatch</button></p></div>`, n)
	}
	return page.String()
}

func inventory(rows int) string {
	var page strings.Builder
	page.WriteString(`<!doctype html><title>Stock</title><table><thead><tr><th>Code<th>Item<th>Stock<th>Action</thead>`)
	for n := 1; n <= rows; n++ {
		fmt.Fprintf(&page, `<tr><td>SKU-%04[1]d<td>Part %[1]d<td data-is="stock-%[1]d">%[2]d<td><a href="/edit/%[1]d" data-is="edit-%[1]d">Edit</a>`, n, n*37%500)
	}
	return page.String()
}

func TestALargePageSendsFewCandidatesAndLosesNoneThatMatter(t *testing.T) {
	browsertest.Any(t, func(t *testing.T, browser driver.Browser) {
		tab := newTab(t, browser)
		tab.show(orders(450))
		tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "permit no."}, "#permit")
		tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "note for ORD-0212"}, "#note-212")
		tab.expect(resolve.Query{Want: resolve.WantText, Purpose: "note for ORD-0999"}, "notFound")
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "dispatch ORD-0299"}, "#ship-299")
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "the last Dispatch button"}, "#ship-450")
		tab.expect(resolve.Query{Want: resolve.WantSubmit, Purpose: "Dispatch"}, "ambiguous")
		if sent := len(tab.collect(resolve.Query{Want: resolve.WantAny, Purpose: "dispatch"})); sent > 100 {
			t.Errorf("the page sent %d candidates", sent)
		}
		tab.show(inventory(600))
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "Edit link in the row for SKU-0437"}, "#edit-437")
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "edit part 74"}, "#edit-74")
		chosen := tab.rank(resolve.Query{Want: resolve.WantActivate, Purpose: "edit SKU-0599"}).Matches[0]
		tab.expect(resolve.Query{Want: resolve.WantActivate, Hints: chosen.Target}, "#edit-599")
		tab.expect(resolve.Query{Want: resolve.WantActivate, Purpose: "edit SKU-0999"}, "notFound")
		tab.expect(resolve.Query{Want: resolve.WantValue, Purpose: "stock of SKU-0437"}, "#stock-437")
	})
}

// BenchmarkLocate times the page's work, the round trip and the ranking together.
func BenchmarkLocate(b *testing.B) {
	run := func(name, html string, q resolve.Query) {
		b.Run(name, func(b *testing.B) {
			tab := newTab(b, browsertest.Chromium.Browser(b))
			tab.show(html)
			for b.Loop() {
				if got := tab.rank(q); got.Verdict != resolve.Chosen {
					b.Fatal(explain(got))
				}
			}
		})
	}
	for _, rows := range []int{625, 1250, 2500, 5000} {
		run(fmt.Sprintf("%d controls in %d elements", 2*rows, 20*rows), orders(rows), resolve.Query{Want: resolve.WantAny, Purpose: "Dispatch beside ORD-0612"})
	}
	run("a table of 2000 rows", inventory(2000), resolve.Query{Want: resolve.WantActivate, Purpose: "Edit link in the row for SKU-1437"})
	run("a field by its exact name", readPage(b, "application.html"), resolve.Query{Want: resolve.WantText, Name: "Permit no.", Purpose: "permit"})
	run("a form of 50 controls", readPage(b, "application.html"), resolve.Query{Want: resolve.WantText, Purpose: "permit number"})
}
