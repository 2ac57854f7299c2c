package driver_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	"bobby/backend/browser/driver"
)

func TestScriptRunsApartFromThePage(t *testing.T) {
	routes := pages{"/": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-a'")
		_, _ = w.Write([]byte(`<!doctype html><p id=bobby>hi</p><script nonce=a>window.mine = 1; JSON.parse = () => 0</script>`))
	})}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		const awkward = "quotes \" ' \\ \x00 \u2028 😀"
		equal(t, "echo", call[string](p, p.main(), "echo", awkward), awkward)
		equal(t, "the page's global, from the script", call[string](p, p.main(), "global", "mine"), "undefined")
		equal(t, "the script, from the page", p.eval("typeof bobby.call"), `"undefined"`)
		equal(t, "an awaited value", p.eval("Promise.resolve({a: [mine, 'b', null]})"), `{"a":[1,"b",null]}`)
		equal(t, "statements", p.eval("const two = 2; two * 2"), "4")
		equal(t, "no value", p.eval("undefined"), "null")
		if _, err := p.Call(p.ctx, p.main(), "fail", json.RawMessage("0")); err == nil || !strings.Contains(err.Error(), "no such luck") {
			t.Errorf("a throwing method gave %v", err)
		}
		if _, err := p.Evaluate(p.ctx, "missing()"); err == nil || !strings.Contains(err.Error(), "missing") {
			t.Errorf("a throwing expression gave %v", err)
		}
	})
}

// hang starts a call that never answers, and returns its eventual error.
func hang(p *tab, frame driver.FrameID) <-chan error {
	p.forget()
	ended := make(chan error, 1)
	go func() {
		_, err := p.Call(p.ctx, frame, "never", json.RawMessage("0"))
		ended <- err
	}()
	p.until("the call start", func() bool { return call[string](p, frame, "global", "waiting") == "boolean" })
	return ended
}

func TestCallsEndWithTheirDocument(t *testing.T) {
	onEachEngine(t, pages{"/": `<iframe src={{other}}/inner></iframe>`, "/inner": "inner", "/left": "left"}, func(t *testing.T, p *tab, s *site) {
		inner := p.frameAt("/inner")
		ended := hang(p, inner)
		p.eval("document.querySelector('iframe').remove()")
		isError(t, "a call in a removed frame", <-ended, driver.ErrStale)
		p.until("the frame go", func() bool { return len(p.Frames()) == 1 })

		ended = hang(p, p.main())
		p.visit(s.other + "/inner")
		isError(t, "a call across a navigation", <-ended, driver.ErrStale)

		_, err := p.Evaluate(p.ctx, "new Promise(() => location = '/left')")
		isError(t, "a script that leaves", err, driver.ErrStale)
		p.frameAt("/left")
		equal(t, "times it ran", s.count("/left"), 1)

		ended = hang(p, p.main())
		p.must(p.Close(p.ctx))
		isError(t, "a call across Close", <-ended, driver.ErrClosed)
		isError(t, "a later call", p.Navigate(p.ctx, s.url), driver.ErrClosed)
		equal(t, "Closed events", len(seen[driver.Closed](p)), 1)
	})
}

func TestFramesOfEveryKindAreReached(t *testing.T) {
	routes := pages{
		"/": `<iframe id=same src=/same></iframe><iframe id=cross src={{other}}/cross></iframe>
			<iframe id=inline srcdoc="<p>inline</p>"></iframe><iframe id=blank></iframe>
			<script>blank.contentDocument.body.innerHTML = '<p>blank</p>'</script>`,
		"/same": "<p>same</p>", "/cross": `<p>cross</p><iframe id=nested src=/nested></iframe>`, "/nested": "<p>nested</p>",
	}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		for _, path := range []string{"/same", "/cross", "/nested", "about:srcdoc"} {
			p.frameAt(path)
		}
		frames := p.Frames()
		equal(t, "frames", len(frames), 6)
		for _, frame := range frames[1:] {
			owner, err := p.FrameOwner(p.ctx, frame.ID)
			p.must(err)
			equal(t, "the text at "+frame.URL, call[string](p, frame.ID, "text", "p"), call[string](p, frame.Parent, "idOf", owner))
		}
		p.forget()
		p.eval("cross.src = '/same'")
		equal(t, "after changing site", call[string](p, p.frameAt("/same"), "text", "p"), "same")
		equal(t, "frames after changing site", len(p.Frames()), 5)
		p.visit(s.url + "/same")
		equal(t, "frames after leaving", len(p.Frames()), 1)
	})
}

