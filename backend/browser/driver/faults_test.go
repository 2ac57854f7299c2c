package driver_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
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
		killRenderers(os.Getpid())
		if err := <-ended; !errors.Is(err, driver.ErrClosed) && !errors.Is(err, driver.ErrStale) {
			t.Errorf("a call in flight ended with %v", err)
		}
		equal(t, "the last event", await[driver.Closed](doomed), driver.Closed{Crashed: true})
		next := watch(t, browsertest.NewPage(t, browser))
		next.visit(s.url + "/")
		equal(t, "the next page", call[string](next, next.main(), "text", "p"), "fine")
	})
}

// killRenderers kills the processes that draw web pages, among a process's descendants.
func killRenderers(parent int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			command, _ := os.ReadFile("/proc/" + child + "/cmdline")
			name, _ := os.ReadFile("/proc/" + child + "/comm")
			if strings.Contains(string(command), "--type=renderer") || strings.HasPrefix(string(name), "Isolated Web") {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
			killRenderers(pid)
		}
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
