package intent_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

func rowsOf(args string) step { return call("intent_extract_rows", args) }

// numbered is how the rows "Item 1" to "Item n" read in a list's one column.
func numbered(n int) string {
	var rows []string
	for i := 1; i <= n; i++ {
		rows = append(rows, fmt.Sprintf(`["Item %d"]`, i))
	}
	return `"rows":[` + strings.Join(rows, ",") + `]`
}

const (
	itemScript = `<script>const range = (from, to) => Array.from({length: to - from + 1}, (_, i) => from + i);
		const card = (i) => '<li class=card style="height:120px"><h3>Item ' + i + '</h3><span class=price>£' + i + '.00</span></li>';
		const line = (i) => '<tr><td>Item ' + i + '<td>' + i;</script>`
	allItems = `{"purpose":"items","columns":["name"],"maxPages":9,"maxRows":500}`
)

func TestReadingRows(t *testing.T) {
	playOnAny(t, []scenario{{
		name: "a table gives merged headers, spans, links and values, and no secret",
		page: `<table><caption>Stock</caption><thead><tr><th rowspan=2><input type=checkbox><th rowspan=2>Item<th colspan=2>Price<th rowspan=2>Count<th rowspan=2>PIN<tr><th>Net<th>Gross</thead>
			<tr><td colspan=6>Seating
			<tr><td><input type=checkbox><td rowspan=2><a href=/stool>Stool</a> <button>Edit</button><td>10<td>12<td><input value=3><td><input type=password value=hush>
			<tr><td><input type=checkbox><td><td>15<td><select><option>1<option selected>2</select><td>
			<tr hidden><td><td>Gone<td>1<td>1<td>1<td><tfoot><tr><td><td>Total<td>10<td>27<td><td></table>`,
		steps: []step{
			rowsOf(`{"purpose":"stock"}`).hiding("hush").showing(`"columns":["Item","Price / Net","Price / Gross","Count","PIN"]`,
				`"rows":[["Stool","10","12","3",null],["Stool",null,"15","2",null]],"count":2,"more":false`),
			rowsOf(`{"purpose":"stock","columns":["gross price","item link","quantity"],"maxRows":1}`).showing(`"rows":[["12","{{SITE}}/stool","3"]],"count":1,"more":true`),
			rowsOf(`{"purpose":"stock","columns":["price"]}`).fails(wire.TargetAmbiguous).showing("Net", "Gross"),
			rowsOf(`{"purpose":"stock","columns":["weight"]}`).fails(wire.TargetNotFound).showing("Count"),
		},
	}, {
		name: "cards line up although some lack a part, and a menu is no list",
		page: `<nav><ul>` + strings.Repeat(`<li><a href=/m>Menu entry</a>`, 20) + `</ul></nav><main><h1>Teas</h1><div class=shelf>
			<div class="tile first"><h3><a href=/a title="Smoky Harbour Blend">Smoky Har…</a></h3><p class="small price">£4.50</p><p class="small in availability">In stock</p><button>Add</button></div>
			<div class=tile><p class="small badge">New</p><h3><a href=/b>Mint</a></h3><p class="small price">£3.00</p><p class="small out availability">Sold out</p><button>Add</button></div>
			<div class=tile><h3><a href=/c>Sencha</a></h3><p class="small price">£6.00</p><p class="small in availability">In stock</p><button>Add</button></div></div></main>`,
		steps: []step{
			rowsOf(`{"purpose":"products"}`).showing(`"columns":["title","price","availability","badge","link"]`,
				`[["Smoky Harbour Blend","£4.50","In stock",null,"{{SITE}}/a"],["Mint","£3.00","Sold out","New","{{SITE}}/b"]`),
			rowsOf(`{"purpose":"products","columns":["product name","cost","url"]}`).showing(`["Sencha","£6.00","{{SITE}}/c"]`),
		},
	}, {
		name: "terms with their details are one list, though it is cut up by day, and a form is none",
		page: `<form><p><input aria-label=Search value=dome><p><label><input type=checkbox> Events</label></form><main><h1>Events</h1>
			<h2>Monday</h2><dl><dt><a href=/1>Dome opened</a><dd class=who>Ada<dt><a href=/2>Dome closed</a><dd class=who>Bo</dl>
			<h2>Tuesday</h2><dl><dt><a href=/3>Dome painted</a><dd class=who>Cy</dl></main>`,
		steps: []step{rowsOf(`{"purpose":"events"}`).showing(`"columns":["title","who","link"]`, `["Dome painted","Cy","{{SITE}}/3"]],"count":3`)},
	}, {
		name: "an empty table is waited for while its page loads, and is no rows once it has",
		page: `<table id=list><tr><th>Name<th>Count</table><table><caption>Returns</caption><tr><th>Day<th>Why<tr><td colspan=2>No data</table>
			<script>fetch("/send?ms=500").then(() => list.insertRow().innerHTML = "<td>Item 1<td>1")</script>`,
		steps: []step{rowsOf(allItems).impatient().showing(numbered(1)), rowsOf(`{"purpose":"returns"}`).impatient().showing(`"columns":["Day","Why"],"rows":[],"count":0,"more":false`)},
	}, {
		name: "a bar of short links is no rival to a short list",
		page: `<main><div class=project-summary style="display:flex;gap:2em;height:150px">` + strings.Repeat(`<a class=count href=/n><b>2</b> <span>Drafts</span></a>`, 3) + `</div>
			<div class=files>` + strings.Repeat(`<div class=file><p class=name><a href=/f>plan.txt</a><p class=age>Today</div>`, 2) + `</div></main>`,
		steps: []step{rowsOf(`{"purpose":"files in the project"}`).impatient().showing("plan.txt")},
	}, {
		name:  "a page with only a menu has no list",
		page:  `<nav><ul>` + strings.Repeat(`<li><a href=/m>Menu entry</a>`, 20) + `</ul></nav><main><h1>Welcome</h1><p>One.<p>Two.</main>`,
		steps: []step{rowsOf(`{"purpose":"orders"}`).impatient().fails(wire.TargetNotFound)},
	}, {
		name: "of two tables the purpose picks one, and only its own next is pressed",
		page: `<h2>Open orders</h2><table><tr><th>No<th>Who<tr><td>1<td>Ada<tr><td>2<td>Bo</table>
			<h2>Closed orders</h2><table><tr><th>No<th>Who<tr><td>3<td>Cy<tr><td>4<td>Di</table><button onclick="document.title = 'pressed'">Next</button>`,
		steps: []step{
			rowsOf(`{"purpose":"orders"}`).impatient().fails(wire.TargetAmbiguous).showing("Open orders", "Closed orders", `"ref":"e`),
			rowsOf(`{"purpose":"closed orders"}`).showing("Cy", `"more":true`),
			rowsOf(`{"purpose":"open orders","maxPages":2,"timeoutMs":0}`).showing("Ada", `"more":false`),
		},
		truth: `document.title == "Test"`,
	}, {
		name: "next pages are read once each, though one repeats a row and the last has one card",
		page: itemScript + `<ul id=list></ul><p class=pager></p><script>const page = +new URLSearchParams(location.search).get("p");
			list.innerHTML = [range(1, 3), range(3, 5), range(6, 6)][page].map(card).join("");
			document.querySelector(".pager").innerHTML = page < 2 ? '<a href="?p=' + (page + 1) + '">Next ›</a>' : '<a class=disabled href=#>Next ›</a>'</script>`,
		steps: []step{rowsOf(allItems).showing(numbered(6), `"more":false`)},
	}, {
		name:   "a page that fails leaves the rows so far, and says so",
		page:   itemScript + `<table id=list></table><a href="/gone?status=500" rel=next>Next</a><script>list.innerHTML = '<tr><th>Name<th>Count' + range(1, 2).map(line).join("")</script>`,
		others: map[string]string{"/gone": "Sorry"},
		steps:  []step{rowsOf(allItems).showing(numbered(2), `"more":true`, "not read")},
	}, {
		name: "load more draws the whole table again, and rows that are alike all stay",
		page: itemScript + `<table id=list></table><button id=more>Load more</button><script>let shown = 0;
			more.onclick = async () => { await fetch("/send?ms=100"); shown += 2; more.hidden = shown == 6; list.innerHTML = '<tr><th>Name<th>Count' + range(1, shown).map(() => line(1)).join("") };
			more.click()</script>`,
		steps: []step{rowsOf(allItems).showing(`"count":6,"more":false`)},
	}, {
		name: "an endless list is scrolled a page at a time",
		page: itemScript + `<ul id=list></ul><p id=end>.</p><script>let shown = 0; const add = () => list.insertAdjacentHTML("beforeend", range(shown + 1, shown += 10).map(card).join(""));
			add(); new IntersectionObserver(async ([end]) => { if (end.isIntersecting && shown < 40) { await fetch("/send?ms=50"); add() } }).observe(end)</script>`,
		steps: []step{
			rowsOf(`{"purpose":"items","columns":["name"],"maxPages":2}`).showing(numbered(20), `"more":true`),
			rowsOf(allItems).showing(numbered(40), `"more":false`),
		},
	}, {
		name: "a wide grid that draws its cells a row at a time loses none",
		page: itemScript + `<div role=grid aria-colcount=6 id=view style="width:300px;overflow:auto"></div><script>
			view.innerHTML = range(1, 7).map((r) => '<div role=row aria-rowindex=' + r + ' style="position:relative;width:900px;height:25px"></div>').join("");
			const draw = (row) => { const first = Math.floor(view.scrollLeft / 150) + 1, r = row.ariaRowIndex; row.innerHTML = range(first, Math.min(first + 2, 6)).map((c) =>
				'<span role=' + (r == 1 ? "columnheader" : "gridcell") + ' aria-colindex=' + c + ' style="position:absolute;left:' + (c - 1) * 150 + 'px">' + r + "abcdef"[c - 1] + '</span>').join("") };
			[...view.children].forEach(draw);
			view.onscroll = async () => { for (const row of view.children) { await new Promise(requestAnimationFrame); draw(row) } }</script>`,
		steps: []step{rowsOf(`{"purpose":"items"}`).showing(`["7a","7b","7c","7d","7e","7f"]`, `"count":6`).hiding("null")},
	}, {
		name: "a grid that draws only the rows in view is read whole, from its top",
		page: itemScript + `<div role=grid><div role=row><span role=columnheader>Name</span> <span role=columnheader>Count</span></div>
			<div id=view style="height:200px;overflow:auto"><div id=list style="height:1500px;position:relative"></div></div></div><script>
			view.onscroll = () => { const first = Math.floor(view.scrollTop / 25) + 1; list.innerHTML = range(first, Math.min(first + 9, 60)).reverse().map((i) =>
				'<div role=row style="position:absolute;height:25px;top:' + (i - 1) * 25 + 'px"><span role=gridcell>Item ' + i + '</span> <span role=gridcell>1</span></div>').join("") };
			view.scrollTop = 600; view.onscroll()</script>`,
		steps: []step{rowsOf(`{"purpose":"items","columns":["name"]}`).showing(numbered(60), `"more":false`)},
	}})
}

func TestSavedRowsStayTextAndOverwriteNothing(t *testing.T) {
	browsertest.Any(t, func(t *testing.T, engine driver.Browser) {
		v := visit(t, newTab(t, browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true})), scenario{
			page: `<table><tr><th>Name<th>Note` + strings.Repeat(`<tr><td>Zoë, "Z"<td>=1+1`, 7) + `</table>`,
		})
		for _, name := range []string{"people.csv", "people (2).csv"} {
			saved := wire.EvidenceOf[wire.Rows](v.run(rowsOf(`{"purpose":"people","saveAs":"people"}`)).Evidence)[0]
			file, err := os.ReadFile(saved.Path)
			want := "\uFEFFName,Note\n" + strings.Repeat(`"Zoë, ""Z""",'=1+1`+"\n", 7)
			if err != nil || string(file) != want || !strings.HasSuffix(saved.Path, name) || saved.Count != 7 || len(saved.Rows) != 5 {
				t.Errorf("%s holds %q, %v", quoted(saved), file, err)
			}
		}
	})
}