func TestClosedRootsAreRevealedAtAnyDepth(t *testing.T) {
	routes := pages{"/plain": "<input><video controls></video>", "/": `<body><script>
		let parent = document.body;
		for (let i = 0; i < 200; i++) parent = parent.appendChild(document.createElement('div'));
		for (const mode of ['closed', 'open', 'closed']) {
			parent = parent.attachShadow({mode}).appendChild(document.createElement('div'));
		}
		parent.innerHTML = '<p>hidden</p><input>';
	</script>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		count, err := p.RevealClosedRoots(p.ctx, p.main())
		p.must(err)
		equal(t, "closed roots", count, 2)
		equal(t, "the innermost text", call[string](p, p.main(), "text", "p"), "hidden")
		p.visit(s.url + "/plain")
		count, err = p.RevealClosedRoots(p.ctx, p.main())
		p.must(err)
		equal(t, "closed roots of built-in controls", count, 0)
	})
}

func TestRequestsAreReportedFromStartToEnd(t *testing.T) {
	routes := pages{"/": "<p>", "/data": "data", "/moved": redirect("/data"),
		"/slow": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		for _, tc := range []struct {
			kind, start string
			status      int
		}{
			{"fetch", "fetch('/moved').then(r => r.text())", 200},
			{"xhr", "x = new XMLHttpRequest(); x.open('POST', '/nothing'); x.send()", 404},
			{"image", "new Image().src = '/nothing'; 0", 404},
			{"script", "document.body.append(Object.assign(document.createElement('script'), {src: '/nothing.js'}))", 404},
			{"eventsource", "void new EventSource('/nothing')", 404},
		} {
			p.forget()
			p.eval(tc.start)
			started := await(p, func(e driver.RequestStarted) bool { return e.Type == tc.kind && !strings.Contains(e.URL, "favicon") })
			await(p, func(e driver.RequestEnded) bool { return e.ID == started.ID })
			await(p, func(e driver.ResponseStarted) bool { return e.ID == started.ID && e.Status == tc.status })
		}
		p.eval("void fetch('/slow')")
		slow := await(p, func(e driver.RequestStarted) bool { return strings.HasSuffix(e.URL, "/slow") })
		p.visit(s.other + "/")
		if ended := await(p, func(e driver.RequestEnded) bool { return e.ID == slow.ID }); ended.Error == "" {
			t.Error("a request that its document left behind ended without an error")
		}
	})
}

func TestAPagesFirstRequestsAreReportedBeforeItHasLoaded(t *testing.T) {
	routes := pages{"/": `<p>app</p><script>fetch('/data')</script>`, "/data": "data"}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		if !slices.ContainsFunc(seen[driver.RequestStarted](p), func(e driver.RequestStarted) bool { return e.URL == s.url+"/data" }) {
			t.Errorf("the page looked at rest: %s", p.log())
		}
	})
}

func TestConsoleAndUncaughtErrorsAreReported(t *testing.T) {
	routes := pages{"/": `<script>console.log('total', 3); console.warn('low'); throw new Error('broken')</script>`}
	onEachEngine(t, routes, func(_ *testing.T, p *tab, _ *site) {
		for _, want := range []driver.ConsoleMessage{
			{Level: "info", Text: "total 3"}, {Level: "warn", Text: "low"}, {Level: "error", Text: "Error: broken"},
		} {
			await(p, func(e driver.ConsoleMessage) bool { return e == want })
		}
	})
}

func TestScreenshotsShowTheViewportOrThePage(t *testing.T) {
	routes := pages{"/": `<body style="margin:0"><div style="height:1000px;background:red"></div><div style="height:1000px;background:blue">`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		p.eval("scrollTo(0, 1200)")
		for fullPage, height := range map[bool]int{false: 800, true: 2000} {
			data, err := p.Screenshot(p.ctx, fullPage)
			p.must(err)
			picture, err := png.Decode(bytes.NewReader(data))
			p.must(err)
			equal(t, "the width", picture.Bounds().Dx(), 1280)
			equal(t, "the height", picture.Bounds().Dy(), height)
			red, _, _, _ := picture.At(5, 5).RGBA()
			equal(t, "whether it starts at the top of the page", red > 0, fullPage)
		}
	})
}

func TestAHeadlessPageIsLaidOutAsInADesktopBrowser(t *testing.T) {
	onEachEngine(t, pages{"/": ``}, func(t *testing.T, p *tab, _ *site) {
		for _, query := range []string{"display-mode: browser", "hover: hover", "pointer: fine", "width: 1280px"} {
			equal(t, query, p.eval(`matchMedia("(`+query+`)").matches`), "true")
		}
	})
}

func TestHungPageStillCloses(t *testing.T) {
	onEachEngine(t, pages{"/": `<script>onbeforeunload = e => e.preventDefault()</script><p>text`, "/spinning": ""}, func(_ *testing.T, p *tab, s *site) {
		p.click(p.main(), "p")
		p.eval(`setTimeout(() => { const x = new XMLHttpRequest(); x.open('GET', '/spinning', false); x.send(); for (;;); })`)
		p.until("the page hang", func() bool { return s.count("/spinning") > 0 })
		p.must(p.Close(p.ctx))
		await[driver.Closed](p)
	})
}
