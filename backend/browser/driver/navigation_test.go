package driver_test

import (
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

var noContent = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })

func TestNavigationReturnsOnceTheFrameShowsTheAddress(t *testing.T) {
	routes := pages{"/": "first", "/second": "second", "/moved": redirect("/second")}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		for _, step := range []struct {
			name string
			do   func() error
			want string
		}{
			{"redirect", func() error { return p.Navigate(p.ctx, s.url+"/moved") }, s.url + "/second"},
			{"fragment", func() error { return p.Navigate(p.ctx, s.url+"/second#end") }, s.url + "/second#end"},
			{"back within the document", func() error { return p.Traverse(p.ctx, -1) }, s.url + "/second"},
			{"back", func() error { return p.Traverse(p.ctx, -1) }, s.url + "/"},
			{"forward", func() error { return p.Traverse(p.ctx, 1) }, s.url + "/second"},
			{"another site", func() error { return p.Navigate(p.ctx, s.other+"/") }, s.other + "/"},
			{"reload", func() error { return p.Reload(p.ctx) }, s.other + "/"},
			{"blank", func() error { return p.Navigate(p.ctx, "about:blank") }, "about:blank"},
		} {
			p.forget()
			p.must(step.do())
			equal(t, step.name, p.Frames()[0].URL, step.want)
			if len(seen[driver.Navigated](p)) == 0 {
				t.Errorf("%s returned before its Navigated event: %s", step.name, p.log())
			}
			equal(t, step.name+": the script's answer", call[int](p, p.main(), "echo", 7), 7)
			p.until("the document load", func() bool { return p.eval("document.readyState") == `"complete"` })
		}
		isError(t, "forward from the last entry", p.Traverse(p.ctx, 1), driver.ErrNoHistory)
	})
}

func TestFailedNavigationSaysSoAndThePageGoesOn(t *testing.T) {
	onEachEngine(t, pages{"/": "home", "/empty": noContent}, func(t *testing.T, p *tab, s *site) {
		for _, url := range []string{s.url + "/empty", "http://" + hangingUp(t) + "/"} {
			if err := p.Navigate(p.ctx, url); !wire.HasCode(err, wire.NavigationFailed) {
				t.Errorf("Navigate(%s) = %v; want navigationFailed", url, err)
			}
		}
		failed := await(p, func(e driver.Navigated) bool { return e.Failed })
		if !strings.HasPrefix(failed.URL, "http://127.0.0.1") {
			t.Errorf("the error page's URL is %s; want the one that failed", failed.URL)
		}
		p.visit(s.url + "/")
		p.visit(s.url + "/missing")
	})
}

