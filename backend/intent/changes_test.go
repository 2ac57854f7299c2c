package intent_test

import (
	"bytes"
	"os"
	"testing"

	"bobby/backend/browser"
	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

func open(purpose string) step { return call("intent_follow", `{"purpose":`+quoted(purpose)+`}`) }

func TestFollowingWithNoDestination(t *testing.T) {
	playOnAny(t, []scenario{{
		name: "a menu that a class opens is reported, and a wrong guess is told what came instead",
		page: `<style>.menu:not(.open) { display: none }</style><button onclick="menu.classList.toggle('open')">Account</button><a href=/old>Help</a>
			<div id=menu class=menu><p>Signed in since May</p><a href=/out>Sign out</a> <input aria-label=Code value=MARTEN55></div>`,
		steps: []step{
			open("Account").showing(`"changes"`, "Sign out", "Signed in since May").hiding("Help", "MARTEN55"),
			open("Account").showing(`"gone":2`),
			follow("Account", within(little, quiet)), follow("Account", within(little, quiet)),
			follow("Account", `{"condition":`+at("/account")+`}`).fails(wire.WaitConditionTimedOut).showing("came to rest", "Sign out"),
		},
	}, {
		name:  "a tab is waited for while it loads",
		page:  `<button role=tab aria-selected=false onclick="this.ariaSelected = true; fetch('/send?ms=600').then(() => panel.textContent = 'Two invoices')">Billing</button><p id=panel></p>`,
		steps: []step{open("Billing").showing(`"state":"selected"`, "Two invoices")},
	}, {
		name:  "a dead button fails, though a clock ticks",
		page:  `<button>Export</button><p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 200)</script>`,
		steps: []step{open("Export").fails(wire.VerificationFailed)},
	}, {
		name:   "a link completes on its page, and fails on the server's error page",
		page:   `<a href=/plans>Plans</a>`,
		others: map[string]string{"/plans": `<a href="/plans?status=404">Old plans</a>`},
		steps:  []step{open("Plans").hiding(`"changes"`), open("Old plans").fails(wire.NavigationFailed)},
	}})
}

func TestAnimations(t *testing.T) {
	play(t, []scenario{{
		name: "a brief one is finished, which the page hears of before the click, and one that times a message is left to run",
		page: `<button id=b onclick="heard.push('click')">Next</button><p id=toast>Saved</p><button onclick="
			toast.animate({opacity: [1, 0.5]}, 60000); b.animate({marginLeft: ['300px', 0]}, 400).onfinish = () => heard.push('end');
			b.getAnimations()[0].playbackRate = 0.001">Slide</button><script>const heard = []</script>`,
		steps: []step{call("click", `{"selector":"button:not([id])"}`), call("click", `{"selector":"#b"}`), waitFor(200, says("Never")).fails(wire.WaitConditionTimedOut)},
		truth: `heard.join() === "end,click" && toast.getAnimations().length === 1`,
	}, {
		name: "what fades out keeps its pace, and so is not gone before the page says so",
		page: `<p id=note>Draft saved</p><button onclick="note.animate({opacity: [1, 0]}, {duration: 400, fill: 'forwards'}).playbackRate = 0.001">Hide</button>`,
		steps: []step{
			call("click", `{"selector":"button"}`),
			waitFor(300, `{"kind":"element","target":{"css":"#note"},"state":"hidden"}`).fails(wire.WaitConditionTimedOut),
		},
		truth: `note.getAnimations()[0].playState === "running" && note.getAnimations()[0].currentTime < 200`,
	}})
}

func TestReadingAPageThatIsStillLoading(t *testing.T) {
	play(t, []scenario{{
		name:  "inspect waits for a chain of requests",
		page:  `<p id=out>Wait</p><script>fetch("/send?ms=300").then(() => fetch("/send?ms=301")).then(() => out.textContent = "All here")</script>`,
		steps: []step{call("inspect", `{}`).showing("All here").hiding("loading")},
	}, {
		name:  "and warns when it cannot wait any longer",
		page:  `<p>Wait</p><script>fetch("/send?ms=60000")</script>`,
		steps: []step{call("inspect", `{}`).showing(`"loading":true`)},
	}})
}

func TestObserving(t *testing.T) {
	playOnAny(t, []scenario{{
		name: "a goal brings its part of the page first, without toolbars, and a flash is a message",
		page: `<aside><h2>Categories</h2><ul><li><a href=/c/1>Green tea</a><li><a href=/c/2>Teapots</a></ul></aside><main>
			<div class="alert alert-dismissible" role=alert>Saved your basket <button aria-label=Close>×</button></div>
			<form><div><div role=toolbar><button type=button>Bold</button></div><textarea aria-label=Review></textarea></div><button>Post</button></form>
			<table><tr><td>Mint<td>50 g<td><a href=/e/1>Edit</a><tr><td>Sencha<td>100 g<td><a href=/e/2>Edit</a></table></main>`,
		steps: []step{
			call("workflow_observe", `{"goal":"product categories"}`).
				showing(`"controls":[{"target":{"role":"link","accessibleName":"Green tea"}`, "Teapots", "alert: Saved your basket", "Post").hiding("obstructions", "Bold"),
			call("workflow_observe", `{"goal":"edit link in the row for Sencha"}`).showing(`"group":"Sencha | 100 g"`),
		},
	}})
}

func TestPointsAndFocus(t *testing.T) {
	play(t, []scenario{{
		name: "a click lands on its point, in a target below the fold or in the viewport",
		page: `<button style="position:absolute;left:0;top:0;width:50px;height:50px" onclick="hits.push('corner')">A</button><script>const hits = []</script>
			<canvas width=300 height=200 style="margin-top:2000px" onclick="hits.push(Math.round(event.offsetX / 10) + ':' + Math.round(event.offsetY / 10))"></canvas>`,
		steps: []step{
			call("click", `{"point":{"x":10,"y":10}}`).showing(`"accessibleName":"A"`),
			call("click", `{"selector":"canvas","point":{"x":250,"y":30}}`),
			call("click", `{"selector":"canvas","point":{"x":350,"y":30}}`).fails(wire.InvalidRequest).showing("300 by 200"),
		},
		truth: `hits.join() == "corner,25:3"`,
	}, {
		name: "text with no target goes to the focused field",
		page: `<input aria-label=First id=first><input aria-label=Last id=last>`,
		steps: []step{
			call("type_text", `{"text":"x"}`).fails(wire.TargetNotFound),
			call("click", `{"selector":"#last"}`),
			call("type_text", `{"text":"Byron"}`),
		},
		truth: `first.value == "" && last.value == "Byron"`,
	}})
}

func TestPDFs(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, engine driver.Browser) {
		tab, err := browsertest.NewContext(t, engine, driver.ContextOptions{Isolated: true, DownloadDir: t.TempDir()}).NewPage(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		page := browser.NewPage(tab, browser.Options{DownloadDir: t.TempDir(), Viewport: &wire.Viewport{Width: 400, Height: 700}})
		if err := page.ApplyViewport(t.Context()); err != nil {
			t.Fatal(err)
		}
		v := visit(t, page, scenario{page: `<a href=/terms.pdf>Terms</a> <a href=/terms.pdf target=_blank>Copy</a>
			<input id=card autocomplete=cc-number value=4111111111111111><script>let printed; onbeforeprint = () => printed = card.checkVisibility()</script>`})
		v.expect(`innerWidth == 400 && innerHeight == 700`)
		for _, s := range []step{call("save_pdf", `{}`), open("Terms"), open("Copy"), call("navigate", `{"url":"{{SITE}}/terms.pdf"}`)} {
			saved := wire.EvidenceOf[wire.Download](v.run(s).Evidence)
			if len(saved) != 1 {
				t.Fatalf("%s %s gave the downloads %+v", s.tool, s.args, saved)
			}
			if file, err := os.ReadFile(saved[0].Path); err != nil || !bytes.HasPrefix(file, []byte("%PDF")) {
				t.Errorf("%s %s gave %+v, %v", s.tool, s.args, saved, err)
			}
		}
		v.expect(`printed === false && card.checkVisibility()`)
	})
}
