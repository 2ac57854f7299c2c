package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

func TestFillText(t *testing.T) {
	play(t, []scenario{{
		name: "text arrives as trusted input, and is committed",
		page: `<label>Nickname <input id=f value=old></label><script>
			heard = []; for (const type of ["input", "keyup", "change", "blur"]) f.addEventListener(type, (e) => e.isTrusted && heard.push(type))</script>`,
		steps: []step{fill("enter the nickname", text("Žofie 🌿")).showing(`"accessibleName":"Nickname"`, `"formControlValid","value":"true"`).hiding("Žofie")},
		truth: `f.value === "Žofie 🌿" && heard.join() === "input,keyup,change,blur"`,
	}, {
		name: "clearFirst false appends, in an email field too",
		page: `<label>Title <input id=a value=Mr></label> <label>Email <input id=b type=email value="kit@example"></label>`,
		steps: []step{
			fill("title", `{"kind":"setText","value":"s","clearFirst":false}`),
			fill("email", `{"kind":"setText","value":".org","clearFirst":false}`),
		},
		truth: `a.value === "Mrs" && b.value === "kit@example.org"`,
	}, {
		name: "clear empties every kind of control",
		page: `<label>Motto <textarea id=a>x</textarea></label> <label>Start date <input id=b type=date value=2030-01-02></label>
			<label>Shade <select id=c><option value="">None<option selected>Teal</select></label> <label><input id=d type=checkbox checked> Reminders</label>`,
		steps: []step{form("Motto", `{"kind":"clear"}`, "Start date", `{"kind":"clear"}`, "Shade", `{"kind":"clear"}`, "Reminders", `{"kind":"clear"}`)},
		truth: `a.value + b.value + c.value === "" && !d.checked`,
	}, {
		name: "pickers take their own formats and survive a wrong one",
		page: `<label>Due <input id=a type=date value=2030-01-02></label> <label>Meeting <input id=b type=datetime-local></label>
			<label>Volume <input id=c type=range max=10></label> <label>Accent <input id=d type=color></label>`,
		steps: []step{
			fill("due", text("02/03/2031")).fails(wire.VerificationFailed).showing("YYYY-MM-DD"),
			fill("volume", text("11")).fails(wire.VerificationFailed),
			form("Meeting", text("2031-05-06T07:08"), "Volume", text("3"), "Accent", text("#AA0033")),
		},
		truth: `[a, b, c, d].map((f) => f.value).join() === "2030-01-02,2031-05-06T07:08,3,#aa0033"`,
	}, {
		name:  "a text box that turns into a date picker with the focus",
		page:  `<input id=f placeholder="Date of birth" onfocus="type = 'date'">`,
		steps: []step{fill("date of birth", text("1990-05-06"))},
		truth: `f.value === "1990-05-06"`,
	}, {
		name: "a web component's only field goes by the component's label",
		page: `<label for=f>Rating</label><x-field id=f></x-field><script>customElements.define("x-field", class extends HTMLElement {
			static formAssociated = true; connectedCallback() { this.attachShadow({mode: "open"}).innerHTML = "<input>" } })</script>`,
		steps: []step{fill("rating", text("4"))},
		truth: `f.shadowRoot.firstChild.value === "4"`,
	}, {
		name:  "a row of boxes that says only code takes a verification code",
		page:  `<p>Enter the code</p><div id=row><input maxlength=1><input maxlength=1><input maxlength=1><input maxlength=1></div>`,
		steps: []step{fill("verification code", text("4821"))},
		truth: `[...row.children].map((box) => box.value).join("") === "4821"`,
	}, {
		name:  "a mask may add punctuation",
		page:  `<label>Sort code <input id=f oninput="value = value.replace(/\D/g, '').replace(/(..)(?=.)/g, '$1-')"></label>`,
		steps: []step{fill("sort code", text("401276")).showing(`"reformatted":true`)},
		truth: `f.value === "40-12-76"`,
	}, {
		name:  "a mask may not change an amount",
		page:  `<label>Amount <input oninput="value = value.replace(/\D/g, '')"></label>`,
		steps: []step{fill("amount", text("12.50")).fails(wire.VerificationFailed)},
	}, {
		name: "a field that hears only keys gets them, its old text erased",
		page: `<label>Locker <input id=f value=77></label><script>held = "77"; f.oninput = () => f.value = held
			f.onkeydown = (e) => { e.preventDefault(); held = e.key === "Backspace" ? held.slice(0, -1) : e.key.length > 1 ? held : held + e.key; f.value = held }</script>`,
		steps: []step{fill("locker", text("B12"))},
		truth: `held === "B12"`,
	}, {
		name: "an edit undone at blur, on a timer or at the next frame is no success",
		page: `<label>Alpha <input value=a onblur="value = 'a'"></label> <label>Beta <input value=b oninput="setTimeout(() => value = 'b')"></label>
			<label>Gamma <input value=c onchange="requestAnimationFrame(() => value = 'c')"></label>`,
		steps: []step{
			fill("alpha", text("new")).fails(wire.VerificationFailed),
			fill("beta", text("new")).fails(wire.VerificationFailed),
			fill("gamma", text("new")).fails(wire.VerificationFailed),
		},
	}, {
		name: "an edit undone after a debounce is no success",
		page: `<label>Alias <input value=a oninput="setTimeout(() => value = 'a', 150)"></label>
			<label><input type=checkbox onchange="setTimeout(() => checked = false, 150)"> Gift wrap</label>
			<label>Plan <select onchange="setTimeout(() => value = 'Free', 150)"><option>Free<option>Pro</select></label>
			<label>Town <input oninput="setTimeout(() => saved = value, 150)"></label>`,
		steps: []step{
			fill("alias", text("new")).fails(wire.VerificationFailed),
			fill("gift wrap", checked(true)).fails(wire.VerificationFailed),
			fill("plan", one("Pro")).fails(wire.VerificationFailed),
			fill("town", text("Ely")),
		},
		truth: `saved === "Ely" && setTimeout.toString().includes("setTimeout")`,
	}, {
		name: "nor is one undone by a timer's timer, or by a setTimeout that the page put aside",
		page: `<label>Alias <input value=a oninput="pause(20).then(() => pause(100)).then(() => value = 'a')"></label>
			<label>Town <input value=b oninput="kept(() => value = 'b', 150)"></label>
			<script>const kept = setTimeout, pause = (ms) => new Promise((done) => setTimeout(done, ms))</script>`,
		steps: []step{fill("alias", text("new")).fails(wire.VerificationFailed), fill("town", text("new")).fails(wire.VerificationFailed)},
	}, {
		name:  "a mask that takes one character at a time gets keys",
		page:  `<label>Phone, such as 5550143 <input id=f oninput="value = digits = event.data ? digits + event.data[0] : ''"></label><script>digits = ""</script>`,
		steps: []step{fill("phone", text("5550143"))},
		truth: `f.value === "5550143"`,
	}, {
		name:  "text that became a tag is not typed again",
		page:  `<div><span id=tags></span><input aria-label=Tags onblur="tags.append(value); value = ''"></div>`,
		steps: []step{fill("tags", text("red"))},
		truth: `tags.textContent === "red"`,
	}, {
		name:  "a frame that runs no scripts is filled like any other",
		page:  `<iframe id=f sandbox=allow-same-origin srcdoc="<label>Note <input></label>"></iframe>`,
		steps: []step{fill("note", text("ring twice")).within(ample)},
		truth: `f.contentDocument.querySelector("input").value === "ring twice"`,
	}, {
		name: "what appears only once it is scrolled to is found",
		page: `<p style="height:3000px"></p><section id=s style="opacity:0"><label>Email <input id=f></label></section>
			<p style="height:9000px"></p><iframe loading=lazy src="/late"></iframe>
			<script>new IntersectionObserver(([{isIntersecting}]) => s.style.opacity = +isIntersecting).observe(s)</script>`,
		others: map[string]string{"/late": `<label>Town <input></label>`},
		steps:  []step{fill("email", text("a@example.com")).within(ample), fill("town", text("Ely")).within(ample)},
		truth:  `f.value === "a@example.com" && frames[0].document.querySelector("input").value === "Ely"`,
	}, {
		name:  "what stays transparent is not, and the page is scrolled back",
		page:  `<p style="height:3000px"></p><section style="opacity:0"><label>Email <input id=f></label></section>`,
		steps: []step{fill("email", text("a@example.com")).within(little).fails(wire.TargetNotFound)},
		truth: `f.value === "" && scrollY === 0`,
	}, {
		name:  "an edit undone once the server has answered is no success",
		page:  `<label>Handle <input onchange="fetch('/send?ms=400').then(() => value = '')"></label>`,
		steps: []step{fill("handle", text("taken")).fails(wire.VerificationFailed)},
	}, {
		name: "an app that is still starting is given time to take its fields over",
		page: `<p id=app><label>Handle <input></label></p>
			<script>fetch("/send?ms=700").then(() => { app.innerHTML += ""; app.oninput = (e) => heard = e.target.value })</script>`,
		steps: []step{fill("handle", text("kit"))},
		truth: `heard === "kit"`,
	}, {
		name:  "a field that sends itself and empties is not typed into again",
		page:  `<label>Ticket <input oninput="if (value.length === 4) { fetch('/send', {method: 'POST'}); value = '' }"></label>`,
		steps: []step{fill("ticket", text("1234")).fails(wire.VerificationFailed).showing("submitted itself")},
		posts: 1,
	}, {
		name:  "an invalid value fails with the browser's message, less the value",
		page:  `<label>Email <input type=email></label>`,
		steps: []step{fill("email", text("kestrel")).fails(wire.VerificationFailed).showing("formControlValidationMessage", `"value":"false"`).hiding("kestrel")},
	}, {
		name:  "text never spills into a field that steals the focus",
		page:  `<label>Password <input type=password onfocus="other.focus()"></label> <label>Public note <input id=other></label>`,
		steps: []step{fill("password", text("hush")).impatient().fails(wire.TargetNotActionable)},
		truth: `other.value === ""`,
	}, {
		name:  "a field that is read-only until focused is filled",
		page:  `<label>Login <input id=f readonly onfocus="readOnly = false"></label>`,
		steps: []step{fill("login", text("kit"))},
		truth: `f.value === "kit"`,
	}, {
		name: "a covered field is refused, and a floating label is no cover",
		page: `<p style="position:relative"><input id=a><label for=a style="position:absolute;inset:0">Town</label></p>
			<p style="margin-top:200px"><label>County <input id=b></label></p><div id=promo style="position:fixed;inset:150px 0 0;background:#fff">Spring offer</div>`,
		steps: []step{fill("town", text("Ely")), fill("county", text("Fife")).impatient().fails(wire.ObstructionSuspected).showing("Spring offer")},
		truth: `a.value === "Ely" && b.value === ""`,
	}, {
		name: "a code spreads over boxes, even if the last digit takes them away",
		page: `<fieldset id=row><legend>Login code</legend><input maxlength=1><input maxlength=1><input maxlength=1><input maxlength=1></fieldset>
			<script>row.oninput = () => { code = [...row.elements].map((b) => b.value).join(""); if (code.length === 4) row.remove() }</script>`,
		steps: []step{fill("login code", text("90210")).fails(wire.VerificationFailed), fill("login code", text("9021"))},
		truth: `code === "9021"`,
	}, {
		name:   "a secret is typed on its own origin alone",
		page:   `<label>Passphrase <input id=f></label> <iframe src="{{OTHER}}/inner"></iframe>`,
		others: map[string]string{"/inner": `<label>Partner key <input></label>`},
		steps: []step{
			fill("passphrase", `{"kind":"setText","secret":"bank"}`).hiding(storedSecret),
			fill("partner key", `{"kind":"setText","secret":"bank"}`).fails(wire.PolicyDenied),
			call("form_snapshot", `{}`).hiding(storedSecret),
		},
		truth: `f.value === "` + storedSecret + `"`,
	}, {
		name: "closed shadow roots and nested frames need no hints",
		page: `<div id=host></div><div style="height:1500px"></div><iframe src="{{OTHER}}/outer" style="transform:scale(.8);width:500px;height:300px"></iframe>
			<script>got = {}; onmessage = (e) => got = {...got, ...e.data}; const root = host.attachShadow({mode: "closed"})
			root.innerHTML = "<label>Voucher <input></label>"; root.addEventListener("input", (e) => got.voucher = e.target.value)</script>`,
		others: map[string]string{
			"/outer": `<iframe src="{{SITE}}/inner" style="margin:30px;padding:7px"></iframe>`,
			"/inner": `<label>Initials <input id=a></label><label><input id=b type=checkbox> Engrave</label>
				<script>oninput = () => top.postMessage({initials: a.value, engrave: b.checked}, "*")</script>`,
		},
		steps: []step{form("Voucher", text("V1"), "Initials", text("KT"), "Engrave", checked(true))},
		truth: `got.voucher === "V1" && got.initials === "KT" && got.engrave`,
	}, {
		name:  "an editor that is a whole frame goes by the frame's title",
		page:  `<iframe id=f title="Letter" srcdoc="<body contenteditable><p>Old</p>"></iframe>`,
		steps: []step{fill("write the letter", text("Dear Kit"))},
		truth: `f.contentDocument.body.innerText.trim() === "Dear Kit"`,
	}, {
		name:   "a field in a hidden frame is not there",
		page:   `<iframe hidden src="/inner"></iframe>`,
		others: map[string]string{"/inner": `<label>Website <input></label>`},
		steps:  []step{fill("website", text("x")).impatient().fails(wire.TargetNotFound)},
	}, {
		name: "a frame that an earlier field hid no longer counts, and one that it showed does",
		page: `<label><input type=checkbox onchange="card.hidden = true; bank.hidden = false"> Pay by transfer</label>
			<iframe id=card src="/card"></iframe> <iframe id=bank hidden src="/bank"></iframe>`,
		others: map[string]string{"/card": `<label>Holder <input id=f></label>`, "/bank": `<label>Holder <input id=f></label>`},
		steps:  []step{call("workflow_observe", `{}`), form("Pay by transfer", checked(true), "Holder", text("Kit"))},
		truth:  `frames[0].f.value === "" && frames[1].f.value === "Kit"`,
	}, {
		name:   "an exact name that two frames bear is a tie",
		page:   `<label>Town <input></label> <label>Holder <input id=f></label> <iframe src="/inner"></iframe>`,
		others: map[string]string{"/inner": `<label>Holder <input id=f></label>`},
		steps:  []step{call("workflow_observe", `{}`), form("Town", text("Ely"), "Holder", text("Kit")).impatient().fails(wire.TargetAmbiguous)},
		truth:  `f.value === "" && frames[0].f.value === ""`,
	}, {
		name: "an exact name in a frame behind a modal loses to the modal's field",
		page: `<iframe src="/inner"></iframe> <dialog id=box><label>Town or city <input id=f></label></dialog>
			<script>box.showModal()</script>`,
		others: map[string]string{"/inner": `<label>Town <input id=f></label>`},
		steps:  []step{call("workflow_observe", `{}`), form("Town", text("Ely"))},
		truth:  `f.value === "Ely" && frames[0].f.value === ""`,
	}})
}

