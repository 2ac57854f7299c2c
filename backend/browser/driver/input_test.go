package driver_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const recorder = `<script>
	const log = [];
	const record = (types, describe) => types.split(' ').forEach(type =>
		addEventListener(type, e => log.push((e.isTrusted ? '' : 'untrusted ') + describe(e)), true));
</script>`

func (p *tab) recorded() string {
	p.t.Helper()
	return strings.Trim(p.eval("log.splice(0).join(' ')"), `"`)
}

func TestPointerIsTrusted(t *testing.T) {
	routes := pages{"/": recorder + `<button>press</button><div style="height:3000px"></div>
		<script>record('mousedown click dblclick contextmenu', e => e.type + e.button); oncontextmenu = () => false</script>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		at := p.spot(p.main(), "button")
		for range 2 {
			p.must(p.Pointer(p.ctx, clickAt(at)...))
			equal(t, "a click", p.recorded(), "mousedown0 click0")
		}
		p.must(p.Pointer(p.ctx, append(clickAt(at),
			driver.PointerStep{Action: driver.Down, At: at, Count: 2}, driver.PointerStep{Action: driver.Up, At: at, Count: 2})...))
		equal(t, "a double click", p.recorded(), "mousedown0 click0 mousedown0 click0 dblclick0")
		p.must(p.Pointer(p.ctx,
			driver.PointerStep{Action: driver.Down, At: at, Button: "right"}, driver.PointerStep{Action: driver.Up, At: at, Button: "right"}))
		equal(t, "a right click", p.recorded(), "mousedown2 contextmenu2")
		p.must(p.Pointer(p.ctx, driver.PointerStep{Action: driver.Wheel, At: at, Delta: driver.Point{Y: 300}}))
		p.until("the page scroll", func() bool { return p.eval("scrollY") == "300" })
	})
}

func TestDragAndDrop(t *testing.T) {
	routes := pages{"/": `<p id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">card</p>
		<p id=bin style="height:200px" ondragover="return false"
			ondrop="this.textContent = event.dataTransfer.getData('text/plain'); return false">empty</p>`}
	onEachEngine(t, routes, func(_ *testing.T, p *tab, _ *site) {
		from, to := p.spot(p.main(), "#card"), p.spot(p.main(), "#bin")
		p.must(p.Pointer(p.ctx,
			driver.PointerStep{Action: driver.Move, At: from}, driver.PointerStep{Action: driver.Down, At: from},
			driver.PointerStep{Action: driver.Move, At: to}, driver.PointerStep{Action: driver.Move, At: to},
			driver.PointerStep{Action: driver.Up, At: to}))
		p.awaitText(p.main(), "#bin", "card")
		p.eval("bin.onclick = () => bin.textContent = 'clicked'")
		p.click(p.main(), "#bin")
		p.awaitText(p.main(), "#bin", "clicked")
	})
}

func TestKeysAndTextAreTrusted(t *testing.T) {
	routes := pages{"/": recorder + `<form onsubmit="log.push('submit'); return false"><input></form>
		<script>record('keydown', e => e.key + ':' + e.keyCode); record('input', e => e.type)</script>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		main := p.main()
		call[any](p, main, "focus", "input")
		p.must(p.Press(p.ctx, main, driver.Key{Value: "a"}, driver.Key{Value: "."}, driver.Key{Value: "Backspace"}, driver.Key{Value: "Enter"}))
		equal(t, "events", p.recorded(), "a:65 input .:190 input Backspace:8 input Enter:13 submit")
		p.must(p.Press(p.ctx, main, driver.Key{Value: "B"}, driver.Key{Value: "é"}, driver.Key{Value: "😀"}, driver.Key{Value: "\ue003"}, driver.Key{Value: "@"}))
		equal(t, "typed", call[string](p, main, "text", "input"), "aBé😀\ue003@")

		p.must(p.Press(p.ctx, main, driver.Key{Value: "a", Modifiers: []string{"Control"}}))
		p.recorded()
		p.must(p.InsertText(p.ctx, main, "日本語 text"))
		equal(t, "inserted", call[string](p, main, "text", "input"), "日本語 text")
		equal(t, "events", p.recorded(), "input")

		if err := p.Press(p.ctx, main, driver.Key{Value: "x"}, driver.Key{Value: "Nonsense"}); !wire.HasCode(err, wire.InvalidRequest) {
			t.Errorf("an unknown key gave %v", err)
		}
		equal(t, "events of a refused press", p.recorded(), "")
	})
}

func TestInputReachesAFrameFromAnotherSiteRightAfterScrolling(t *testing.T) {
	routes := pages{
		"/":      `<div style="height:1500px"></div><iframe src={{other}}/inner></iframe><div style="height:1500px"></div>`,
		"/inner": `<input><button onclick="this.value++" value=0>add</button>`,
	}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		inner := p.frameAt("/inner")
		for i := range 6 {
			p.eval(fmt.Sprintf("scrollTo(0, %d)", 1000+i%2*400))
			p.click(inner, "button")
			equal(t, "clicks", call[string](p, inner, "text", "button"), fmt.Sprint(i+1))
		}
		p.click(p.main(), "body")
		call[any](p, inner, "focus", "input")
		p.must(p.InsertText(p.ctx, inner, "ab", driver.Key{Value: "c"}))
		equal(t, "the field", call[string](p, inner, "text", "input"), "abc")
	})
}