// hangingUp listens, and drops every connection.
func hangingUp(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestEveryStartedNavigationEnds(t *testing.T) {
	routes := pages{"/empty": noContent, "/done": "done", "/": `
		<a id=empty href=/empty>empty</a> <button id=push onclick="history.pushState(0, '', '/pushed')">push</button>
		<form method=post action=/done><button id=send>send</button></form>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		p.forget()
		p.click(p.main(), "#empty")
		await[driver.NavigationStarted](p)
		await[driver.NavigationAborted](p)

		p.click(p.main(), "#push")
		equal(t, "pushState", await[driver.Navigated](p), driver.Navigated{Frame: p.main(), URL: s.url + "/pushed", SameDocument: true})

		p.forget()
		p.click(p.main(), "#send")
		equal(t, "the form's frame", p.frameAt("/done"), p.main())
		equal(t, "starts", len(seen[driver.NavigationStarted](p)), 1)
		equal(t, "aborts", len(seen[driver.NavigationAborted](p)), 0)
		posted := await(p, func(e driver.RequestStarted) bool { return e.Method == http.MethodPost })
		equal(t, "the request's type", posted.Type, "document")
		equal(t, "posts", s.count("/done"), 1)
	})
}

func TestHistoryNeverSubmitsAFormAgain(t *testing.T) {
	routes := pages{"/": `<form method=post action=/order><button>order</button></form>`,
		"/order": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			_, _ = w.Write([]byte("<!doctype html>ordered"))
		})}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		p.forget()
		p.click(p.main(), "button")
		p.frameAt("/order")
		for range 2 {
			if err := p.Reload(p.ctx); !wire.HasCode(err, wire.InvalidRequest) {
				t.Errorf("Reload = %v; want a refusal%s", err, p.log())
			}
			p.must(p.Traverse(p.ctx, -1))
			p.must(p.Reload(p.ctx))
			if err := p.Traverse(p.ctx, 1); err != nil && !wire.HasCode(err, wire.NavigationFailed) {
				t.Errorf("going forward gave %v", err)
			}
		}
		equal(t, "orders", s.count("/order"), 1)
	})
}

func TestGuardStopsADocumentHoweverItIsReached(t *testing.T) {
	routes := pages{
		"/moved": redirect("/forbidden"), "/forbidden": "secret",
		"/framing": `<iframe src=/forbidden></iframe>`,
		"/": `<a id=link href=/forbidden>link</a>
			<a id=tab target=_blank href=/forbidden>tab</a>
			<a id=moved target=_blank href=/moved>moved</a>
			<button id=popup onclick="window.open('/forbidden')">popup</button>
			<button id=frame onclick="frame('/moved')">frame</button>
			<button id=nested onclick="frame('{{other}}/framing')">nested</button>
			<script>const frame = src => document.body.append(Object.assign(document.createElement('iframe'), {src}))</script>`,
	}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		for _, path := range []string{"/forbidden", "/moved"} {
			isError(t, "Navigate to "+path, p.Navigate(p.ctx, s.url+path), errForbidden)
			equal(t, "the address afterwards", p.Frames()[0].URL, s.url+"/")
		}
		for _, control := range []string{"#link", "#frame", "#nested"} {
			p.forget()
			p.click(p.main(), control)
			isError(t, control, await[driver.Blocked](p).Err, errForbidden)
		}
		for _, control := range []string{"#tab", "#moved", "#popup"} {
			p.forget()
			p.click(p.main(), control)
			popup := watch(t, await[driver.PopupOpened](p).Page)
			isError(t, control, await[driver.Blocked](popup).Err, errForbidden)
			p.must(popup.Close(p.ctx))
		}
		equal(t, "requests that got through", s.count("/forbidden"), 0)
	})
}

func TestPopupsArePagesOfTheirOwn(t *testing.T) {
	routes := pages{"/popup": `<p>popup</p><button onclick="window.close()">close</button>`, "/": `
		<a id=tab target=_blank href={{other}}/popup>tab</a> <a id=plain href=/popup>plain</a>
		<button id=window onclick="window.open('/popup', '', 'width=400,height=300')">window</button>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, _ *site) {
		for _, way := range []struct{ control, button string }{{"#tab", ""}, {"#plain", "middle"}, {"#window", ""}} {
			p.forget()
			steps := clickAt(p.spot(p.main(), way.control))
			steps[1].Button, steps[2].Button = way.button, way.button
			p.must(p.Pointer(p.ctx, steps...))
			popup := watch(t, await[driver.PopupOpened](p).Page)
			equal(t, way.control, call[string](popup, popup.frameAt("/popup"), "text", "p"), "popup")
			if way.control == "#window" {
				_ = popup.Pointer(p.ctx, clickAt(popup.spot(popup.main(), "button"))...) // it may close before it answers
				equal(t, "the end", await[driver.Closed](popup), driver.Closed{})
			}
		}
	})
}

func TestDownloadsArriveInTheContextsFolder(t *testing.T) {
	routes := pages{
		"/": `<a id=link href=/file>link</a> <a id=tab target=_blank href=/file>tab</a>
			<a id=made download=report.csv href="data:text/csv,a;b">made</a>`,
		"/file": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/csv")
			w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
			_, _ = w.Write([]byte("a;b"))
		}),
	}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		for _, way := range []string{"navigate", "#link", "#made", "#tab"} {
			p.forget()
			if way == "navigate" {
				isError(t, way, p.Navigate(p.ctx, s.url+"/file"), driver.ErrDownload)
			} else {
				p.click(p.main(), way)
			}
			started, ended := await[driver.DownloadStarted](p), await[driver.DownloadEnded](p)
			equal(t, way+": the name", started.SuggestedName, "report.csv")
			equal(t, way+": the id", ended.ID, started.ID)
			content, err := os.ReadFile(ended.Path)
			p.must(err)
			equal(t, way+": the content", string(content), "a;b")
			p.until("navigations end", func() bool {
				return len(seen[driver.NavigationStarted](p)) == len(seen[driver.NavigationAborted](p))
			})
		}
	})
}