func TestFillChoices(t *testing.T) {
	play(t, []scenario{{
		name: "a select matches a value, then a label in any case",
		page: `<label>Size <select id=f><option value=s>Small<option value=Small>Petite<option value=l>Large<option disabled>Huge</select></label>`,
		steps: []step{
			fill("size", one("lARGE")), fill("size", one("Small")),
			fill("size", one("Huge")).impatient().fails(wire.TargetNotActionable),
			fill("size", one("Lar")).impatient().fails(wire.OptionNotFound).showing("Petite"),
			fill("size", many("s", "l")).fails(wire.IntentActionMismatch),
		},
		truth: `f.selectedIndex === 1`,
	}, {
		name: "options that arrive after another choice are awaited",
		page: `<label>Make <select onchange="setTimeout(() => f.add(new Option('Corsa')), 150)"><option>-<option>Opel</select></label>
			<label>Model <select id=f><option>-</select></label>`,
		steps: []step{form("Make", one("Opel"), "Model", one("Corsa"))},
		truth: `f.value === "Corsa"`,
	}, {
		name: "two options of one name are a tie, unless their value is one too",
		page: `<label>City <select id=f><option value=ely>Ely<optgroup label=Texas><option value=tx>Paris</optgroup>
			<optgroup label=Europe><option value=fr>Paris<option value=ely>Ely</optgroup></select></label>`,
		steps: []step{fill("city", one("Ely")), fill("city", one("Paris")).impatient().fails(wire.TargetAmbiguous).showing("tx", "fr"), fill("city", one("fr"))},
		truth: `f.value === "fr"`,
	}, {
		name: "an option on a card goes by its first line",
		page: `<fieldset><legend>Delivery</legend><label><input type=radio name=d><div><b>Standard</b><p>Five days</p></div></label>
			<label><input type=radio name=d id=f><div><b>Express</b><p>Next day</p></div></label><label><input type=radio name=d><b>Pick</b> up</label></fieldset>`,
		steps: []step{fill("delivery", one("express")), fill("delivery", one("Pick")).impatient().fails(wire.OptionNotFound)},
		truth: `f.checked`,
	}, {
		name:  "a radio group is chosen by option",
		page:  `<fieldset><legend>Seat</legend><label><input type=radio name=s checked> Aisle</label><label><input id=f type=radio name=s> Window</label></fieldset>`,
		steps: []step{fill("seat", one("window")), fill("window", checked(false)).fails(wire.IntentActionMismatch)},
		truth: `f.checked`,
	}, {
		name:  "a group of checkboxes is one multiple choice",
		page:  `<fieldset><legend>Extras</legend><label><input type=checkbox id=a checked> Towel</label><label><input type=checkbox id=b> Robe</label></fieldset>`,
		steps: []step{fill("extras", many("Robe"))},
		truth: `!a.checked && b.checked`,
	}, {
		name: "a listbox ends with exactly the named options",
		page: `<ul id=f role=listbox aria-label=Days aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected !== 'true'">
			<li role=option aria-selected=true>Mon<li role=option aria-selected=true>Tue<li role=option>Wed</ul>`,
		steps: []step{fill("days", many("Tue", "Wed"))},
		truth: `[...f.querySelectorAll("[aria-selected=true]")].map((o) => o.innerText).join() === "Tue,Wed"`,
	}, {
		name: "a combobox that ignores the click is no success",
		page: `<button role=combobox aria-label=Depot aria-controls=l aria-expanded=false onclick="l.hidden = false; ariaExpanded = true">North</button>
			<ul id=l role=listbox hidden onclick="hidden = true; previousElementSibling.ariaExpanded = false"><li role=option>North<li role=option>North East</ul>`,
		steps: []step{fill("depot", one("North East")).fails(wire.VerificationFailed)},
	}, {
		name: "text typed to filter a list is no choice",
		page: `<input role=combobox aria-label=Port aria-controls=l aria-expanded=false oninput="l.hidden = !value; ariaExpanded = !!value">
			<ul id=l role=listbox hidden><li role=option>Oban</ul>`,
		steps: []step{fill("port", one("Oban")).fails(wire.VerificationFailed)},
		truth: `document.querySelector("input").value === ""`,
	}, {
		name: "a combobox that opens only by key",
		page: `<div id=b role=combobox tabindex=0 aria-label=Port aria-controls=l onkeydown="l.hidden = false">Pick</div>
			<ul id=l role=listbox hidden onclick="b.textContent = event.target.textContent; hidden = true"><li role=option>Oban</ul>`,
		steps: []step{fill("port", one("Oban"))},
		truth: `b.textContent === "Oban"`,
	}, {
		name: "a list that draws only the rows in view is scrolled",
		page: `<div id=b role=combobox tabindex=0 aria-label=Floor aria-controls=l aria-expanded=false>Pick</div>
			<div id=l role=listbox hidden style="height:100px;overflow:auto;position:relative"><div id=rows style="height:1200px"></div></div><script>
			const draw = () => rows.innerHTML = [0, 1, 2, 3, 4, 5].map((i) => i + (l.scrollTop / 20 | 0)).filter((n) => n < 60)
				.map((n) => '<div role=option style="position:absolute;height:20px;top:' + n * 20 + 'px">Floor ' + n + "</div>").join("")
			b.onclick = () => { l.hidden = false; b.ariaExpanded = true; draw() }; l.onscroll = draw
			rows.onclick = (e) => { b.textContent = e.target.textContent; l.hidden = true; b.ariaExpanded = false }</script>`,
		steps: []step{fill("floor", one("Floor 41"))},
		truth: `b.textContent === "Floor 41"`,
	}, {
		name: "a checkbox is clicked once, only if it must change, and never through its link",
		page: `<label><input id=f type=checkbox style="display:none" onclick="clicks++"><b>☐</b> Accept <a href="#rules">the house rules of this establishment</a></label>
			<button id=g role=switch aria-checked=false onclick="setTimeout(() => ariaChecked = true, 100)">Night mode</button>
			<label><input type=checkbox onclick="clicks++; return false"> Stubborn</label><script>clicks = 0</script>`,
		steps: []step{
			fill("accept the house rules", checked(true)), fill("accept the house rules", checked(true)),
			fill("night mode", checked(true)), fill("stubborn", checked(true)).fails(wire.VerificationFailed),
		},
		truth: `f.checked && g.ariaChecked === "true" && clicks === 2 && location.hash === ""`,
	}, {
		name:  "a partly checked box is neither state",
		page:  `<label><input type=checkbox id=f> All rows</label><script>f.indeterminate = true</script>`,
		steps: []step{fill("all rows", checked(false))},
		truth: `!f.checked && !f.indeterminate`,
	}, {
		name: "files are attached, and a page that throws them out is no success",
		page: `<label>Drawings <input id=f type=file multiple></label> <label>Portrait <input type=file onchange="value = ''"></label>
			<label>Appendix <input type=file onchange="list.textContent = files[0].name; value = ''"></label><p id=list></p>`,
		steps: []step{
			fill("portrait", `{"kind":"setFiles","paths":["plan.txt"]}`).fails(wire.VerificationFailed),
			fill("portrait", `{"kind":"setFiles","paths":["plan.txt","notes.txt"]}`).fails(wire.IntentActionMismatch),
			fill("appendix", `{"kind":"setFiles","paths":["notes.txt"]}`),
			call("upload_files", `{"selector":"#f","paths":["plan.txt","notes.txt"]}`),
		},
		truth: `f.files.length === 2`,
	}})
}

