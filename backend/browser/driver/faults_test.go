package driver_test

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

func TestACrashedTabEndsItsCallsAndTheNextPageWorks(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, browser driver.Browser) {
		s := serve(t, pages{"/": "<p>fine"})
		doomed := watch(t, browsertest.NewPage(t, browser))
		doomed.visit(s.url + "/")
		ended := hang(doomed, doomed.main())
		browsertest.KillRenderers(os.Getpid())
		if err := <-ended; !errors.Is(err, driver.ErrClosed) && !errors.Is(err, driver.ErrStale) {
			t.Errorf("a call in flight ended with %v", err)
		}
		equal(t, "the last event", await[driver.Closed](doomed), driver.Closed{Crashed: true})
		next := watch(t, browsertest.NewPage(t, browser))
		next.visit(s.url + "/")
		equal(t, "the next page", call[string](next, next.main(), "text", "p"), "fine")
	})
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
