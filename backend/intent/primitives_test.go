package intent_test

import (
	"reflect"
	"testing"

	"bobby/backend/intent"
	"bobby/backend/wire"
)

func TestEveryPageToolHasAHandler(t *testing.T) {
	for _, tool := range wire.Tools() {
		if tool.Family != "" && !intent.Handles(reflect.New(tool.Input).Interface()) {
			t.Errorf("%s has no handler", tool.Name)
		}
	}
}

func TestPrimitives(t *testing.T) {
	second := map[string]string{"/second": `Second`}
	play(t, []scenario{{
		name:   "history",
		page:   `First`,
		others: second,
		steps: []step{
			call("navigate", `{"url":"{{SITE}}/second"}`),
			call("navigate", `{"action":"back"}`), waitFor(0, says("First")),
			call("navigate", `{"url":"forward"}`), call("navigate", `{"action":"reload"}`), waitFor(0, says("Second")),
			call("navigate", `{"action":"forward"}`).fails(wire.NavigationFailed),
		},
	}, {
		name:   "a click reports its popup, download or dialog",
		page:   `<a href=/second target=_blank>Tab</a> <a href=/report.csv download>File</a> <button onclick="who = prompt('Who?')">Ask</button>`,
		others: second,
		steps: []step{
			call("click", `{"target":{"text":"Tab"}}`).showing(`"popup"`, "/second"),
			call("click", `{"target":{"text":"File"}}`).showing(`"filename":"report.csv","state":"completed"`, `"bytes":4`),
			call("navigate", `{"url":"{{SITE}}/report.csv"}`).showing(`"filename":"report (2).csv"`),
			call("click", `{"target":{"text":"Ask"}}`).showing(`"message":"Who?","state":"open"`),
			call("dialog", `{"action":"accept","text":"Kit"}`),
		},
		truth: `who === "Kit"`,
	}, {
		name: "an armed answer serves one dialog",
		page: `<button onclick="answers.push(confirm('Go on?'))">Ask</button><script>answers = []</script>`,
		steps: []step{
			call("dialog", `{"action":"accept"}`).showing("armed"), call("click", `{"selector":"button"}`).showing("accepted"),
			call("click", `{"selector":"button"}`).showing(`"open"`), call("dialog", `{"action":"dismiss"}`),
		},
		truth: `answers.join() === "true,false"`,
	}, {
		name:   "Enter goes to the field last filled",
		page:   `<form action=/second><label>Find <input name=q></label></form>`,
		others: second,
		steps:  []step{fill("find", text("oak")), call("press_key", `{"key":"enter"}`), waitFor(0, at("/second?q=oak"))},
	}, {
		name: "keys, hovering, scrolling and double clicks",
		page: `<input id=f><p id=p onmouseenter="hovered = true" ondblclick="doubled = true">Here</p><div style="height:4000px"></div>`,
		steps: []step{
			call("type_text", `{"selector":"#f","text":"abc"}`), call("press_key", `{"key":"Backspace"}`), call("press_key", `{"key":"+"}`),
			call("press_key", `{"key":"Hyper+a"}`).fails(wire.InvalidRequest),
			call("hover", `{"selector":"#p"}`), call("click", `{"selector":"#p","clickCount":2}`), call("scroll", `{"deltaY":900}`),
			call("click", `{"selector":"p["}`).fails(wire.InvalidRequest),
		},
		truth: `f.value === "ab+" && hovered && doubled && scrollY === 900`,
	}, {
		name:  "dragging with the pointer",
		page:  `<p id=card onpointerdown="held = true" style="user-select:none">Card</p><p id=bin onpointerup="dropped = held" style="margin-top:200px">Bin</p>`,
		steps: []step{call("drag", `{"from":{"css":"#card"},"to":{"css":"#bin"}}`)},
		truth: `dropped`,
	}, {
		name:   "a page that writes itself anew while it loads, and never closes",
		others: map[string]string{"/second": `<script>setTimeout(() => document.write("Rewritten"), 50)</script><script src="/send?ms=60000"></script>`},
		steps:  []step{call("navigate", `{"url":"{{SITE}}/second"}`), waitFor(ample, says("Rewritten"))},
	}, {
		name: "the console and the network, without credentials",
		page: `<p id=out></p><script>console.warn("Low stock"); fetch("/send?access_token=hush&page=2").then(() => out.append("Done"))</script>`,
		steps: []step{
			waitFor(ample, says("Done")), call("console_log", `{}`).showing("Low stock"),
			call("network_log", `{"limit":1}`).showing("page=2", `"status":200`).hiding("hush"),
			call("evaluate_javascript", `{"expression":"Promise.resolve({sum: 1 + 2})"}`).showing(`{"sum":3}`),
		},
	}})
}
