package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

// Each of these is found by its purpose, although its markup does not say that it is a field.
func TestDrawnFieldsAreFoundByTheirLabels(t *testing.T) {
	playOnAny(t, []scenario{{
		name: "a list with no role, under a label that names no control",
		page: `<label>Role</label><div><div id=f tabindex=0 style="width:200px;border:1px solid" onclick="l.hidden = false">Please Select</div></div>
			<ul id=l hidden style="position:absolute;margin:0" onclick="f.textContent = event.target.innerText; hidden = true"><li>Admin<li>Editor</ul>`,
		steps: []step{fill("choose the role", one("Editor"))},
		truth: `f.textContent === "Editor"`,
	}, {
		name: "a list that announces its choice from where it shows it",
		page: `<div role=listbox aria-label=Level aria-expanded=false tabindex=0 style="position:relative;width:200px" onclick="ariaExpanded = l.hidden; l.hidden = !l.hidden">
			<div id=f role=alert aria-live=polite>None</div><div id=l hidden style="position:absolute;top:100%" onclick="f.textContent = event.target.textContent">
			<div role=option>Junior</div><div role=option>Senior</div></div></div>`,
		steps: []step{fill("choose the level", one("Senior"))},
		truth: `f.textContent === "Senior"`,
	}, {
		name: "a list whose text box is transparent",
		page: `<label for=f>Language</label><div style="position:relative;width:200px;height:24px;border:1px solid" onclick="l.hidden = false"><span id=shown></span>
			<input id=f readonly aria-haspopup=listbox style="position:absolute;opacity:0;width:1px;height:1px;padding:0;border:0"></div>
			<div id=l role=listbox hidden style="position:absolute" onclick="shown.textContent = event.target.textContent; hidden = true"><div role=option>Go</div><div role=option>Rust</div></div>`,
		steps: []step{fill("select the language", one("Rust"))},
		truth: `shown.textContent === "Rust"`,
	}, {
		name: "a group of buttons of which one stays pressed",
		page: `<span id=c>Trip type</span><div id=g role=group aria-labelledby=c onclick="for (const b of children) b.ariaPressed = b === event.target">
			<button aria-pressed=true>One way</button><button aria-pressed=false>Return</button></div>`,
		steps: []step{fill("choose the trip type", many("One way", "Return")).fails(wire.VerificationFailed), fill("choose the trip type", one("Return"))},
		truth: `g.querySelector("[aria-pressed=true]").textContent === "Return"`,
	}, {
		name: "a button that opens a calendar, whose list of years holds only the near ones",
		page: `<label for=f>Due date</label><button id=f aria-haspopup=dialog onclick="draw(2030, 0); c.hidden = false">Pick</button>
			<div id=c hidden style="position:absolute;width:220px;background:#fff"></div><script>
			const option = (value, label, shown) => "<option value=" + value + (value === shown ? " selected>" : ">") + label
			const draw = (year, month) => c.innerHTML = "<select id=m>" + Array.from({length: 12}, (_, i) => option(i, new Date(2030, i).toLocaleString("en", {month: "long"}), month)).join("") +
				"</select><select id=y>" + [-2, -1, 0, 1, 2].map((by) => option(year + by, year + by, year)).join("") + "</select><p>" + Array.from({length: 31}, (_, i) => "<a>" + (i + 1) + "</a>").join(" ")
			c.onchange = () => draw(+y.value, +m.value)
			c.onclick = ({target}) => { if (target.localName === "a") { f.textContent = new Date(y.value, m.value, target.textContent).toLocaleDateString("en-GB"); c.hidden = true } }</script>`,
		steps: []step{fill("set the due date", text("2023-08-19"))},
		truth: `f.textContent === "19/08/2023"`,
	}, {
		name: "a range is for both handles of a slider, and one number is for neither",
		page: `<div><p>Price range</p><div onkeydown="event.target.ariaValueNow = +event.target.ariaValueNow + (event.key === 'ArrowRight' ? 5 : -5)" style="display:flex;gap:150px">
			<div id=a role=slider tabindex=0 aria-valuenow=20 aria-valuemin=0 aria-valuemax=100 style="width:20px;height:20px"></div>
			<div id=b role=slider tabindex=0 aria-valuenow=80 aria-valuemin=0 aria-valuemax=100 style="width:20px;height:20px"></div></div></div>`,
		steps: []step{fill("set the price range", text("40")).impatient().fails(wire.TargetAmbiguous), fill("set the price range", text("35 - 60"))},
		truth: `a.ariaValueNow === "35" && b.ariaValueNow === "60"`,
	}, {
		name: "a cell under a hidden header, whose word could be a part of the page",
		page: `<table role=grid ondblclick="event.target.innerHTML = '<input>'; event.target.firstChild.focus()" onkeydown="if (event.key === 'Enter') event.target.replaceWith(event.target.value)">
			<thead><tr><th>Part<th>Area<th style="visibility:hidden">Stock<tbody id=parts><tr><td>Winch<td>Deck<td>7<tr><td>Fuse<td>Engine<td>40</table>`,
		steps: []step{fill("set the area of the Fuse", text("Galley")), fill("set Stock for Winch", text("9"))},
		truth: `parts.textContent === "WinchDeck9FuseGalley40"`,
	}, {
		name: "a web component whose text box is transparent until it has the focus",
		page: `<span id=f style="display:inline-block;border:1px solid"></span><script>
			f.attachShadow({mode: "open", delegatesFocus: true}).innerHTML = "<style>div:not(:focus-within) { opacity: 0 }</style><div><input aria-label=Nickname></div>"</script>`,
		steps: []step{fill("enter the nickname", text("Bo"))},
		truth: `f.shadowRoot.querySelector("input").value === "Bo"`,
	}, {
		name: "a calendar with nameless arrows, which needs its own button pressed",
		page: `<input id=f readonly aria-label=Launch onclick="draw(); c.hidden = false"><div id=c hidden style="position:absolute;width:260px;background:#fff"></div><script>
			const month = new Date(2030, 0), arrow = (by) => "<button style='width:20px;height:20px' data-by=" + by + "></button>"
			const draw = () => c.innerHTML = arrow(-12) + arrow(-1) + month.toLocaleString("en", {month: "short", year: "numeric"}) + arrow(1) + arrow(12) +
				"<p>" + Array.from({length: 31}, (_, i) => "<a>" + (i + 1) + "</a>").join(" ") + "<p><button>Select</button>"
			c.onclick = ({target: {dataset: {by}, localName, textContent}}) => {
				if (by) { month.setMonth(month.getMonth() + +by); draw() } else if (localName === "a") month.setDate(textContent)
				else { f.value = month.toLocaleDateString("en-GB"); c.hidden = true } }</script>`,
		steps: []step{fill("launch", text("2031-03-14"))},
		truth: `f.value === "14/03/2031"`,
	}, {
		name: "a calendar with no arrows, which follows a date in its own format",
		page: `<input id=f aria-label=Renewal onclick="draw(new Date(2030, 0))" oninput="if (/^\d\d\/\d\d\/\d{4}$/.test(value)) draw(new Date(value))">
			<div id=c hidden style="position:absolute;width:220px;background:#fff" onclick="month.setDate(event.target.textContent); f.value = taken = month.toDateString(); hidden = true"></div><script>
			const draw = (day) => { month = day; c.hidden = false
				c.innerHTML = "<b>" + day.toLocaleString("en", {month: "long", year: "numeric"}) + "</b><p>" + Array.from({length: 31}, (_, i) => "<a>" + (i + 1) + "</a>").join(" ") }</script>`,
		steps: []step{fill("renewal", text("2030-03-04"))},
		truth: `taken === "Mon Mar 04 2030"`,
	}, {
		name:  "a chip's cross is never pressed to see whether it opens a list",
		page:  `<p id=chip>Pear <a id=x class=choice-close style="display:inline-block;width:12px;height:12px;cursor:pointer" onclick="chip.remove()"></a>`,
		steps: []step{operate("#x", one("Fig")).impatient().fails(wire.IntentActionMismatch)},
		truth: `document.contains(chip)`,
	}})
}
