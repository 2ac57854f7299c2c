package intent_test

import (
	"fmt"
	"strings"
	"testing"

	"bobby/backend/wire"
)

// operate fills the element that a selector names, whatever the resolver would make of it.
func operate(css, action string) step {
	return call("intent_fill", fmt.Sprintf(`{"purpose":"this control","hints":{"css":%s},"value":%s}`, quoted(css), action))
}

func files(name string) string { return `{"kind":"setFiles","paths":[` + quoted(name) + `]}` }

// calendar runs a read-only field #f from a calendar that opens on January 2030 and refuses the 13th.
const calendar = `<input id=f readonly aria-label=Stay><div id=c hidden style="position:absolute;width:220px;background:#fff"></div><script>
	let month = new Date(2030, 0), picked = []
	const draw = () => c.innerHTML = "<button data-by=-12>«</button><button data-by=-1>‹</button>" + month.toLocaleString("en", {month: "short", year: "numeric"}) +
		"<button data-by=1>›</button><button data-by=12>»</button><p>" + [30, 31, ...Array.from({length: 31}, (_, i) => i + 1), 1].map((day, i) =>
		"<a aria-disabled=" + (day === 13) + " data-day=" + (i - 1) + ">" + day + "</a>").join(" ")
	f.onclick = () => { draw(); c.hidden = false }; onkeydown = () => c.hidden = true
	c.onclick = ({target: {dataset: {by, day}}}) => {
		if (by) { month.setMonth(month.getMonth() + +by); return draw() }
		picked.push(new Date(month.getFullYear(), month.getMonth(), day).toLocaleDateString("en-GB"))
		if (picked.length === 2) { f.value = picked.join(" to "); c.hidden = true }
	}</script>`

