package driver_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

var crashPages = map[string]string{"chromium": "chrome://crash", "firefox": "about:crashcontent"}

func TestACrashedTabCostsOnlyItself(t *testing.T) {
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) {
			browser, s := engine.Browser(t), serve(t, pages{"/": "<p>fine"})
			doomed, other := watch(t, browsertest.NewPage(t, browser)), watch(t, browsertest.NewPage(t, browser))
			doomed.visit(s.url + "/")
			other.visit(s.url + "/")
			ended := hang(doomed, doomed.main())
			go func() { _ = doomed.Navigate(doomed.ctx, crashPages[engine.Name]) }()
			if err := <-ended; !errors.Is(err, driver.ErrClosed) && !errors.Is(err, driver.ErrStale) {
				t.Errorf("a call in flight ended with %v", err)
			}
			equal(t, "the last event", await[driver.Closed](doomed), driver.Closed{Crashed: true})
			equal(t, "another page", call[string](other, other.main(), "text", "p"), "fine")
		})
	}
}

func TestAPasswordPromptDoesNotHoldUpANavigation(t *testing.T) {
	routes := pages{"/": "home", "/private": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="staff"`)
		http.Error(w, "sign in first", http.StatusUnauthorized)
	})}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		if err := p.Navigate(p.ctx, s.url+"/private"); err != nil && !wire.HasCode(err, wire.NavigationFailed) {
			t.Errorf("Navigate = %v", err)
		}
		p.visit(s.url + "/")
	})
}

func TestGuardTurnsAwayAPageThatArrivesWithoutARequest(t *testing.T) {
	routes := pages{"/forbidden": "secret", "/": `<a href=/forbidden>link</a>
		<script type=speculationrules>{"prefetch": [{"urls": ["/forbidden"]}]}</script>`}
	onEachEngine(t, routes, func(t *testing.T, p *tab, s *site) {
		if p.eval("HTMLScriptElement.supports('speculationrules')") == "true" {
			p.until("the page fetched ahead", func() bool { return s.count("/forbidden") > 0 })
		}
		p.forget()
		p.click(p.main(), "a")
		isError(t, "the link", await[driver.Blocked](p).Err, errForbidden)
		p.until("the navigation end", func() bool { return len(seen[driver.Navigated](p))+len(seen[driver.NavigationAborted](p)) > 0 })
		equal(t, "it shows the page", strings.Contains(p.eval("document.body?.textContent"), "secret"), false)
	})
}
