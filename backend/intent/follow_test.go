package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

func TestFollow(t *testing.T) {
	guide := map[string]string{"/guide": `<h1>Care guide</h1>`}
	play(t, []scenario{{
		name: "a link under a sticky header is scrolled clear",
		page: `<nav style="position:sticky;top:0;height:500px;background:#eee">Menu</nav><p style="margin:2000px 0"><a id=a href=/guide>Care guide</a></p>
			<script>scrollTo(0, a.offsetTop - 100)</script>`,
		others: guide,
		steps:  []step{follow("care guide", within(ample, at("/guide")))},
	}, {
		name:   "a new tab is the destination",
		page:   `<a href=/guide target=_blank>Manual</a>`,
		others: guide,
		steps:  []step{follow("manual", within(ample, says("Care guide"))).showing(`"popup"`, "/guide")},
	}, {
		name:  "a route within the document",
		page:  `<button onclick="history.pushState(0, '', '/basket')">Basket</button>`,
		steps: []step{follow("basket", within(ample, at("/basket")))},
	}, {
		name:   "a missing page is not the destination",
		page:   `<a href="/guide?status=404">Manual</a>`,
		others: guide,
		steps:  []step{follow("manual", within(ample, at("/guide"))).fails(wire.NavigationFailed).showing("404")},
	}, {
		name: "a link that leads nowhere fails, or is unsettled as a boundary",
		page: `<a href=/ onclick="return false">Sign out</a>`,
		steps: []step{
			follow("sign out", within(little, at("/bye"))).fails(wire.WaitConditionTimedOut),
			call("intent_follow", `{"purpose":"sign out","boundary":true,"expectedDestination":`+within(little, at("/bye"))+`}`).fails(unsettled),
		},
	}})
}

func TestDismissObstruction(t *testing.T) {
	const banner = `<div id=b role=dialog aria-label="Cookies" style="position:fixed;inset:auto 0 0;background:#eee">We use cookies.
		<button>Allow all</button> <button>Only essential</button></div>`
	dismiss := call("intent_dismiss_obstruction", `{"purpose":"dismiss the cookie banner"}`)
	playOnAny(t, []scenario{{
		name:  "the least committing control is used, and the banner seen out",
		page:  banner + `<script>b.onclick = (e) => { chose = e.target.textContent; setTimeout(() => b.remove(), 200) }</script>`,
		steps: []step{dismiss, call("intent_locate", `{"purpose":"Allow all"}`).impatient().fails(wire.TargetNotFound)},
		truth: `chose === "Only essential"`,
	}, {
		name:  "a banner that is drawn again has not gone",
		page:  banner + `<script>onclick = () => b.replaceWith(b.cloneNode(true))</script>`,
		steps: []step{dismiss.impatient().fails(wire.VerificationFailed)},
	}, {
		name:   "a banner in a frame",
		page:   `<h1>News</h1><iframe id=f src="{{OTHER}}/consent" style="position:fixed;inset:0;width:100%;height:100%"></iframe><script>onmessage = () => f.remove()</script>`,
		others: map[string]string{"/consent": banner + `<script>onclick = () => parent.postMessage(1, "*")</script>`},
		steps:  []step{dismiss},
		truth:  `!document.querySelector("iframe")`,
	}, {
		name:  "an OK that would agree to something is no dismissal",
		page:  `<dialog id=d><p>Delete your account?</p><button onclick="d.close()">OK</button></dialog><script>d.showModal()</script>`,
		steps: []step{call("intent_dismiss_obstruction", `{"purpose":"close the dialog"}`).impatient().fails(wire.TargetNotFound)},
		truth: `d.open`,
	}, {
		name:  "with nothing in the way, nothing is clicked",
		page:  `<button onclick="remove()">Close account</button>`,
		steps: []step{dismiss.impatient().fails(wire.TargetNotFound)},
		truth: `!!document.querySelector("button")`,
	}})
}