func TestOperateWidgets(t *testing.T) {
	lines := strings.Repeat("a line\n", 60) + "end"
	play(t, []scenario{{
		name: "a menu with no roles ends with exactly the named rows, by its hidden input",
		page: `<div><input type=hidden id=ids value=1><div id=f tabindex=0 style="position:relative;width:120px" onclick="m.hidden = false" onblur="m.hidden = true">Labels
			<div id=m hidden style="position:absolute;top:100%"><div data-value=1>bug</div><div data-value=2>docs <small>Manuals</small></div></div></div></div><script>
			m.onclick = (e) => { const id = e.target.closest("[data-value]").dataset.value, all = ids.value.split(",").filter(Boolean)
				ids.value = all.includes(id) ? all.filter((each) => each !== id) : [...all, id] }</script>`,
		steps: []step{operate("#f", many("docs")), operate("#f", one("wiki")).fails(wire.OptionNotFound).showing("bug")},
		truth: `ids.value === "2" && m.hidden`,
	}, {
		name:  "a title that ignores text until it is clicked",
		page:  `<input id=f aria-label=Title value=Old onclick="this.editing = true" oninput="if (!this.editing) value = 'Old'">`,
		steps: []step{operate("#f", text("New"))},
		truth: `f.value === "New"`,
	}, {
		name: "a chip that shows only its option's title stays when it is wanted",
		page: `<div style="border:1px solid;width:400px"><span id=chips></span><input id=f role=combobox aria-controls=l aria-label=Owners style="border:0" onclick="l.hidden = false" onblur="l.hidden = true"></div>
			<ul id=l role=listbox aria-multiselectable=true hidden style="position:absolute;margin:0" onmousedown="return false">
			<li role=option aria-selected=true><b>Ada</b> <small>Accounts</small><li role=option aria-selected=false><b>Bo</b> <small>Sales</small></ul><script>
			const draw = () => chips.innerHTML = [...l.querySelectorAll("[aria-selected=true] b")].map((b) => '<span style="background:#ddd">' + b.textContent + "<i>×</i></span>").join(" ")
			draw(); l.onclick = (e) => { const row = e.target.closest("li"); row.ariaSelected = row.ariaSelected !== "true"; draw() }</script>`,
		steps: []step{operate("#f", many("Ada", "Bo"))},
		truth: `chips.textContent === "Ada× Bo×"`,
	}, {
		name: "a hidden select is chosen from in its stand-in, and read back itself",
		page: `<label for=f>Size</label><select id=f hidden><option>-<option value=l>Large<option>Huge</select>
			<span id=b role=combobox tabindex=0 onclick="l.hidden = false">-</span><ul id=l hidden style="position:absolute;margin:0"><li>Large<li>Huge</ul>
			<script>l.onclick = (e) => { b.textContent = e.target.innerText; l.hidden = true; if (b.textContent === "Large") f.value = "l" }</script>`,
		steps: []step{operate("#f", one("l")), operate("#f", one("Huge")).fails(wire.VerificationFailed)},
		truth: `f.value === "l"`,
	}, {
		name: "typed text becomes the suggestion that is the same, and fails where only a suggestion counts",
		page: `<p><input id=f aria-label=Port autocomplete=off><input type=hidden id=id></p><ul id=l style="position:absolute;margin:0"></ul><script>
			f.oninput = () => { id.value = ""; setTimeout(() => fetch("/send?ms=100").then(() => l.innerHTML = "<li id=1><b>Porto</b> Alegre<li id=2><b>Porto</b>"), 100) }
			l.onclick = (e) => { id.value = e.target.closest("li").id; l.innerHTML = "" }</script>`,
		steps: []step{operate("#f", text("Por")).fails(wire.OptionNotFound).showing("Porto Alegre"), operate("#f", text("Porto"))},
		truth: `id.value === "2"`,
	}, {
		name: "Enter makes tags and does not send the form",
		page: `<form action=/send method=post><div style="border:1px solid;width:400px"><span id=tags></span><input id=f aria-label=Topics style="border:0"></div><button>Save</button></form><script>
			const add = (text) => tags.insertAdjacentHTML("beforeend", '<span style="background:#ddd">' + text + '<i onclick="parentNode.remove()">×</i></span>')
			add("old"); f.onkeydown = (e) => { if (e.key === "Enter") { add(f.value); f.value = "" } }</script>`,
		steps: []step{operate("#f", many("sea", "salt")), operate("#f", text("sand"))},
		truth: `tags.textContent === "sea×salt×sand×"`,
	}, {
		name:  "a read-only range is picked in its calendar, by years and then months",
		page:  calendar,
		steps: []step{operate("#f", text("2030-01-13")).fails(wire.VerificationFailed), operate("#f", text("2027-11-30 - 2027-12-01"))},
		truth: `f.value === "30/11/2027 to 01/12/2027"`,
	}, {
		name:  "a date is typed in the format that its field names, and as it is in a bare one",
		page:  `<input id=a aria-label=Born placeholder=dd/mm/yyyy> <input id=b aria-label=Note>`,
		steps: []step{operate("#a", text("1990-05-06")).showing(`"reformatted":true`), operate("#b", text("1990-05-06"))},
		truth: `a.value === "06/05/1990" && b.value === "1990-05-06"`,
	}, {
		name: "a slider is moved by its keys, and a value between its steps is no success",
		page: `<div id=f role=slider tabindex=0 aria-label=Tip aria-valuenow=10 aria-valuemin=0 aria-valuemax=50 style="width:200px;height:20px"
			onkeydown="ariaValueNow = +ariaValueNow + (event.key === 'ArrowRight' ? 5 : -5)"></div>`,
		steps: []step{operate("#f", text("12")).fails(wire.VerificationFailed), operate("#f", text("60")).fails(wire.VerificationFailed), operate("#f", text("35"))},
		truth: `f.ariaValueNow === "35"`,
	}, {
		name: "a stepper is moved by its keys, and a value that it skips or refuses is no success",
		page: `<script>const turn = (box, key, by) => box.textContent = box.ariaValueNow = +box.ariaValueNow + ({ArrowUp: by, ArrowDown: -by}[key] ?? 0)</script>
			<div id=f role=spinbutton tabindex=0 aria-label=Guests aria-valuenow=2 aria-valuemin=0 aria-valuemax=12 onkeydown="turn(this, event.key, 2)">2</div>
			<div id=a role=spinbutton tabindex=0 aria-label=Rooms aria-valuenow=1>1</div>
			<div id=w><div id=b role=spinbutton tabindex=0 aria-label=Floor aria-valuenow=1 onkeydown="turn(this, event.key, 1)">1</div></div>
			<div id=c role=spinbutton aria-valuenow=1><input id=typed aria-label=Nights value=1></div>`,
		steps: []step{
			fill("guests", text("8")), operate("#f", text("5")).fails(wire.VerificationFailed).showing("now stands at 4"), fill("guests", text("10")),
			operate("#f", text("14")).fails(wire.VerificationFailed).showing("left as it was"), operate("#f", text("many")).fails(wire.VerificationFailed),
			operate("#a", text("3")).fails(wire.VerificationFailed), operate("#w", text("-2")), operate("#c", text("7")),
		},
		truth: `f.ariaValueNow === "10" && a.ariaValueNow === "1" && b.ariaValueNow === "-2" && typed.value === "7"`,
	}, {
		name: "a cell is opened, typed into and read back, and a locked one is refused",
		page: `<table role=grid><tr><td id=a role=gridcell>Rope<td id=f role=gridcell ondblclick="innerHTML = '<input>'; firstChild.focus()"
			onkeydown="if (event.key === 'Enter') textContent = saved = firstChild.value">4</table>`,
		steps: []step{operate("#f", text("15")), operate("#a", text("Sail")).fails(wire.TargetNotActionable)},
		truth: `saved === "15"`,
	}, {
		name: "a button that is a command is never pressed to see whether it is a field",
		page: `<form action=/send method=post><button id=a>Send</button></form><button id=b onclick="fetch('/send', {method: 'POST'})">Delete</button>`,
		steps: []step{
			operate("#a", files("plan.txt")).impatient().fails(wire.IntentActionMismatch),
			operate("#b", one("Yes")).impatient().fails(wire.IntentActionMismatch), operate("#b", text("x")).impatient().fails(wire.IntentActionMismatch),
			operate("#b", text("2030-01-02")).impatient().fails(wire.IntentActionMismatch),
		},
	}, {
		name: "files go to a chooser or a drop zone, unless they are not accepted",
		page: `<button id=a>Add</button><div id=b style="padding:40px" ondragover="return false" ondrop="queue.append(event.dataTransfer.files[0].name); return false">Drop here</div>
			<input id=c type=file accept="image/*"><input id=d type=file onchange="queue.after('That file is too large.')"><p id=queue></p><script>
			a.onclick = () => Object.assign(document.createElement("input"), {type: "file", onchange() { queue.append(this.files[0].name) }}).click()</script>`,
		steps: []step{
			operate("#a", files("plan.txt")), operate("#b", files("notes.txt")),
			operate("#c", files("plan.txt")).fails(wire.IntentActionMismatch), operate("#d", files("plan.txt")).fails(wire.VerificationFailed).showing("too large"),
		},
		truth: `queue.textContent === "plan.txtnotes.txt" && c.files.length === 0`,
	}, {
		name: "a cell whose editor comes late, by a timer or by frames, is not clicked again",
		page: `<table role=grid><tr><td id=a>4<td id=b>5</table><script>clicks = 0
			const edit = (cell) => { cell.innerHTML = "<input>"; cell.firstChild.onkeydown = ({key, target}) => key === "Enter" && (cell.textContent = target.value) }
			const afterFrames = (count, run) => count ? requestAnimationFrame(() => afterFrames(count - 1, run)) : run()
			a.onclick = () => { clicks++; setTimeout(edit, 110, a) }; b.onclick = () => { clicks++; afterFrames(5, () => edit(b)) }</script>`,
		steps: []step{operate("#a", text("6")), operate("#b", text("7"))},
		truth: `a.textContent + b.textContent === "67" && clicks === 2`,
	}, {
		name:  "many lines arrive in one trusted edit",
		page:  `<textarea id=a aria-label=Log oninput="edits += event.isTrusted">old</textarea><div id=b contenteditable oninput="edits += event.isTrusted">old</div><script>edits = 0</script>`,
		steps: []step{operate("#a", text(lines)), operate("#b", text(lines))},
		truth: `a.value === ` + quoted(lines) + ` && b.innerText.trim() === a.value && edits === 2`,
	}, {
		name: "a fill after which the page asks for a sign-in is no success, but a code that sends itself is",
		page: `<label>Login code <input autocomplete=one-time-code oninput="location = '/note'"></label>`,
		others: map[string]string{
			"/note":  `<label>Note <input id=f onchange="fetch('/send?ms=100&status=401').then(() => location = '/login')"></label>`,
			"/login": `<h1>Sign in</h1><form><input autocomplete=username><input type=password><button>Sign in</button></form>`,
		},
		steps: []step{operate("input", text("482913")), operate("#f", text("Side gate")).within(ample).fails(wire.VerificationFailed).showing("signed out")},
	}})
}