func TestCompleteForm(t *testing.T) {
	playOnAny(t, []scenario{{
		name: "a field that a choice reveals is filled, and the others are reported",
		page: `<label><input type=checkbox onchange="setTimeout(() => more.hidden = false, 100)"> Gift</label>
			<p id=more hidden><label>Recipient <input id=f></label> <label>Greeting <input></label></p>`,
		steps: []step{form("Gift", checked(true), "Recipient", text("Kit")).showing("revealedControls", "Greeting")},
		truth: `f.value === "Kit"`,
	}, {
		name:  "it stops at the first failure and keeps the evidence so far",
		page:  `<label>Street <input id=a></label> <label>Flat <input maxlength=2></label> <label>Town <input id=c></label>`,
		steps: []step{form("Street", text("Elm"), "Flat", text("1234"), "Town", text("Ely")).fails(wire.VerificationFailed).showing(`"value":"Street"`, `\"Flat\" (2 of 3)`).hiding(`"Town"`)},
		truth: `a.value === "Elm" && c.value === ""`,
	}, {
		name:  "a later field that resets an earlier one is caught",
		page:  `<label>Region <input id=a></label> <label>Country <select onchange="a.value = ''"><option>-<option>Peru</select></label>`,
		steps: []step{form("Region", text("Cusco"), "Country", one("Peru")).fails(wire.VerificationFailed).showing(`\"Region\" (1 of 2)`)},
	}, {
		name:  "a later field that reloads the page and loses an earlier one is caught",
		page:  `<label>Region <input></label> <label>Country <select onchange="location.search = '?c=' + value"><option>-<option>Peru</select></label>`,
		steps: []step{form("Region", text("Cusco"), "Country", one("Peru")).fails(wire.VerificationFailed).showing(`\"Region\" (1 of 2)`)},
	}, {
		name:  "two fields never share one control",
		page:  `<label>Email <input id=f></label>`,
		steps: []step{form("Email", text("a@example.org"), "email address", text("b@example.org")).impatient().fails(wire.TargetAmbiguous)},
		truth: `f.value === "a@example.org"`,
	}})
}