func TestKeysNeverOvertakeTheTextBeforeThem(t *testing.T) {
	onEachEngine(t, pages{"/": `<input>`}, func(t *testing.T, p *tab, _ *site) {
		call[any](p, p.main(), "focus", "input")
		for range 40 {
			p.must(p.InsertText(p.ctx, p.main(), "ab", driver.Key{Value: "c"}))
		}
		equal(t, "the field", call[string](p, p.main(), "text", "input"), strings.Repeat("abc", 40))
	})
}

func TestAClickThatFollowsAScrollMissesTheFrameThatWasThere(t *testing.T) {
	routes := pages{
		"/": `<body style="margin:0"><iframe src={{other}}/inner style="display:block;width:600px;height:600px"></iframe>
			<button onclick="this.value++" value=0 style="width:600px;height:600px">add</button><div style="height:1500px"></div>`,
		"/inner": `<button onclick="this.value++" value=0 style="width:580px;height:580px">add</button>`,
	}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		inner := p.frameAt("/inner")
		for i := range 6 {
			p.eval("scrollTo(0, 0)")
			p.click(inner, "button") // proves that the frame is drawn there
			p.eval("scrollTo(0, 600)")
			p.click(p.main(), "button")
			equal(t, "clicks on the page", call[string](p, p.main(), "text", "button"), fmt.Sprint(i+1))
		}
		equal(t, "clicks in the frame", call[string](p, inner, "text", "button"), "6")
	})
}

func TestEveryPageHearsItsOwnFocusAndChangeEvents(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, browser driver.Browser) {
		s := serve(t, pages{"/": recorder + `<input id=a><input id=b><script>record('change', e => e.target.value)</script>`})
		tabs := []*tab{watch(t, browsertest.NewPage(t, browser)), watch(t, browsertest.NewPage(t, browser))}
		for _, p := range tabs {
			p.visit(s.url + "/")
		}
		for _, want := range []string{"x", "xx"} {
			// The pages alternate, as two agents' do.
			for _, step := range []func(p *tab){
				func(p *tab) { call[any](p, p.main(), "focus", "#a") },
				func(p *tab) { p.must(p.InsertText(p.ctx, p.main(), "x")) },
				func(p *tab) { call[any](p, p.main(), "focus", "#b") },
				func(p *tab) { equal(t, "changes", p.recorded(), want) },
			} {
				for _, p := range tabs {
					step(p)
				}
			}
		}
	})
}

func TestFilesAreSetAndCleared(t *testing.T) {
	routes := pages{"/": `<input type=file multiple hidden onchange="out.value = [...this.files].map(f => f.name + f.size).join()"><output id=out>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		paths := []string{filepath.Join(t.TempDir(), "a.txt"), filepath.Join(t.TempDir(), "é.pdf")}
		for _, path := range paths {
			p.must(os.WriteFile(path, []byte("abc"), 0o600))
		}
		input := call[int](p, p.main(), "ref", "input")
		p.must(p.SetFiles(p.ctx, p.main(), input, paths))
		p.awaitText(p.main(), "output", "a.txt3,é.pdf3")
		p.must(p.SetFiles(p.ctx, p.main(), input, paths[:1]))
		p.awaitText(p.main(), "output", "a.txt3")
		p.must(p.SetFiles(p.ctx, p.main(), input, nil))
		p.awaitText(p.main(), "output", "")
	})
}

func TestDialogsWaitForAnAnswer(t *testing.T) {
	routes := pages{"/next": "next", "/": `<button id=ask onclick="this.value = prompt('Name?')">ask</button>
		<button id=sure onclick="this.value = confirm('Sure?')">sure</button> <a href=/next>leave</a>
		<script>onbeforeunload = e => e.preventDefault()</script>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		answer := func(selector string, accept bool, text string) driver.DialogOpened {
			p.forget()
			clicking, abandon := context.WithCancel(p.ctx)
			steps := clickAt(p.spot(p.main(), selector))
			go func() { _ = p.Pointer(clicking, steps...) }()
			opened := await[driver.DialogOpened](p)
			abandon()
			p.must(p.AnswerDialog(p.ctx, accept, text))
			equal(t, "accepted", await[driver.DialogClosed](p).Accepted, accept)
			return opened
		}
		equal(t, "the prompt", answer("#ask", true, "Ada"), driver.DialogOpened{Type: "prompt", Message: "Name?"})
		p.awaitText(p.main(), "#ask", "Ada")
		equal(t, "the question", answer("#sure", false, ""), driver.DialogOpened{Type: "confirm", Message: "Sure?"})
		p.awaitText(p.main(), "#sure", "false")

		equal(t, "leaving", answer("a", false, "").Type, "beforeunload")
		p.until("navigations end", func() bool {
			return len(seen[driver.NavigationStarted](p)) == len(seen[driver.NavigationAborted](p))
		})
		equal(t, "requests after staying", s.count("/next"), 0)
		answer("a", true, "")
		p.frameAt("/next")
	})
}
