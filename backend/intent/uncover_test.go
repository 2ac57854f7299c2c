package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

func TestUncover(t *testing.T) {
	play(t, []scenario{{
		name: "a row is hovered for its button, which locate does not do",
		page: `<ul><li id=a>Kitchen quote</li><li id=b>Ferry times</li></ul><p id=note></p><script>for (const row of [a, b])
			row.onpointerenter = () => { row.insertAdjacentHTML("beforeend", '<button onclick="note.append(parentNode.id, \' archived\')">Archive</button>') }</script>`,
		steps: []step{
			call("intent_locate", `{"purpose":"Archive for Ferry times"}`).within(little).fails(wire.TargetNotFound),
			follow("Archive for Ferry times", within(ample, says("b archived"))).within(ample),
		},
	}, {
		name: "a submenu is hovered open, and its parent link is not followed",
		page: `<style>li ul { display: none; position: absolute } li:hover > ul { display: block }</style>
			<nav><ul><li><a href="#services" onclick="followed = true">Services</a><ul><li><a href="#rooms">Study rooms</a><li><a href="#print">Printing</a></ul></ul></nav>`,
		steps: []step{follow("Study rooms in the Services menu", within(ample, at("#rooms"))).within(ample)},
		truth: `!window.followed`,
	}, {
		name:  "the tab that a purpose names is opened, although its panel is not drawn yet",
		page:  `<button id=t role=tab aria-selected=false onclick="panel.innerHTML = '<label>Tax number <input id=f></label>'">Billing</button><div id=panel role=tabpanel aria-labelledby=t></div>`,
		steps: []step{fill("tax number in the Billing tab", text("GB1")).within(ample)},
		truth: `f.value === "GB1"`,
	}, {
		name: "an endless list is scrolled until the row is there",
		page: `<ul id=l></ul><p id=end>Loading</p><script>new IntersectionObserver(([{isIntersecting}]) => { for (let n = 0; isIntersecting && n < 20; n++) {
			const id = 501 + l.children.length; l.insertAdjacentHTML("beforeend", '<li style="height:60px"><a href="#' + id + '">Work order ' + id + "</a>") } }).observe(end)</script>`,
		steps: []step{follow("open work order 553", within(ample, at("#553"))).within(ample)},
	}, {
		name: "a bare icon goes by the tooltip that it shows",
		page: `<button id=a style="width:30px;height:30px"></button><button id=b style="width:30px;height:30px"></button><p id=tip style="position:absolute"></p><script>
			for (const [button, name] of [[a, "Reload list"], [b, "New survey"]]) {
				button.onpointerenter = () => { tip.textContent = name; button.setAttribute("aria-describedby", "tip") }; button.onclick = () => location.hash = button.id }</script>`,
		steps: []step{follow("New survey", within(ample, at("#b"))).within(ample)},
	}})
}
